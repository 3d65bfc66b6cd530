package quad3d

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/fxdemo/fxdemo/internal/draw/euler"
	"github.com/fxdemo/fxdemo/internal/draw/parallel"
)

// A modelFrame is the working space of one Draw of a model: its points on the
// screen, and its triangles sorted into the bands of rows that cores take.
type modelFrame struct {
	*Model
	hidden Hidden
	canvas

	shines   [][2]shine // for each normal
	vertices []vertex
	largest  float64 // of their scales
	toDepth  float64 // what a difference of scales is multiplied by
	whole    bool    // no point is too near or too far
	bands    [][]int32
	crew     parallel.Crew
}

// A vertex is a point on the screen.
type vertex struct {
	x, y  float64 // in pixels, and in rows of samples
	scale float64 // of the perspective, which is linear across the screen; 0 if it is not drawn
	row   int64   // the first at or below it
}

var modelFrames = sync.Pool{New: func() any {
	f := new(modelFrame)
	f.crew.NewPainter = func() parallel.Painter { return (&modelRaster{modelFrame: f}).drawBand }
	return f
}}

func (o *Object) drawModel(c canvas, rotation euler.Rotation) image.Rectangle {
	f := modelFrames.Get().(*modelFrame)
	defer modelFrames.Put(f)
	f.Model, f.hidden, f.canvas = o.Model, o.Hidden, c
	var axes [3]Vec // the stage's, in the model's own space
	for i, row := range rotation {
		axes[i] = Vec{row[0], row[1], row[2]}
	}
	back := func(v Vec) Vec { return axes[0].times(v.X).plus(v.Y, axes[1]).plus(v.Z, axes[2]) }
	if f.cover(f.project(o, c.stage.Size(), axes)); !f.area.Empty() {
		f.sortIntoBands()
		f.light(lamp{back(toViewer), back(toKey), back(toGleam)})
	}
	covered := f.draw(&f.crew)
	f.Model = nil
	return covered
}

func (f *modelFrame) light(l lamp) {
	f.shines = slices.Grow(f.shines[:0], len(f.mesh.normals))[:len(f.mesh.normals)]
	for i := range f.shines {
		l.shines(&f.shines[i], &f.mesh.normals[i])
	}
}

// project places the points, and returns the part of the stage that they span.
func (f *modelFrame) project(o *Object, stage image.Point, axes [3]Vec) image.Rectangle {
	focal, near, far := o.limits()
	// A point's scale is zoom / (eye + its z from the model's origin).
	at, eye, zoom := o.Position, focal+o.Position.Z, focal
	if !o.TruePerspective {
		eye = mad(0.5, math.Abs(f.Size), focal-at.Z)
		zoom, far = eye*(1-at.Z/focal), min(far, focal)
	}
	zoom *= float64(stage.Y) / stageHeight

	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	smallest, largest := math.Inf(1), 0.0
	f.vertices, f.whole = slices.Grow(f.vertices[:0], len(f.mesh.points))[:len(f.mesh.points)], true
	across, down, away := axes[0].times(f.Size), axes[1].times(f.Size), axes[2].times(f.Size)
	for i, p := range f.mesh.points {
		z := p.dot(away)
		scale := zoom / (eye + z)
		x, y := mad(p.dot(across)+at.X, scale, half(stage.X)), mad(p.dot(down)+at.Y, scale, half(stage.Y))
		// Written so that NaN and infinity fail too.
		if drawn := z+at.Z >= near && z+at.Z <= far && scale > 0 && math.Abs(x)+math.Abs(y) < 1e8; !drawn {
			f.vertices[i], f.whole = vertex{}, false
			continue
		}
		rows := mad(y, modelSamples, -0.5)
		f.vertices[i] = vertex{x, rows, scale, int64(math.Ceil(rows))}
		left, right = widen(left, right, x)
		top, bottom = widen(top, bottom, y)
		smallest, largest = widen(smallest, largest, scale)
	}
	if largest == 0 {
		return image.Rectangle{}
	}
	f.largest, f.toDepth = largest, depthRange/max(largest-smallest, largest*1e-6)
	return spanning(left, top, right, bottom)
}

// widen is min and max for numbers that are never NaN, at a fraction of their cost.
func widen(low, high, v float64) (float64, float64) {
	if v < low {
		low = v
	}
	if v > high {
		high = v
	}
	return low, high
}

// turning is twice a triangle's area on the screen, and negative if its front is seen.
func turning(a, b, c *vertex) float64 { return cross(b.x-a.x, b.y-a.y, c.x-a.x, c.y-a.y) }

func (f *modelFrame) sortIntoBands() {
	const bandRows = modelSamples * parallel.Height
	first, rows := modelSamples*int64(f.area.Min.Y), modelSamples*int64(f.area.Dy())
	for int64(len(f.bands))*bandRows < rows {
		f.bands = append(f.bands, nil)
	}
	for i := range f.bands {
		f.bands[i] = f.bands[i][:0]
	}
	insidesHidden := f.hidden == Depth && f.whole && f.Size > 0
	for i := range f.mesh.triangles {
		t := &f.mesh.triangles[i]
		a, b, c := &f.vertices[t.points[0]], &f.vertices[t.points[1]], &f.vertices[t.points[2]]
		top, bottom := max(0, min(a.row, b.row, c.row)-first), min(rows, max(a.row, b.row, c.row)-first)
		if top >= bottom || !f.whole && min(a.scale, b.scale, c.scale) == 0 {
			continue
		}
		if (f.hidden == Back || insidesHidden && t.enclosed) && turning(a, b, c) > 0 {
			continue
		}
		for band := top / bandRows; band*bandRows < bottom; band++ {
			f.bands[band] = append(f.bands[band], int32(i))
		}
	}
}
