package export

import (
	"fmt"
	"image"
	"os"

	"github.com/fxdemo/fxdemo/internal/host/disk"
)

// Screenshot saves a picture in the current folder under a new name, and
// returns that name. Calls must not overlap.
func Screenshot(img *image.RGBA) (name string, err error) {
	for number := 1; err == nil; number++ {
		name = fmt.Sprintf("fxdemo-%04d.png", number)
		_, err = os.Lstat(name)
	}
	out, err := newBatch(".", nil)
	if err == nil {
		defer out.discard()
		err = (&stills{out: out, name: name}).add(img, 0)
	}
	if err == nil {
		err = out.commit()
	}
	if err != nil {
		return name, disk.Error(name, err)
	}
	return name, nil
}
