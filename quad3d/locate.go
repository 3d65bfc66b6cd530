package quad3d

import (
	"math"
)

// A spot is a point of the screen, inside a facet's outline.
type spot struct {
	*facet
	x, y float64
}

// A hit is what a facet shows at a spot.
type hit struct{ u, v, z slope }

// locate solves P(u, v) = (x, y) at each spot. Every step waits for a division, so it is
// taken for all the spots before the next, and the waits overlap.
func locate(hits []hit, spots []spot) {
	hits = hits[:len(spots)]
	for i, s := range spots {
		if s.projective {
			s.unproject(&hits[i], s.x, s.y)
			hits[i].z = slope{s.plane.away(s.x, s.y), s.plane.perX, s.plane.perY}
		} else {
			hits[i].v.at, hits[i].u.at = s.roots()
		}
	}
	for i, s := range spots {
		if h := &hits[i]; !s.projective {
			h.u.at, h.v.at = s.choose(h.v.at, h.u.at)
		}
	}
	for i, s := range spots {
		if !s.projective {
			s.differentiate(&hits[i])
		}
	}
}

// roots finds the lines of constant v that pass through the spot. They solve
// a*v*v + b*v + c = 0, and are at v and at q/a.
func (s spot) roots() (v, q float64) {
	x, y := s.x-s.origin.X, s.y-s.origin.Y
	b := s.area + cross(x, y, s.twist.X, s.twist.Y)
	c := cross(x, y, s.across.X, s.across.Y)
	// In this form the first root stays exact as the facet becomes a parallelogram.
	root := math.Sqrt(math.Abs(cross(b, 4*s.taper, c, b)))
	if b < 0 {
		root = -root
	}
	q = float64(-0.5 * (b + root))
	return c / q, q
}

// choose returns (u, v) at the root that is in the picture, or is nearer to it.
func (s spot) choose(v, q float64) (float64, float64) {
	u := s.along(v)
	if u > 0 && u <= 1 && v > 0 && v <= 1 {
		return u, v
	}
	if otherU, otherV := s.along(q/s.taper), q/s.taper; outside(otherU, otherV) < outside(u, v) {
		u, v = otherU, otherV
	}
	return clamp(u, 0, 1), clamp(v, 0, 1)
}

// along returns the spot's u on a line of constant v.
func (s spot) along(v float64) float64 {
	dx, dy := mad(v, s.twist.X, s.across.X), mad(v, s.twist.Y, s.across.Y)
	if math.Abs(dx) > math.Abs(dy) {
		return mad(-v, s.down.X, s.x-s.origin.X) / dx
	}
	return mad(-v, s.down.Y, s.y-s.origin.Y) / dy
}

// outside returns how far (u, v) is from the picture: 0 within, and huge for NaN.
func outside(u, v float64) float64 { return -clamp(min(u, 1-u, v, 1-v), -math.MaxFloat64, 0) }

// differentiate completes a hit of which u and v are known.
func (f *facet) differentiate(h *hit) {
	u, v := h.u.at, h.v.at
	du, dv := f.across.plus(v, f.twist), f.down.plus(u, f.twist)
	inverse := clamp(1/cross(du.X, du.Y, dv.X, dv.Y), -1e9, 1e9)
	h.u.perX, h.u.perY = float64(dv.Y*inverse), float64(-dv.X*inverse)
	h.v.perX, h.v.perY = float64(-du.Y*inverse), float64(du.X*inverse)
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

// unproject solves a camera's facet at a point, all but its depth.
func (f *facet) unproject(h *hit, x, y float64) {
	x, y = x-f.origin.X, y-f.origin.Y
	inverse := clamp(1/f.w.away(x, y), -1e9, 1e9)
	u, v := clamp(f.u.away(x, y)*inverse, 0, 1), clamp(f.v.away(x, y)*inverse, 0, 1)
	h.u = slope{u, mad(-u, f.w.perX, f.u.perX) * inverse, mad(-u, f.w.perY, f.u.perY) * inverse}
	h.v = slope{v, mad(-v, f.w.perX, f.v.perX) * inverse, mad(-v, f.w.perY, f.v.perY) * inverse}
}
