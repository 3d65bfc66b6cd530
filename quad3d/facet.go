package quad3d

import (
	"encoding/binary"
	"math"

	"github.com/fxdemo/fxdemo/internal/blend"
	"github.com/fxdemo/fxdemo/internal/pixels"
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

	levels []level // of its Texture
	live   level   // in their place, if it has pixels
	color  uint64  // in blend's lanes
	light  uint64  // out of 256

	order float64 // later facets win ties
	flat  bool    // order alone decides

	// Within any pixel of the facet, its depth is within slack of the plane.
	plane slope
	slack float64

	// A camera's facet shows (u/w, v/w) in place of the patch.
	projective bool
	u, v, w    slope
}

func newFacet(quad *Quad, c [4]Vec, light uint64) facet {
	f := facet{
		corners: c,
		origin:  c[0], across: c[1].minus(c[0]), down: c[3].minus(c[0]), twist: c[2].minus(c[3]).minus(c[1].minus(c[0])),
		left: min(c[0].X, c[1].X, c[2].X, c[3].X), right: max(c[0].X, c[1].X, c[2].X, c[3].X),
		top: min(c[0].Y, c[1].Y, c[2].Y, c[3].Y), bottom: max(c[0].Y, c[1].Y, c[2].Y, c[3].Y),
		meanZ: (c[0].Z + c[1].Z + c[2].Z + c[3].Z) / 4,
		light: light,
		color: blend.Lanes(uint32(quad.Color.R) | uint32(quad.Color.G)<<8 | uint32(quad.Color.B)<<16),
	}
	switch live := quad.Live; {
	case pixels.Drawable(live):
		f.color = blend.Lanes(binary.LittleEndian.Uint32(live.Pix)) // for one too thin to filter
		if min(live.Rect.Dx(), live.Rect.Dy()) > 1 {
			f.live = level{pix: live.Pix, stride: live.Stride, width: float64(live.Rect.Dx()), height: float64(live.Rect.Dy()), bare: true}
		}
	case quad.Texture != nil:
		f.levels = quad.Texture.levels
	}
	return f
}

// prepare gives the facet its place in the order, and works out its plane.
func (f *facet) prepare(order int, flat, camera bool) {
	f.order, f.flat, f.slack = float64(order), flat, math.Inf(1)
	// The patch's slopes are ratios of linear functions, so its corners bound them.
	var steepest float64
	convex, turn := true, cross(f.across.X, f.across.Y, f.down.X, f.down.Y)
	for corner := range 4 {
		du, dv := f.tangents(float64(corner&1), float64(corner>>1))
		convex = convex && cross(du.X, du.Y, dv.X, dv.Y)/turn > 1e-6 && math.Abs(turn) > 1e-6
		steepest = max(steepest, planeThrough(f.origin, du, dv).steepness())
	}
	if convex {
		// The patch leaves its middle's tangent plane by a quarter of the twist.
		c := &f.corners
		du, dv := f.tangents(0.5, 0.5)
		f.plane = planeThrough(Vec{(c[0].X + c[1].X + c[2].X + c[3].X) / 4, (c[0].Y + c[1].Y + c[2].Y + c[3].Y) / 4, f.meanZ}, du, dv)
		f.plane.at = mad(f.order, -tieBreak, f.plane.at)
		bulge := math.Abs(f.twist.Z-mad(f.twist.X, f.plane.perX, float64(f.twist.Y*f.plane.perY))) / 4
		f.slack = mad(1.5, steepest, bulge+tieBreak/4)
	}
	if flat {
		f.plane, f.slack = slope{at: -f.order}, 0
	}
	if f.projective = camera && convex; f.projective {
		f.invertProjection()
	}
}

// invertProjection finds the map that takes straight lines of the screen to
// straight lines of the picture, and the facet's corners to its corners.
func (f *facet) invertProjection() {
	right, bottom := f.corners[1].minus(f.corners[2]), f.corners[3].minus(f.corners[2])
	turn := cross(right.X, right.Y, bottom.X, bottom.Y)
	g, h := cross(f.twist.X, f.twist.Y, bottom.X, bottom.Y)/turn, cross(right.X, right.Y, f.twist.X, f.twist.Y)/turn
	// From the origin, the picture's (u, v) is shown at (u*a + v*b) / (g*u + h*v + 1).
	ax, ay := float64(f.across.X*(1+g)), float64(f.across.Y*(1+g))
	bx, by := float64(f.down.X*(1+h)), float64(f.down.Y*(1+h))
	f.u, f.v = slope{0, by, -bx}, slope{0, -ay, ax}
	f.w = slope{cross(ax, ay, bx, by), cross(ay, by, g, h), cross(bx, ax, h, g)}
}

// tangents returns the patch's change with u and with v.
func (f *facet) tangents(u, v float64) (du, dv Vec) {
	return Vec{mad(v, f.twist.X, f.across.X), mad(v, f.twist.Y, f.across.Y), mad(v, f.twist.Z, f.across.Z)},
		Vec{mad(u, f.twist.X, f.down.X), mad(u, f.twist.Y, f.down.Y), mad(u, f.twist.Z, f.down.Z)}
}

// planeThrough returns the depth, from (0, 0), of a plane that holds a point and two directions.
func planeThrough(p, a, b Vec) slope {
	turn := cross(a.X, a.Y, b.X, b.Y)
	perX, perY := cross(a.Z, a.Y, b.Z, b.Y)/turn, cross(a.X, a.Z, b.X, b.Z)/turn
	return slope{mad(-perX, p.X, mad(-perY, p.Y, p.Z)), perX, perY}
}

// A slope is a value at a point of the screen, and its change per pixel.
type slope struct{ at, perX, perY float64 }

// away returns the value at an offset from the slope's own point.
func (s slope) away(x, y float64) float64 { return mad(s.perX, x, mad(s.perY, y, s.at)) }

func (s slope) steepness() float64 { return math.Abs(s.perX) + math.Abs(s.perY) }

// A hit is what a facet shows at a point of the screen.
type hit struct{ u, v, z slope }

// locate solves P(u, v) = (x, y), for a point inside the facet's outline.
func (f *facet) locate(h *hit, x, y float64) {
	if f.projective {
		h.z = slope{f.plane.away(x, y), f.plane.perX, f.plane.perY}
		x, y = x-f.origin.X, y-f.origin.Y
		inverse := clamp(1/f.w.away(x, y), -1e9, 1e9)
		u, v := clamp(f.u.away(x, y)*inverse, 0, 1), clamp(f.v.away(x, y)*inverse, 0, 1)
		h.u = slope{u, mad(-u, f.w.perX, f.u.perX) * inverse, mad(-u, f.w.perY, f.u.perY) * inverse}
		h.v = slope{v, mad(-v, f.w.perX, f.v.perX) * inverse, mad(-v, f.w.perY, f.v.perY) * inverse}
		return
	}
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

	du, dv := f.tangents(u, v)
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
