package quad3d

import (
	"image"
	"math"
	"time"

	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A patch is a facet as the tutorial draws it. As in Director, only its corners are put
// in perspective; between them it is the bilinear patch
//
//	P(u, v) = origin + u*across + v*down + u*v*twist
//
// where u and v run from 0 to 1 over its picture.
type patch struct {
	*facet
	origin, across, down, twist vec.Vec
	area, taper                 float64 // across × down, and twist × down
	bounds                      image.Rectangle

	order float64 // later patches win ties
	flat  bool    // order alone decides

	// Within any pixel of the patch, its depth is within slack of the plane.
	plane vec.Plane
	slack float64
}

// tieBreak is more than rounding can move z, so patches in one plane do not flicker.
const tieBreak = 1e-4

func (f *frame) drawPatches(o *Object, t time.Duration) image.Rectangle {
	f.facets, f.patches = o.project(f.facets[:0], f.Stage.Size(), t), f.patches[:0]
	var covered image.Rectangle
	for i := range f.facets {
		f.patches = append(f.patches, newPatch(&f.facets[i], i, !o.testsDepth()))
		covered = covered.Union(f.patches[i].bounds)
	}
	f.area = f.Clip(covered)
	return f.Draw(&f.crew, f.area)
}

func newPatch(f *facet, order int, flat bool) patch {
	c := &f.corners
	p := patch{
		facet: f, bounds: f.bounds(), order: float64(order), flat: flat,
		origin: c[0], across: c[1].Minus(c[0]), down: c[3].Minus(c[0]), twist: c[2].Minus(c[3]).Minus(c[1].Minus(c[0])),
	}
	p.area, p.taper = p.across.Cross(p.down).Z, p.twist.Cross(p.down).Z
	if p.plane.At = -p.order; !flat {
		p.plane, p.slack = p.boundDepth()
	}
	return p
}

// boundDepth returns a plane that the patch lies near, and how near. That is not known unless it is convex.
func (p *patch) boundDepth() (plane vec.Plane, slack float64) {
	// The patch's slopes are ratios of linear functions, so its corners bound them.
	var steepest float64
	for corner := range 4 {
		du, dv := p.tangents(float64(corner&1), float64(corner>>1))
		if convex := du.Cross(dv).Z/p.area > 1e-6 && math.Abs(p.area) > 1e-6; !convex {
			return vec.Plane{}, math.Inf(1)
		}
		steepest = max(steepest, planeThrough(p.origin, du, dv).Steepness())
	}
	// The patch leaves its middle's tangent plane by a quarter of the twist.
	c := &p.corners
	du, dv := p.tangents(0.5, 0.5)
	centre := vec.Vec{X: (c[0].X + c[1].X + c[2].X + c[3].X) / 4, Y: (c[0].Y + c[1].Y + c[2].Y + c[3].Y) / 4, Z: p.meanZ}
	plane = planeThrough(centre, du, dv)
	plane.At = vec.Mad(p.order, -tieBreak, plane.At)
	bulge := math.Abs(p.twist.Z-vec.Mad(p.twist.X, plane.PerX, float64(p.twist.Y*plane.PerY))) / 4
	return plane, vec.Mad(1.5, steepest, bulge+tieBreak/4)
}

// tangents returns the patch's change with u and with v.
func (p *patch) tangents(u, v float64) (du, dv vec.Vec) {
	return p.across.Plus(v, p.twist), p.down.Plus(u, p.twist)
}

// planeThrough returns the depth, from (0, 0), of a plane that holds a point and two directions.
func planeThrough(p, a, b vec.Vec) vec.Plane {
	turn := a.Cross(b).Z
	perX, perY := vec.Cross(a.Z, a.Y, b.Z, b.Y)/turn, vec.Cross(a.X, a.Z, b.X, b.Z)/turn
	return vec.Plane{At: vec.Mad(-perX, p.X, vec.Mad(-perY, p.Y, p.Z)), PerX: perX, PerY: perY}
}
