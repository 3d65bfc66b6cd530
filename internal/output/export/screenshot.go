package export

import (
	"context"
	"fmt"
	"image"
	"os"
)

// Screenshot saves a picture in the current folder under a new name, and
// returns that name. Calls must not overlap.
func Screenshot(img *image.RGBA) (name string, err error) {
	for number := 1; err == nil; number++ {
		name = fmt.Sprintf("fxdemo-%04d.png", number)
		_, err = os.Lstat(name)
	}
	return name, inBatch(context.Background(), ".", name, func(out *batch) error {
		out.untyped = true
		return stills{out: out, name: name}.add(img)
	})
}
