package effect

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/quad3d"
)

// loadTextures returns up to count of the context's pictures, going round from
// the first, or the samples if it has none.
func loadTextures(c Context, shapeName string, first, count int) ([]*quad3d.Texture, error) {
	type key struct {
		shape              string
		first, count, side int
		bgra               bool
	}
	shape := shapes[shapeName]
	texture := func(img image.Image) *quad3d.Texture {
		ordered := image.NewRGBA(img.Bounds())
		draw.Draw(ordered, ordered.Rect, img, ordered.Rect.Min, draw.Src)
		return shape.build(1, c.View.Order(ordered))[0].Texture
	}
	// Enough pixels for a face that fills most of the screen, and fewer on a crowded carousel.
	side := max(c.View.Stage.Y*4/5, 864) * 6 / max(6, min(len(c.Pictures), shape.faces))
	return picture.Remember(c.Cache, key{shapeName, first, count, side, c.View.BGRA}, c.Pictures, func() (textures []*quad3d.Texture, _ error) {
		if len(c.Pictures) == 0 {
			return []*quad3d.Texture{texture(picture.Sample(assets.Fond1).Values()), texture(picture.Sample(assets.Fond2).Values())}, nil
		}
		for i := 0; i < len(c.Pictures) && len(textures) < count; i++ {
			p, err := c.Load(c.Pictures[(first+i)%len(c.Pictures)])
			if err != nil {
				return nil, err
			}
			if p != nil {
				middle := picture.Centred(shape.aspect, image.Rectangle{Max: p.Size})
				textures = append(textures, texture(p.Fit(picture.Shrunk(middle.Size(), image.Pt(2*side, side)), picture.Cover)))
			}
		}
		if len(textures) == 0 {
			return nil, fmt.Errorf("quad3d: none of the %s's pictures can be used", shapeName)
		}
		return textures, nil
	})
}
