package effect

import (
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/quad3d"
)

func openModel(c Context, path string, moves *choreography) (arranger, error) {
	file, err := c.Files.Model(path)
	if err != nil {
		return nil, err
	}
	m := file.Model
	m.Materials, m.BGRA = slices.Clone(m.Materials), c.View.BGRA
	if err := applyTextures(c, &m, file.Pictures()); err != nil {
		return nil, err
	}
	return func(o *quad3d.Object, t time.Duration) bool {
		o.Model, m.Size = &m, moves.pose(o, t)
		return true
	}, nil
}

// applyTextures gives the materials their textures. The context's pictures take the place
// of the model's own, in turn, or of all its colours if it has none.
func applyTextures(c Context, m *quad3d.Model, own []string) error {
	wanted, paths := len(own), own
	if wanted == 0 {
		wanted = len(m.Materials)
	}
	if len(c.Pictures) > 0 {
		first := max(0, c.Round) % len(c.Pictures) * wanted % len(c.Pictures)
		paths = slices.Concat(c.Pictures[first:], c.Pictures[:first])
	}
	// Up to 16 megapixels in all, however many pictures there are.
	side := 2048
	for side > 64 && side*side*min(wanted, len(paths)) > 16<<20 {
		side /= 2
	}
	var textures []*quad3d.Texture
	for i := 0; i < len(paths) && len(textures) < wanted; i++ {
		texture, err := loadModelTexture(c, paths[i], side)
		if err != nil {
			return err
		}
		if texture != nil || len(c.Pictures) == 0 {
			textures = append(textures, texture)
		}
	}
	if len(textures) == 0 && len(paths) > 0 {
		return errNoPictures("model")
	}
	for i := 0; i < len(m.Materials) && len(textures) > 0; i++ {
		turn := i
		if len(own) > 0 {
			turn = slices.Index(own, m.Materials[i].Picture)
		}
		if turn >= 0 {
			m.Materials[i].Texture = textures[turn%len(textures)]
		}
	}
	return nil
}

// loadModelTexture returns a whole picture as a texture, or nil if it is left out.
func loadModelTexture(c Context, path string, side int) (*quad3d.Texture, error) {
	type whole int
	room := image.Pt(side, side)
	return prepared(c.Files, path, room, whole(side), func(p *picture.Picture) *quad3d.Texture {
		return quad3d.NewTexture(p.Fit(picture.Shrunk(p.Size, room), picture.Stretch))
	})
}
