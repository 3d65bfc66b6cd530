// Package quad3d draws pictures on four-cornered facets that turn in space, in
// the perspective of the 3D Lingo tutorial. It also draws Wavefront models.
//
// X points right, y down and z away from the viewer. The origin is the middle of
// the stage, which is 600 units high.
package quad3d

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

const stageHeight = 600

// A Vec is a point in space, or three angles in degrees.
type Vec struct{ X, Y, Z float64 }

// A Quad is a facet. Both its sides are drawn, and it is opaque.
type Quad struct {
	// Corners go upper left, upper right, lower right, lower left of the picture.
	Corners [4]Vec
	// Texture is stretched between the corners. If it is nil, Color is used.
	Texture *Texture
	Color   color.RGBA
	// Live, if not nil, takes the place of Texture, and is read afresh at each
	// Draw: for video, or another scene. It cannot be dst. It needs no preparing,
	// but sparkles when it is shown at much less than half its size.
	Live *image.RGBA
	// Darken dims the facet, from 0 (not at all) to 1 (black).
	Darken float64
}

// Hidden is a way to decide which facet shows where several overlap.
type Hidden int

// The answers to the tutorial's closing question.
const (
	Depth Hidden = iota // the nearest at each point: right for any model
	Sort                // the nearest by mean z: wrong where facets cross
	None                // the last in Quads
	Back                // as Depth, less the facets whose corners go anticlockwise on the screen
)

// An Object is a model and how it is seen. Its zero value has the defaults.
type Object struct {
	Quads    []Quad
	Position Vec // where the model's origin is, once turned

	// Turn is the rotation at time 0, and Spin is added to it each second. They
	// apply about the stage's x, then y, then z: X = 90 brings the top to the
	// front, Y = 90 the right side, and positive Z is clockwise.
	Turn, Spin Vec
	// Tilt is a last turn about the stage's x. It leans the axes of Spin, so that
	// a carousel seen from above still turns about its own.
	Tilt float64

	// Focal is the z of the vanishing point: x and y are shown multiplied by
	// 1 - z/Focal. A value that is not positive means 1000.
	Focal float64
	// A facet is not drawn if a corner's z is below Near, above Far, or at the
	// vanishing point or past it. When both are 0 they mean -1000 and Focal.
	Near, Far float64

	// TruePerspective gives a photograph's in place of the tutorial's, seen
	// from z = -Focal: x and y are divided by 1 + z/Focal, and straight lines in
	// a picture stay straight. Focal then takes no part in Near and Far.
	TruePerspective bool

	Hidden Hidden

	// Unlit keeps Quads at full brightness, however they are turned.
	Unlit bool
	// Soft paints each facet over the last, so Depth is no better than Sort. With
	// Textures and TruePerspective that is about three times as quick. Steep facets
	// are then less sharp, and each is half a pixel larger all round.
	Soft bool

	// Model, if not nil, is drawn in place of Quads.
	Model *Model
}

// Draw fills dst with the object on black, as it is after t. It uses all cores,
// and changes nothing in o, so any number of goroutines may call it.
// A dst that is nil or lacks its pixels is left alone.
func (o *Object) Draw(dst *image.RGBA, t time.Duration) {
	if dst != nil {
		o.Redraw(dst, nil, dst.Rect, dst.Rect, t)
	}
}

// DrawOver is Draw on top of what dst shows, which is taken to be opaque: the
// object's edges blend into it. The stage lies anywhere in dst's coordinates, and
// may reach beyond dst. It returns an area outside which nothing has changed.
func (o *Object) DrawOver(dst *image.RGBA, stage image.Rectangle, t time.Duration) image.Rectangle {
	return o.Redraw(dst, nil, image.Rectangle{}, stage, t)
}

// Redraw is DrawOver on a dst that shows an earlier frame. The stale area, such as
// the last call returned, is first copied from behind, or made black if behind is
// nil. That is quicker than erasing it beforehand.
func (o *Object) Redraw(dst, behind *image.RGBA, stale, stage image.Rectangle, t time.Duration) image.Rectangle {
	if !pixels.Drawable(dst) {
		return image.Rectangle{}
	}
	c := canvas{dst: dst, stage: stage, stale: stale.Intersect(dst.Rect)}
	if pixels.Drawable(behind) {
		c.behind, c.stale = behind, c.stale.Intersect(behind.Rect)
	}
	switch {
	case o == nil || !pixels.Bounded(stage) || o.Model != nil && o.Model.mesh == nil:
		pixels.Erase(dst, c.behind, c.stale)
		return image.Rectangle{}
	case o.Model != nil:
		return o.drawModel(c, o.rotation(t))
	}
	return o.drawQuads(c, t)
}

// limits returns Focal, Near and Far, or their defaults.
func (o *Object) limits() (focal, near, far float64) {
	focal, near, far = o.Focal, o.Near, o.Far
	if focal <= 0 {
		focal = 1000
	}
	switch {
	case near != 0 || far != 0:
	case o.TruePerspective:
		near, far = math.Inf(-1), math.Inf(1)
	default:
		near, far = -1000, focal
	}
	return focal, near, far
}

func (o *Object) rotation(t time.Duration) euler.Rotation {
	turn := o.Turn.plus(t.Seconds(), o.Spin)
	return euler.FromAngles(turn.X, turn.Y, turn.Z).Then(euler.FromAngles(o.Tilt, 0, 0))
}

// project appends the facets that are to be drawn, with their corners in pixels.
func (o *Object) project(facets []facet, stage image.Point, t time.Duration) []facet {
	focal, near, far := o.limits()
	rotation := o.rotation(t)
	pixelsPerUnit := float64(stage.Y) / stageHeight

	for i := range o.Quads {
		quad, drawn := &o.Quads[i], true
		var turned, shown [4]Vec
		for k, corner := range quad.Corners {
			r := rotation.Apply(corner.X, corner.Y, corner.Z)
			p := Vec{r[0] + o.Position.X, r[1] + o.Position.Y, r[2] + o.Position.Z}
			scale, depth := (1-p.Z/focal)*pixelsPerUnit, p.Z
			if o.TruePerspective { // this depth is linear across the screen
				scale, depth = pixelsPerUnit/(1+p.Z/focal), p.Z/(1+p.Z/focal)
			}
			x, y := mad(p.X, scale, half(stage.X)), mad(p.Y, scale, half(stage.Y))
			turned[k], shown[k] = p, Vec{x, y, depth}
			// Written so that NaN and infinity fail too.
			drawn = drawn && p.Z >= near && p.Z <= far && scale > 0 && math.Abs(x) < 1e9 && math.Abs(y) < 1e9
		}
		if drawn && (o.Hidden != Back || shown[2].minus(shown[0]).cross(shown[3].minus(shown[1])).Z > 0) {
			facets = append(facets, newFacet(quad, shown, o.light(turned, quad.Darken)))
		}
	}
	if o.Hidden == Sort || o.Soft && o.Hidden != None {
		slices.SortStableFunc(facets, func(a, b facet) int { return cmp.Compare(b.meanZ, a.meanZ) })
	}
	for i := range facets {
		facets[i].prepare(i, o.Hidden != Depth && o.Hidden != Back, o.TruePerspective)
		if o.Soft {
			facets[i].bounds = facets[i].bounds.Inset(-1)
		}
	}
	return facets
}

// light returns a facet's brightness out of 256, full when it faces the viewer.
func (o *Object) light(corners [4]Vec, shade float64) int {
	normal := corners[2].minus(corners[0]).cross(corners[3].minus(corners[1]))
	facing := math.Abs(normal.Z) / math.Sqrt(normal.dot(normal))
	if o.Unlit {
		facing = 1
	}
	return int(mad(clamp(facing, 0, 1), 128, 128.5) * (1 - clamp(shade, 0, 1)))
}

func (v Vec) minus(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

func (v Vec) plus(times float64, w Vec) Vec {
	return Vec{mad(times, w.X, v.X), mad(times, w.Y, v.Y), mad(times, w.Z, v.Z)}
}

// mad returns a*b + c, rounded twice as on every processor. Sums of products
// all go through it or cross, which keeps amd64 and arm64 byte-equal.
func mad(a, b, c float64) float64 { return float64(a*b) + c }

func cross(ax, ay, bx, by float64) float64 { return float64(ax*by) - float64(ay*bx) }

func half(n int) float64 { return float64(float64(n) / 2) }

// clamp turns NaN into low.
func clamp(v, low, high float64) float64 {
	switch {
	case v > high:
		return high
	case v > low:
		return v
	}
	return low
}
