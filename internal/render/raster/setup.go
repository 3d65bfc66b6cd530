package raster

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A basis turns values at a polygon's corners into planes over the screen.
type basis struct {
	x, y float64 // the whole pixel that they count from, on the stage
	last int     // the corner opposite the second: in a triangle, the first
	// What the rise along each diagonal adds to a plane, whose own point is that pixel's middle.
	diagonals [2]vec.Plane
}

func (b *basis) set(p *Polygon, stage image.Point) {
	c := &p.Corners
	b.last = 3 % p.Sides
	b.x, b.y = float64(max(0, min(int(c[0].X), stage.X))), float64(max(0, min(int(c[0].Y), stage.Y)))
	ax, ay, bx, by := c[2].X-c[0].X, c[2].Y-c[0].Y, c[b.last].X-c[1].X, c[b.last].Y-c[1].Y
	over := vec.Clamp(1/vec.Cross(ax, ay, bx, by), -1e6, 1e6)
	set := func(d *vec.Plane, perX, perY float64) {
		d.At, d.PerX, d.PerY = vec.Mad(perX, b.x+0.5-c[0].X, float64(perY*(b.y+0.5-c[0].Y))), perX, perY
	}
	set(&b.diagonals[0], by*over, -bx*over)
	set(&b.diagonals[1], -ay*over, ax*over)
}

// plane returns the one that has these values at the first three corners and the last.
func (b *basis) plane(first, second, third, last float64) vec.Plane {
	d, e, rise, otherRise := &b.diagonals[0], &b.diagonals[1], third-first, last-second
	return vec.Plane{
		At:   float64(rise*d.At) + float64(otherRise*e.At) + first,
		PerX: float64(rise*d.PerX) + float64(otherRise*e.PerX),
		PerY: float64(rise*d.PerY) + float64(otherRise*e.PerY),
	}
}

func narrow(to *kernel.Plane, p vec.Plane) {
	to.At, to.PerX, to.PerY = float32(p.At), float32(p.PerX), float32(p.PerY)
}

// setUp makes a polygon ready for drawing.
func setUp(f *kernel.Face, m *mapping, taps *[]tap, p *Polygon, stage image.Point) {
	var b basis
	b.set(p, stage)
	c, last := &p.Corners, &p.Corners[b.last]
	f.Sides, f.X, f.Y = int32(p.Sides), float32(b.x), float32(b.y)
	for i, from := 0, &c[p.Sides-1]; i < p.Sides; i, from = i+1, &c[i] {
		ends := [2]*Vertex{from, &c[i]}
		rises := math.Float64bits(c[i].Y-from.Y) >> 63 // with no branch for the processor to guess
		upper, lower, e := ends[rises], ends[rises^1], &f.Edges[i]
		// A level edge's slope is not finite, but no sample is beside it.
		e.Top, e.Bottom, e.X = float32(upper.Y), float32(lower.Y), float32(upper.X)
		e.Slope = (float32(lower.X) - e.X) / (e.Bottom - e.Top)
	}
	f.SeeThrough, f.Opacity, f.Back = p.SeeThrough, float32(p.Opacity), p.Back
	bias := 1.0
	if p.Back {
		bias = kernel.BackBias
	}
	depth := b.plane(float64(c[0].Z*bias), float64(c[1].Z*bias), float64(c[2].Z*bias), float64(last.Z*bias))
	depth.At = depth.Away(-0.5, -0.5)
	narrow(&f.Depth, depth)
	for i := range f.Color {
		narrow(&f.Color[i], b.plane(c[0].Color[i], c[1].Color[i], c[2].Color[i], last.Color[i]))
	}
	if f.Textured = !p.Texture.Empty(); f.Textured {
		m.setUp(p, &b, taps)
	}
}
