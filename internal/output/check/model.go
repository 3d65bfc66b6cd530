package check

import (
	"fmt"
	"image"
	"strings"

	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/review"
)

// reviewModel warns of the materials and pictures that a model must do without.
func (c *checker) reviewModel(path string, m *model.File) *review.File {
	f := review.New(path, "OBJ", noSize)
	f.Detail = fmt.Sprintf("faces: %d, materials: %d, pictures: %d", m.Faces(), len(m.Materials), len(m.Pictures()))
	for _, warning := range m.Warnings {
		f.Add(review.Warning, "material", "%s", strings.TrimPrefix(warning.Error(), path+": "))
	}
	for _, name := range m.Pictures() {
		if _, err := picture.Open(c.ctx, name, image.Pt(256, 256)); err != nil {
			f.Add(review.Warning, "texture", "%v", err)
		}
	}
	return f
}
