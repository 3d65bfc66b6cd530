package quad3d

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/blend"
)

// A facet is a quad on the screen. As in Director, only its corners are put in
// perspective; between them it is the bilinear patch
//
//	P(u, v) = origin + u*across + v*down + u*v*twist
//
// where u and v run from 0 to 1 over its picture.
type facet struct {
	corners                     [4]Vec // x and y in pixels
	origin, across, down, twist Vec
	left, right, top, bottom    float64
	meanZ                       float64

	texture *Texture
	color   uint64 // in blend's lanes
	light   uint64 // out of 256

	order float64 // later facets win ties
	flat  bool    // order alone decides
}

func newFacet(quad *Quad, c [4]Vec, light uint64) facet {
	return facet{
		corners: c,
		origin:  c[0], across: c[1].minus(c[0]), down: c[3].minus(c[0]), twist: c[2].minus(c[3]).minus(c[1].minus(c[0])),
		left: min(c[0].X, c[1].X, c[2].X, c[3].X), right: max(c[0].X, c[1].X, c[2].X, c[3].X),
		top: min(c[0].Y, c[1].Y, c[2].Y, c[3].Y), bottom: max(c[0].Y, c[1].Y, c[2].Y, c[3].Y),
		meanZ:   (c[0].Z + c[1].Z + c[2].Z + c[3].Z) / 4,
		texture: quad.Texture, light: light,
		color: blend.Lanes(uint32(quad.Color.R) | uint32(quad.Color.G)<<8 | uint32(quad.Color.B)<<16),
	}
}

// A slope is a value at a point of the screen, and its change per pixel.
type slope struct{ at, perX, perY float64 }

// A hit is what a facet shows at a point of the screen.
type hit struct{ u, v, z slope }

// locate solves P(u, v) = (x, y), for a point inside the facet's outline.
func (f *facet) locate(h *hit, x, y float64) {
	x, y = x-f.origin.X, y-f.origin.Y
	// The point lies on the line of constant v, which gives a*v*v + b*v + c = 0.
	a := cross(f.twist.X, f.twist.Y, f.down.X, f.down.Y)
	b := cross(f.across.X, f.across.Y, f.down.X, f.down.Y) + cross(x, y, f.twist.X, f.twist.Y)
	c := cross(x, y, f.across.X, f.across.Y)
	// In this form the first root stays exact as the facet becomes a parallelogram.
	root := math.Sqrt(math.Abs(cross(b, 4*a, c, b)))
	if b < 0 {
		root = -root
	}
	q := float64(-0.5 * (b + root))
	v := c / q
	u := f.along(v, x, y)
	if off := outside(u, v); off > 0 {
		if otherU := f.along(q/a, x, y); outside(otherU, q/a) < off {
			u, v = otherU, q/a
		}
	}
	u, v = clamp(u, 0, 1), clamp(v, 0, 1)

	du := Vec{mad(v, f.twist.X, f.across.X), mad(v, f.twist.Y, f.across.Y), mad(v, f.twist.Z, f.across.Z)}
	dv := Vec{mad(u, f.twist.X, f.down.X), mad(u, f.twist.Y, f.down.Y), mad(u, f.twist.Z, f.down.Z)}
	inverse := clamp(1/cross(du.X, du.Y, dv.X, dv.Y), -1e9, 1e9)
	h.u = slope{u, float64(dv.Y * inverse), float64(-dv.X * inverse)}
	h.v = slope{v, float64(-du.Y * inverse), float64(du.X * inverse)}
	if f.flat {
		h.z = slope{at: -f.order}
		return
	}
	h.z = slope{
		mad(f.order, -tieBreak, mad(u, du.Z, mad(v, f.down.Z, f.origin.Z))),
		mad(du.Z, h.u.perX, float64(dv.Z*h.v.perX)),
		mad(du.Z, h.u.perY, float64(dv.Z*h.v.perY)),
	}
}

// tieBreak is more than rounding can move z, so facets in one plane do not flicker.
const tieBreak = 1e-4

// along returns the u of a point on the line of constant v.
func (f *facet) along(v, x, y float64) float64 {
	dx, dy := mad(v, f.twist.X, f.across.X), mad(v, f.twist.Y, f.across.Y)
	if math.Abs(dx) > math.Abs(dy) {
		return mad(-v, f.down.X, x) / dx
	}
	return mad(-v, f.down.Y, y) / dy
}

// outside returns how far (u, v) is from the picture: 0 within, and huge for NaN.
func outside(u, v float64) float64 {
	if u >= 0 && u <= 1 && v >= 0 && v <= 1 {
		return 0
	}
	return -clamp(min(u, 1-u, v, 1-v), -math.MaxFloat64, 0)
}
