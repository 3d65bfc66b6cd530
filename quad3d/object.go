// Package quad3d draws pictures on four-cornered facets that turn in space, in
// the perspective of the 3D Lingo tutorial. It also draws Wavefront models.
//
// X points right, y down and z away from the viewer. The origin is the middle of
// the stage, which is 600 units high.
package quad3d

import (
	"image"
	"image/color"
	"math"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/render/mesh"
	"github.com/fxdemo/fxdemo/internal/render/raster"
	"github.com/fxdemo/fxdemo/internal/render/vec"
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
	// but sparkles when it is shown at much less than half its size. Its sides may
	// be up to 32767 pixels.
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
	// TruePerspective it also reads a picture at one place a pixel, not up to four.
	// That is quicker, and steep facets are less sharp.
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
	c := raster.Canvas{Dst: dst, Stage: stage, Stale: stale.Intersect(dst.Rect)}
	if pixels.Drawable(behind) {
		c.Behind, c.Stale = behind, c.Stale.Intersect(behind.Rect)
	}
	if o == nil || !pixels.Bounded(stage) || o.Model != nil && o.Model.mesh == nil {
		pixels.Erase(dst, c.Behind, c.Stale)
		return image.Rectangle{}
	}
	f := frames.Get().(*frame)
	f.Canvas = c
	defer f.release()
	switch {
	case o.Model != nil:
		return f.drawModel(o, t)
	case o.TruePerspective:
		return f.drawInPerspective(o, t)
	}
	return f.drawPatches(o, t)
}

// A frame is the working space of one Draw. Frames are reused, so that drawing allocates nothing.
type frame struct {
	raster.Canvas
	facets    []facet
	materials []mesh.Material
	polygons  polygons

	patches []patch
	area    image.Rectangle // that they are drawn in, from the stage's corner
	crew    parallel.Crew
}

var frames = sync.Pool{New: func() any {
	f := new(frame)
	f.crew.NewPainter = func() parallel.Painter { return (&scanner{frame: f}).drawBand }
	return f
}}

func (f *frame) release() {
	f.Canvas = raster.Canvas{}
	frames.Put(f)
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
	turn := vec.Vec(o.Turn).Plus(t.Seconds(), vec.Vec(o.Spin))
	return euler.FromAngles(turn.X, turn.Y, turn.Z).Then(euler.FromAngles(o.Tilt, 0, 0))
}
