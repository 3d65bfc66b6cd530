package effect

import (
	"image"
	"image/color"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/quad3d"
)

func openModel(c Context, path, up string, moves *choreography) (arranger, error) {
	file, err := c.Files.Model(path)
	if err != nil {
		return nil, err
	}
	m := file.Model
	m.Materials, m.BGRA, m.ZUp = slices.Clone(m.Materials), c.View.BGRA, up == "z" || up != "y" && m.ZUp
	if err := applyTextures(c, m.Materials); err != nil {
		return nil, err
	}
	return func(o *quad3d.Object, t time.Duration) bool {
		o.Model, m.Size = &m, moves.pose(o, t)
		return true
	}, nil
}

// applyTextures gives the materials their textures.
func applyTextures(c Context, materials []quad3d.Material) (err error) {
	w := textureCache{files: c.Files, side: 2048, made: map[quad3d.Material]*quad3d.Texture{}}
	turns, count := turnsOf(materials)
	var paths []string
	if len(c.Pictures) > 0 {
		first := max(0, c.Round) % len(c.Pictures) * count % len(c.Pictures)
		paths = slices.Concat(c.Pictures[first:], c.Pictures[:first])
	}
	// The context's pictures take the place of the model's own, in turn, or of all its colours if it has none.
	look := func(i int) quad3d.Material {
		m := materials[i]
		if m.Transparency = 0; turns[i] >= 0 && len(paths) > 0 {
			m.Picture = paths[turns[i]%len(paths)]
		}
		if m.Picture != "" || m.Mask == "" { // only a mask alone takes the colour
			m.Color = color.RGBA{}
		}
		return m
	}
	// Up to 16 megapixels in all, however many pictures there are.
	looks := map[quad3d.Material]bool{}
	for i := range materials {
		looks[look(i)] = true
	}
	delete(looks, quad3d.Material{})
	for w.side > 64 && w.side*w.side*len(looks) > 16<<20 {
		w.side /= 2
	}
	for i := 0; i < len(materials); i++ {
		m := look(i)
		if materials[i].Texture, err = w.texture(m); err != nil {
			return err
		}
		if materials[i].Texture == nil && turns[i] >= 0 && len(paths) > 0 { // it is left out, and the rest move up
			if paths = slices.DeleteFunc(paths, func(path string) bool { return path == m.Picture }); len(paths) == 0 {
				return errNoPictures("model")
			}
			i = -1
		}
	}
	return nil
}

// turnsOf numbers the materials' pictures, or the materials if they have none. A material without a number has -1.
func turnsOf(materials []quad3d.Material) (turns []int, count int) {
	numbers := map[string]int{"": -1}
	for _, m := range materials {
		if _, known := numbers[m.Picture]; !known {
			numbers[m.Picture] = len(numbers) - 1
		}
		turns = append(turns, numbers[m.Picture])
	}
	if len(numbers) > 1 {
		return turns, len(numbers) - 1
	}
	for i := range turns {
		turns[i] = i
	}
	return turns, len(turns)
}

// A textureCache makes each of a model's textures once.
type textureCache struct {
	files Files
	side  int // at most
	made  map[quad3d.Material]*quad3d.Texture
}

// texture returns nil if the material has neither picture nor mask, or its picture is left out.
func (w *textureCache) texture(m quad3d.Material) (_ *quad3d.Texture, err error) {
	type masked struct {
		quad3d.Material
		mask *image.RGBA // which is another once its file has changed
		side int
	}
	if texture, known := w.made[m]; known {
		return texture, nil
	}
	key, room := masked{Material: m, side: w.side}, image.Pt(w.side, w.side)
	shrunk := func(p *picture.Picture) *image.RGBA { return p.Scaled(picture.Shrunk(p.Size, room)) }
	if m.Mask != "" {
		if key.mask, err = prepared(w.files, m.Mask, room, masked{side: w.side}, shrunk); err != nil {
			return nil, err
		}
	}
	switch {
	case m.Picture != "":
		w.made[m], err = prepared(w.files, m.Picture, room, key, func(p *picture.Picture) *quad3d.Texture {
			return m.NewTexture(shrunk(p), key.mask)
		})
	case key.mask != nil:
		w.made[m], err = prepared(w.files, m.Mask, room, key, func(*picture.Picture) *quad3d.Texture {
			return m.NewTexture(nil, key.mask)
		})
	}
	return w.made[m], err
}
