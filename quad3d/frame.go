package quad3d

import (
	"image"
	"math"
	"runtime"
	"sync"

	"github.com/fxdemo/fxdemo/internal/draw/parallel"
)

// A frame is the working space of one Draw. Frames are reused, so that drawing
// allocates nothing.
type frame struct {
	facets []facet
	dst    *image.RGBA
	stage  image.Rectangle
	area   image.Rectangle // to be drawn, from the stage's corner
	crew   parallel.Crew
}

var frames = sync.Pool{New: func() any {
	f := new(frame)
	f.crew.NewPainter = f.newPainter
	return f
}}

func (f *frame) draw(dst *image.RGBA, stage image.Rectangle) image.Rectangle {
	var covered image.Rectangle
	for i := range f.facets {
		facet := &f.facets[i]
		covered = covered.Union(image.Rect(int(math.Floor(facet.left)), int(math.Floor(facet.top)),
			int(math.Ceil(facet.right)), int(math.Ceil(facet.bottom))))
	}
	covered = covered.Add(stage.Min).Intersect(stage).Intersect(dst.Rect)
	if !covered.Empty() {
		f.dst, f.stage, f.area = dst, stage, covered.Sub(stage.Min)
		f.crew.Draw(covered.Dy(), runtime.GOMAXPROCS(0))
		f.dst = nil
	}
	return covered
}

func (f *frame) newPainter() parallel.Painter {
	r := new(raster)
	return func(top, bottom int) {
		r.dst, r.corner, r.left, r.right = f.dst, f.stage.Min, f.area.Min.X, f.area.Max.X
		r.drawBand(f.facets, top+f.area.Min.Y, bottom+f.area.Min.Y, f.stage.Dx())
		r.dst = nil
	}
}
