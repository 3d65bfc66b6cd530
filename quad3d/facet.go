package quad3d

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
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
	area, taper                 float64 // across × down, and twist × down
	bounds                      image.Rectangle
	meanZ                       float64

	levels []level // of its Texture
	live   level   // in their place, if it has pixels
	color  kernel.Color
	light  int // out of 256

	order float64 // later facets win ties
	flat  bool    // order alone decides

	// Within any pixel of the facet, its depth is within slack of the plane.
	plane slope
	slack float64

	// A camera's facet is projective if it is convex, and shows (u/w, v/w) in place of the patch.
	camera, projective bool
	u, v, w            slope
}

func newFacet(quad *Quad, c [4]Vec, light int) facet {
	f := facet{
		corners: c,
		origin:  c[0], across: c[1].minus(c[0]), down: c[3].minus(c[0]), twist: c[2].minus(c[3]).minus(c[1].minus(c[0])),
		bounds: boundsOf(c),
		meanZ:  (c[0].Z + c[1].Z + c[2].Z + c[3].Z) / 4,
		light:  light,
		color:  kernel.RGB(quad.Color.R, quad.Color.G, quad.Color.B),
	}
	f.area, f.taper = cross(f.across.X, f.across.Y, f.down.X, f.down.Y), cross(f.twist.X, f.twist.Y, f.down.X, f.down.Y)
	switch live := quad.Live; {
	case pixels.Drawable(live):
		f.color = kernel.Load(live.Pix) // for one too thin to filter
		if min(live.Rect.Dx(), live.Rect.Dy()) > 1 && max(live.Rect.Dx(), live.Rect.Dy()) <= kernel.LongestSide {
			f.live = level{
				RGBA: *live, width: float64(live.Rect.Dx()), height: float64(live.Rect.Dy()), bare: true,
			}
		}
	case quad.Texture != nil:
		f.levels = quad.Texture.levels
	}
	return f
}

// boundsOf returns the pixels that hold four corners.
func boundsOf(c [4]Vec) image.Rectangle {
	left, right := min(c[0].X, c[1].X, c[2].X, c[3].X), max(c[0].X, c[1].X, c[2].X, c[3].X)
	top, bottom := min(c[0].Y, c[1].Y, c[2].Y, c[3].Y), max(c[0].Y, c[1].Y, c[2].Y, c[3].Y)
	return image.Rect(int(math.Floor(left)), int(math.Floor(top)), int(math.Ceil(right)), int(math.Ceil(bottom)))
}

// prepare gives the facet its place in the order, and works out its plane.
func (f *facet) prepare(order int, flat, camera bool) {
	f.order, f.flat, f.camera, f.slack = float64(order), flat, camera, math.Inf(1)
	// The patch's slopes are ratios of linear functions, so its corners bound them.
	var steepest float64
	convex := true
	for corner := range 4 {
		du, dv := f.tangents(float64(corner&1), float64(corner>>1))
		convex = convex && cross(du.X, du.Y, dv.X, dv.Y)/f.area > 1e-6 && math.Abs(f.area) > 1e-6
		steepest = max(steepest, planeThrough(f.origin, du, dv).steepness())
	}
	if convex {
		// The patch leaves its middle's tangent plane by a quarter of the twist.
		c := &f.corners
		du, dv := f.tangents(0.5, 0.5)
		centre := Vec{(c[0].X + c[1].X + c[2].X + c[3].X) / 4, (c[0].Y + c[1].Y + c[2].Y + c[3].Y) / 4, f.meanZ}
		f.plane = planeThrough(centre, du, dv)
		f.plane.at = mad(f.order, -tieBreak, f.plane.at)
		bulge := math.Abs(f.twist.Z-mad(f.twist.X, f.plane.perX, float64(f.twist.Y*f.plane.perY))) / 4
		f.slack = mad(1.5, steepest, bulge+tieBreak/4)
	}
	if flat {
		f.plane, f.slack = slope{at: -f.order}, 0
	}
	f.projective = camera && convex
	if f.projective {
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
	return f.across.plus(v, f.twist), f.down.plus(u, f.twist)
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

// tieBreak is more than rounding can move z, so facets in one plane do not flicker.
const tieBreak = 1e-4
