package quad3d

import (
	"image"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/parallel"
)

// A frame is the working space of one Draw of quads. Frames are reused, so that
// drawing allocates nothing.
type frame struct {
	canvas
	facets []facet
	soft   bool
	crew   parallel.Crew
}

var frames = sync.Pool{New: func() any {
	f := new(frame)
	f.crew.NewPainter = f.newPainter
	f.crew.Height = bandHeight
	return f
}}

func (o *Object) drawQuads(c canvas, t time.Duration) image.Rectangle {
	f := frames.Get().(*frame)
	defer frames.Put(f)
	f.canvas, f.facets, f.soft = c, o.project(f.facets[:0], c.stage.Size(), t), o.Soft
	var covered image.Rectangle
	for i := range f.facets {
		covered = covered.Union(f.facets[i].bounds)
	}
	f.cover(covered)
	return f.draw(&f.crew)
}

func (f *frame) newPainter() parallel.Painter {
	r := &raster{canvas: &f.canvas}
	return func(top, bottom int) {
		f.erase(top, bottom)
		top, bottom, r.left, r.right = top+f.area.Min.Y, bottom+f.area.Min.Y, f.area.Min.X, f.area.Max.X
		if !f.soft {
			r.drawBand(f.facets, top, bottom)
			return
		}
		for i := range f.facets {
			if facet := &f.facets[i]; facet.projective && len(facet.levels) > 0 {
				r.drawSoft(facet, top, bottom)
			} else {
				r.drawBand(f.facets[i:i+1], top, bottom)
			}
		}
	}
}
