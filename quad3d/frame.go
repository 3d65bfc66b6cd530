package quad3d

import (
	"image"
	"runtime"
	"sync"

	"github.com/fxdemo/fxdemo/internal/bands"
)

// A frame is the working space of one Draw. Frames are reused, so that drawing
// allocates nothing.
type frame struct {
	facets []facet
	dst    *image.RGBA
	crew   bands.Crew
}

var frames = sync.Pool{New: func() any {
	f := new(frame)
	f.crew.NewPainter = f.newPainter
	return f
}}

func (f *frame) draw(dst *image.RGBA) {
	if !dst.Rect.Empty() {
		f.dst = dst
		f.crew.Draw(dst.Rect.Dy(), runtime.GOMAXPROCS(0))
		f.dst = nil
	}
}

func (f *frame) newPainter() bands.Painter {
	r := new(raster)
	return func(top, bottom int) {
		for y := top; y < bottom; y++ {
			r.drawRow(f.dst.Pix[y*f.dst.Stride:][:4*f.dst.Rect.Dx()], y, f.facets)
		}
	}
}
