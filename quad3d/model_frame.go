package quad3d

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
)

// A modelFrame is the working space of one Draw of a model: its points on the
// screen, and its triangles sorted into the bands of rows that cores take.
type modelFrame struct {
	*Model
	hidden Hidden
	canvas

	shines   [][2]shine // for each normal
	vertices []vertex
	farScale float64 // less than any point's
	lowest   float32 // of their lifts
	toDepth  float32 // what a difference of lifts is multiplied by
	whole    bool    // no point is too near or too far
	bands    [][]entry
	crew     parallel.Crew
}

// An entry is a triangle, and the first row of a band that it reaches.
type entry struct{ triangle, row int32 }

// A vertex is a point on the screen.
type vertex struct {
	x, y float32 // in pixels, and in rows of samples
	lift float32 // its scale less farScale, which is linear across the screen; 0 if it is not drawn
	row  int32   // the stage's first at or below it
}

var modelFrames = sync.Pool{New: func() any {
	f := new(modelFrame)
	f.crew.Height = bandHeight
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
		// Near the vanishing point the eye stops short, or it would end up inside the model.
		eye = max(mad(0.5, math.Abs(f.Size), focal-at.Z), 1.25*math.Abs(f.Size))
		zoom, far = eye*(1-at.Z/focal), min(far, focal)
	}
	zoom *= float64(stage.Y) / stageHeight
	f.farScale = zoom / (eye + math.Abs(f.Size))

	const most = math.MaxInt32
	var left, top, right, bottom, lowest, highest int32 = most, most, -most, -most, most, 0
	f.vertices, f.whole = slices.Grow(f.vertices[:0], len(f.mesh.points))[:len(f.mesh.points)], true
	across, down, away := axes[0].times(f.Size), axes[1].times(f.Size), axes[2].times(f.Size)
	for i, p := range f.mesh.points {
		z := p.dot(away)
		scale := zoom / (eye + z)
		x, y := mad(p.dot(across)+at.X, scale, half(stage.X)), mad(p.dot(down)+at.Y, scale, half(stage.Y))
		// Written so that NaN and infinity fail too.
		lift, within := scale-f.farScale, z+at.Z >= near && z+at.Z <= far && mad(x, x, float64(y*y)) < 1e16
		if drawn := within && scale > 0 && lift > 1e-20 && lift < 1e20; !drawn {
			f.vertices[i], f.whole = vertex{}, false
			continue
		}
		v := &f.vertices[i]
		v.x, v.y, v.lift = float32(x), float32(mad(y, modelSamples, -0.5)), float32(lift)
		v.row = max(0, int32(math.Ceil(float64(v.y))))
		// Whole numbers compare without branches, and positive floats are in the order of their bits.
		column, bits := int32(x), int32(math.Float32bits(v.lift))
		left, right, top, bottom = min(left, column), max(right, column), min(top, v.row), max(bottom, v.row)
		lowest, highest = min(lowest, bits), max(highest, bits)
	}
	if highest == 0 {
		return image.Rectangle{}
	}
	nearest := math.Float32frombits(uint32(highest))
	f.lowest = math.Float32frombits(uint32(lowest))
	f.toDepth = depthRange / max(nearest-f.lowest, nearest*1e-6)
	return image.Rect(int(left), int(top/modelSamples), int(right)+1, int(bottom/modelSamples)+1)
}

// turning is twice a triangle's area on the screen, and negative if its front is seen.
func turning(a, b, c *vertex) float32 {
	return float32((b.x-a.x)*(c.y-a.y)) - float32((b.y-a.y)*(c.x-a.x))
}

func (f *modelFrame) sortIntoBands() {
	const bandRows = modelSamples * bandHeight
	first, rows := modelSamples*int32(f.area.Min.Y), modelSamples*int32(f.area.Dy())
	for int32(len(f.bands))*bandRows < rows {
		f.bands = append(f.bands, nil)
	}
	for i := range f.bands {
		f.bands[i] = f.bands[i][:0]
	}
	insidesHidden := f.hidden == Depth && f.whole && f.Size > 0
	for i := range f.mesh.triangles {
		t := &f.mesh.triangles[i]
		a, b, c := &f.vertices[t.points[0]], &f.vertices[t.points[1]], &f.vertices[t.points[2]]
		if (f.hidden == Back || insidesHidden && t.enclosed) && turning(a, b, c) > 0 {
			continue
		}
		top, bottom := max(0, min(a.row, b.row, c.row)-first), min(rows, max(a.row, b.row, c.row)-first)
		if top >= bottom || !f.whole && min(a.lift, b.lift, c.lift) == 0 {
			continue
		}
		band, row := uint32(top)/bandRows, uint32(top)%bandRows/modelSamples
		for ; band*bandRows < uint32(bottom); band, row = band+1, 0 {
			f.bands[band] = append(f.bands[band], entry{int32(i), int32(row)})
		}
	}
}
