package check

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"strings"

	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/render/obj"
)

// reviewModel warns of what a model must do without.
func (c *checker) reviewModel(path string, m *model.File) *review.File {
	f := review.New(path, "OBJ", noSize)
	f.Detail = fmt.Sprintf("faces: %d, materials: %d, pictures: %d", m.Faces(), len(m.Materials), len(m.Pictures()))
	for _, warning := range m.Warnings {
		code := "geometry"
		if errors.Is(warning, obj.ErrPlain) {
			code = "material"
		}
		f.Add(review.Warning, code, "%s", strings.TrimPrefix(warning.Error(), path+": "))
	}
	for _, name := range m.Pictures() {
		if _, err := picture.Open(c.ctx, name, image.Pt(256, 256)); errors.Is(err, fs.ErrNotExist) {
			f.Add(review.Warning, "texture", "%v", err)
		} else if err != nil { // which ends an export
			f.Add(review.Bad, "texture", "%v", err)
		}
	}
	return f
}
