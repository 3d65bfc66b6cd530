package effect

import (
	"fmt"
	"image"
	"image/draw"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/quad3d"
)

// A shape is one of the article's objects, whose facets are pictures.
type shape struct {
	build  func(size float64, pictures ...image.Image) []quad3d.Quad
	faces  int // at most
	aspect image.Point
}

var shapes = map[string]shape{
	"cube":     {quad3d.Cube, 6, image.Pt(1, 1)},
	"carousel": {quad3d.Carousel, 100, image.Pt(4, 3)},
	"cross":    {quad3d.Cross, 3, image.Pt(1, 1)},
}

func openShape(c Context, name string, moves *choreography) (arranger, error) {
	shape := shapes[name]
	first, count, plan := 0, shape.faces, [][]showing(nil)
	if len(c.Pictures) > shape.faces && c.Length > 0 {
		var seen int
		solid := name == "cube" && moves.hidden != quad3d.None || moves.hidden == quad3d.Back
		plan, seen = planShowings(shape.facets(make([]*quad3d.Texture, shape.faces)), moves, solid, c.Length)
		count = min(max(seen, shape.faces), shape.faces+mostSpares, len(c.Pictures))
		first = max(0, c.Round) % len(c.Pictures) * min(seen, count) % len(c.Pictures)
	}
	textures, err := loadTextures(c, name, first, count)
	if err != nil {
		return nil, err
	}
	facets := shape.facets(textures)
	if len(textures) < shape.faces { // so many were left out that it has too few to change
		plan = nil
	}
	assignTextures(plan, textures)
	return func(o *quad3d.Object, t time.Duration) bool {
		o.Quads = scaled(o.Quads, facets, moves.pose(o, t))
		for face, showings := range plan {
			o.Quads[face].Texture = textureAt(showings, t)
		}
		return true
	}, nil
}

// facets returns the shape at a size of 1, with the textures on it in turn.
func (s shape) facets(textures []*quad3d.Texture) []quad3d.Quad {
	quads := s.build(1, slices.Repeat([]image.Image{image.Black}, min(len(textures), s.faces))...)
	for i := range quads {
		quads[i].Texture = textures[i%len(textures)]
	}
	return quads
}

// scaled returns facets at a size, in the memory of into.
func scaled(into, facets []quad3d.Quad, size float64) []quad3d.Quad {
	into = append(into[:0], facets...)
	for i := range into {
		for k, corner := range &into[i].Corners {
			into[i].Corners[k] = quad3d.Vec{X: corner.X * size, Y: corner.Y * size, Z: corner.Z * size}
		}
	}
	return into
}

// texture prepares the middle of a picture for the shape, in a screen's byte order.
func (s shape) texture(img image.Image, view pixels.View) *quad3d.Texture {
	ordered := image.NewRGBA(img.Bounds())
	draw.Draw(ordered, ordered.Rect, img, ordered.Rect.Min, draw.Src)
	return s.build(1, view.Order(ordered))[0].Texture
}

// fitted is texture for a photograph, which is shrunk to a height of side at most.
func (s shape) fitted(p *picture.Picture, side int, view pixels.View) *quad3d.Texture {
	middle := picture.Centred(s.aspect, image.Rectangle{Max: p.Size})
	return s.texture(p.Fit(picture.Shrunk(middle.Size(), image.Pt(2*side, side)), picture.Cover), view)
}

// loadTextures returns up to count of the context's pictures, going round from
// the first, or the samples if it has none.
func loadTextures(c Context, shapeName string, first, count int) ([]*quad3d.Texture, error) {
	type key struct {
		shape              string
		first, count, side int
		bgra               bool
	}
	shape := shapes[shapeName]
	// Enough pixels for a face that fills most of the screen, and fewer on a crowded carousel.
	side := max(c.View.Stage.Y*4/5, 864) * 6 / max(6, min(len(c.Pictures), shape.faces))
	load := func() (textures []*quad3d.Texture, _ error) {
		if len(c.Pictures) == 0 {
			for _, sample := range []string{assets.Fond1, assets.Fond2} {
				textures = append(textures, shape.texture(picture.Sample(sample).Values(), c.View))
			}
		}
		for i := 0; i < len(c.Pictures) && len(textures) < count; i++ {
			p, err := c.Load(c.Pictures[(first+i)%len(c.Pictures)])
			if err != nil {
				return nil, err
			}
			if p != nil {
				textures = append(textures, shape.fitted(p, side, c.View))
			}
		}
		if len(textures) == 0 {
			return nil, errNoPictures(shapeName)
		}
		return textures, nil
	}
	return picture.Remember(c.Cache, key{shapeName, first, count, side, c.View.BGRA}, c.Pictures, load)
}

func errNoPictures(shapeName string) error {
	return fmt.Errorf("quad3d: none of the %s's pictures can be used", shapeName)
}
