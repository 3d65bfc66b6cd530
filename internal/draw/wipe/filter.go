package wipe

import (
	"bytes"
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// A Filter changes both pictures where the edge is passing, before they are mixed. It
// has no effect on a pixel whose alpha is 0 or 255, so a fade still draws only the
// blocks that its edge crosses.
type Filter interface {
	// Prepare comes first in each frame. Unless changed is set, the pictures are as they
	// were at the last call.
	Prepare(from, to *image.RGBA, changed bool, table Table)
	// Apply paints a strip of both pictures, filtered. Several cores may call it at once.
	Apply(from, to *image.RGBA, s *Strip)
	// Opacity returns, for each alpha, how far what Apply paints covers the plain
	// picture. Nil is wholly.
	Opacity() *[256]uint8
}

// A Strip is one row of blocks, some of which a Filter is to paint. It may paint the
// others too. Each core has its own.
type Strip struct {
	From, To kernel.Lines // with room for whole blocks
	Top      int          // the row of the picture that they start at
	Starts   []int32      // of each block: its byte in a row, and its place in Alphas
	Alphas   []uint8
	Samplers [2]kernel.Sampler // for the filter's own use

	opacities   []uint8
	translucent []int32 // the blocks in which the plain pictures show
}

func newStrip(alphas []uint8) *Strip {
	lines := func() kernel.Lines { return kernel.Lines{Pix: make([]uint8, 4*len(alphas)), Stride: len(alphas)} }
	return &Strip{
		From: lines(), To: lines(), Alphas: alphas,
		opacities: slices.Clone(alphas), translucent: make([]int32, len(alphas)/kernel.BlockSize),
	}
}

// Runs yields the columns, from left up to right, of each run of blocks that are to be painted.
func (s *Strip) Runs(yield func(left, right int) bool) {
	for starts := s.Starts; len(starts) > 0; {
		left, blocks := int(starts[0])/4, 1
		for blocks < len(starts) && starts[blocks] == starts[blocks-1]+kernel.BlockSize {
			blocks++
		}
		if !yield(left, left+blocks*kernel.BlockWidth) {
			return
		}
		starts = starts[blocks:]
	}
}

// SetFilter puts a filter on the edge. Call it before the first Mix, whose dst
// must then be neither picture.
func (f *Fade) SetFilter(filter Filter) { f.filter, f.prepared = filter, timing.Never }

// prepareFilter gets the filter ready for a frame, unless that is one picture alone.
func (f *Fade) prepareFilter(was, elapsed, total time.Duration) {
	changed := was < 0 || was != f.prepared
	f.prepared = timing.Never
	if elapsed > 0 && elapsed < total {
		f.filter.Prepare(&f.from, &f.to, changed, f.table)
		f.prepared = elapsed
	}
}

var opaque = [kernel.BlockSize]uint8(bytes.Repeat([]uint8{255}, kernel.BlockSize))

// applyFilter returns the listed blocks of two strips, filtered, in the memory of s.
func (f *Fade) applyFilter(s *Strip, from, to *kernel.Strip, top int, starts []int32) (a, b kernel.Strip) {
	s.Top, s.Starts = top, starts
	f.filter.Apply(&f.from, &f.to, s)
	a = kernel.Strip{Pix: s.From.Pix, Stride: s.From.Stride, Bytes: from.Bytes, Rows: from.Rows}
	b = kernel.Strip{Pix: s.To.Pix, Stride: s.To.Stride, Bytes: to.Bytes, Rows: to.Rows}
	if opacity := f.filter.Opacity(); opacity != nil {
		kernel.LookUp(s.opacities, s.Alphas, opacity, starts)
		s.translucent = s.translucent[:0]
		for _, start := range starts {
			if [kernel.BlockSize]uint8(s.opacities[start:]) != opaque {
				s.translucent = append(s.translucent, start)
			}
		}
		kernel.MixBlocks(&a, &a, from, s.opacities, s.translucent, false)
		kernel.MixBlocks(&b, &b, to, s.opacities, s.translucent, false)
	}
	return a, b
}
