package quad3d

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"
)

// bandHeight is how many rows a core takes at a time.
const bandHeight = 16

// A frame shares one Draw among the cores. Frames are reused, so that drawing
// allocates nothing.
type frame struct {
	facets   []facet
	dst      *image.RGBA
	nextRow  atomic.Int64
	workers  []func()
	finished sync.WaitGroup
}

var frames = sync.Pool{New: func() any { return new(frame) }}

func (f *frame) draw(dst *image.RGBA) {
	cores := runtime.GOMAXPROCS(0)
	for len(f.workers) < cores {
		r := new(raster)
		f.workers = append(f.workers, func() { f.drawBands(r) })
	}
	f.dst = dst
	f.nextRow.Store(0)
	f.finished.Add(cores)
	for _, worker := range f.workers[1:cores] {
		go worker()
	}
	f.workers[0]()
	f.finished.Wait()
	f.dst = nil
}

func (f *frame) drawBands(r *raster) {
	defer f.finished.Done()
	size := f.dst.Rect.Size()
	for {
		top := int(f.nextRow.Add(bandHeight)) - bandHeight
		if top >= size.Y || size.X <= 0 {
			return
		}
		for y := top; y < min(top+bandHeight, size.Y); y++ {
			r.drawRow(f.dst.Pix[y*f.dst.Stride:][:4*size.X], y, f.facets)
		}
	}
}
