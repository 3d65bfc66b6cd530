package effect

import (
	"fmt"
	"image"
	"slices"
	"time"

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

// texture returns the middle of a picture, at most so high and in the screen's byte order, or nil if it is left out.
func (s shape) texture(c Context, path string, height int) (*quad3d.Texture, error) {
	type face struct {
		room image.Point
		bgra bool
	}
	room := s.aspect.Mul(height).Add(image.Pt(s.aspect.Y-1, 0)).Div(s.aspect.Y)
	return prepared(c.Files, path, room, face{room, c.View.BGRA}, func(p *picture.Picture) *quad3d.Texture {
		middle := picture.Centred(s.aspect, image.Rectangle{Max: p.Size})
		return quad3d.NewTexture(c.View.Order(p.Fit(picture.Shrunk(middle.Size(), room), picture.Cover)))
	})
}

// pictures returns those that a shape shows.
func (c Context) pictures() []string {
	if len(c.Pictures) == 0 {
		return c.Samples
	}
	return c.Pictures
}

// loadTextures returns up to count of the context's pictures, going round from the first.
func loadTextures(c Context, shapeName string, first, count int) (textures []*quad3d.Texture, _ error) {
	shape, paths := shapes[shapeName], c.pictures()
	// Enough pixels for a face that fills most of the screen, and fewer on a crowded carousel.
	height := max(c.View.Stage.Y*4/5, 864) * 6 / max(6, min(len(paths), shape.faces))
	for i := 0; i < len(paths) && len(textures) < count; i++ {
		texture, err := shape.texture(c, paths[(first+i)%len(paths)], height)
		if err != nil {
			return nil, err
		}
		if texture != nil {
			textures = append(textures, texture)
		}
	}
	if len(textures) == 0 {
		return nil, errNoPictures(shapeName)
	}
	return textures, nil
}

func errNoPictures(shapeName string) error {
	return fmt.Errorf("quad3d: none of the %s's pictures can be used", shapeName)
}
