package quad3d

import (
	"image"
	"math"
	"time"

	"github.com/fxdemo/fxdemo/internal/render/raster"
	"github.com/fxdemo/fxdemo/internal/render/texture"
)

// polygons are facets in true perspective, as a raster.Scene. Each has two: itself and
// nothing, or two triangles if it is not convex.
type polygons struct {
	facets   []facet
	farthest float64 // a little beyond every corner's z
	taps     int
}

func (f *frame) drawInPerspective(o *Object, t time.Duration) image.Rectangle {
	f.facets = o.project(f.facets[:0], f.Stage.Size(), t)
	f.polygons = polygons{facets: f.facets, farthest: math.Inf(-1), taps: texture.MostTaps}
	if o.Soft {
		f.polygons.taps = 1
	}
	for i := range f.facets {
		c := &f.facets[i].corners
		f.polygons.farthest = max(f.polygons.farthest, c[0].Z+1, c[1].Z+1, c[2].Z+1, c[3].Z+1)
	}
	return raster.Draw(f.Canvas, &f.polygons, o.testsDepth())
}

func (s *polygons) Len() int { return 2 * len(s.facets) }

func (s *polygons) Bounds(i int) image.Rectangle {
	if _, convex := s.facets[i/2].diagonals(); convex && i%2 == 1 {
		return image.Rectangle{}
	}
	return s.facets[i/2].bounds()
}

func (s *polygons) Polygon(i int, p *raster.Polygon) {
	f := &s.facets[i/2]
	*p = raster.Polygon{Sides: 4, Texture: &f.texture, Taps: s.taps}
	red, green, blue := f.color.R, f.color.G, f.color.B
	if !f.texture.Empty() {
		red, green, blue = 255, 255, 255
	}
	lit := func(channel uint8) float64 { return float64(int(channel)*f.light) / (255 * 256) }
	beyond, convex := f.diagonals()
	first := 0
	if !convex { // it is cut along the diagonal that lies within it
		p.Sides, first = 3, 2*(i%2)
		if beyond[0]*beyond[2] > 0 {
			first++
		}
		beyond = [4]float64{1, 1, 1, 1}
	}
	for n := range p.Sides {
		k := (first + n) % 4
		c := f.corners[k]
		// A camera would see the picture's middle where the diagonals cross. That tells each corner's
		// distance, even on a facet that is twisted or was given flat.
		p.Corners[n] = raster.Vertex{
			X: c.X, Y: c.Y, Z: s.farthest - c.Z, U: float64((k + 1) / 2 % 2), V: float64(k / 2), W: 1 / beyond[k],
			Color: [3]float64{lit(red), lit(green), lit(blue)},
		}
	}
}

// diagonals returns, for each corner, the share of its diagonal that lies beyond the other one.
func (f *facet) diagonals() (beyond [4]float64, convex bool) {
	c := &f.corners
	first, second, between := c[2].Minus(c[0]), c[3].Minus(c[1]), c[1].Minus(c[0])
	turn := first.Cross(second).Z
	s, t := between.Cross(second).Z/turn, between.Cross(first).Z/turn
	return [4]float64{1 - s, 1 - t, s, t}, min(s, 1-s, t, 1-t) > 1e-6
}
