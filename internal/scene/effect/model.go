package effect

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/quad3d"
)

func openModel(c Context, path string, moves *choreography) (arranger, error) {
	file, err := loadModel(c, path)
	if err != nil {
		return nil, err
	}
	m := file.Model
	m.Materials, m.BGRA = slices.Clone(m.Materials), c.View.BGRA
	if err := applyTextures(c, path, &m, file.Pictures()); err != nil {
		return nil, err
	}
	return func(o *quad3d.Object, t time.Duration) bool {
		o.Model, m.Size = &m, moves.pose(o, t)
		return true
	}, nil
}

// loadModel remembers a model until it changes, or a library does. Only the model can say which those are.
func loadModel(c Context, path string) (*model.File, error) {
	type key string
	var fresh *model.File
	load := func() (_ *model.File, err error) {
		if fresh != nil {
			return fresh, nil
		}
		fresh, err = c.LoadModel(path)
		if err != nil {
			return nil, err
		}
		if len(fresh.Warnings) > 0 { // -check lists them all
			c.Warn(path, fresh.Warnings[0])
		}
		return fresh, nil
	}
	file, err := picture.Remember(c.Cache, key(path), []string{path}, load)
	if err != nil {
		return nil, err
	}
	return picture.Remember(c.Cache, file, file.Libraries, load)
}

// applyTextures gives the materials their textures. The context's pictures take the place
// of the model's own, in turn, or of all its colours if it has none.
func applyTextures(c Context, path string, m *quad3d.Model, own []string) error {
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
		texture, err := loadModelTexture(c, path, paths[i], side)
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
func loadModelTexture(c Context, modelPath, path string, side int) (*quad3d.Texture, error) {
	type key struct {
		path string
		side int
	}
	load, own := c.Load, len(c.Pictures) == 0
	if own {
		load = c.Fetch
	}
	return picture.Remember(c.Cache, key{path, side}, []string{path}, func() (*quad3d.Texture, error) {
		p, err := load(path)
		if err != nil && own {
			c.Warn(path, fmt.Errorf("%s: %w", modelPath, err))
			return nil, nil
		}
		if p == nil {
			return nil, err
		}
		return quad3d.NewTexture(p.Fit(picture.Shrunk(p.Size, image.Pt(side, side)), picture.Stretch)), nil
	})
}
