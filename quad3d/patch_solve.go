package quad3d

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A hit is what a patch shows at a point of the screen: the place in its picture, and its depth.
type hit struct{ u, v, z vec.Plane }

// solve finds the u and v at which P(u, v) = (x, y), for a point inside the patch's outline.
func (p *patch) solve(h *hit, x, y float64) {
	// The lines of constant v that pass through the point solve taper*v*v + b*v + c = 0.
	x, y = x-p.origin.X, y-p.origin.Y
	b, c := p.area+vec.Cross(x, y, p.twist.X, p.twist.Y), vec.Cross(x, y, p.across.X, p.across.Y)
	// In this form the first root stays exact as the patch becomes a parallelogram.
	root := math.Sqrt(math.Abs(vec.Cross(b, 4*p.taper, c, b)))
	if b < 0 {
		root = -root
	}
	q := float64(-0.5 * (b + root))
	u, v := p.along(c/q, x, y), c/q
	if within := u > 0 && u <= 1 && v > 0 && v <= 1; !within { // take the root that is nearer to the picture
		if otherU, otherV := p.along(q/p.taper, x, y), q/p.taper; outside(otherU, otherV) < outside(u, v) {
			u, v = otherU, otherV
		}
		u, v = vec.Clamp(u, 0, 1), vec.Clamp(v, 0, 1)
	}
	p.differentiate(h, u, v)
}

// along returns the u of a point, counted from the origin, on a line of constant v.
func (p *patch) along(v, x, y float64) float64 {
	dx, dy := vec.Mad(v, p.twist.X, p.across.X), vec.Mad(v, p.twist.Y, p.across.Y)
	if math.Abs(dx) > math.Abs(dy) {
		return vec.Mad(-v, p.down.X, x) / dx
	}
	return vec.Mad(-v, p.down.Y, y) / dy
}

// outside returns how far (u, v) is from the picture: 0 within, and huge for NaN.
func outside(u, v float64) float64 { return -vec.Clamp(min(u, 1-u, v, 1-v), -math.MaxFloat64, 0) }

// differentiate sets a hit from its u and v.
func (p *patch) differentiate(h *hit, u, v float64) {
	du, dv := p.across.Plus(v, p.twist), p.down.Plus(u, p.twist)
	inverse := vec.Clamp(1/vec.Cross(du.X, du.Y, dv.X, dv.Y), -1e9, 1e9)
	h.u = vec.Plane{At: u, PerX: float64(dv.Y * inverse), PerY: float64(-dv.X * inverse)}
	h.v = vec.Plane{At: v, PerX: float64(-du.Y * inverse), PerY: float64(du.X * inverse)}
	if p.flat {
		h.z = p.plane
		return
	}
	h.z.At = vec.Mad(p.order, -tieBreak, vec.Mad(u, du.Z, vec.Mad(v, p.down.Z, p.origin.Z)))
	h.z.PerX = vec.Mad(du.Z, h.u.PerX, float64(dv.Z*h.v.PerX))
	h.z.PerY = vec.Mad(du.Z, h.u.PerY, float64(dv.Z*h.v.PerY))
}
