package kernel

import (
	"bytes"
	"image"
	"slices"
	"time"
)

// A Lens changes how both pictures look where the edge is passing, before they are
// mixed. It has no effect on a pixel whose alpha is 0 or 255, so a fade still draws
// only the blocks that its edge crosses.
type Lens interface {
	// Focus comes first in each frame. Unless moved is set, the pictures are as they
	// were at the last call.
	Focus(from, to *image.RGBA, moved bool, alphas Alphas)
	// Show paints a strip as it is seen through the lens. Several cores may call it at once.
	Show(from, to *image.RGBA, s *Strip)
	// Opacity returns, for each alpha, how far what Show paints covers the plain
	// picture. Nil is wholly.
	Opacity() *[256]uint8
}

// Alphas gives the first picture's alpha at each of some levels of the schema, at
// the moment being drawn.
type Alphas interface {
	LookUp(alphas []uint8, levels []uint16)
}

// A Strip is one row of blocks, some of which a Lens is to paint. It may paint the others too.
type Strip struct {
	From, To Lines   // with room for whole blocks
	Top      int     // the row of the picture that they start at
	Starts   []int32 // of each block: its byte in a row, and its place in Alphas
	Alphas   []uint8
}

// LookThrough puts a lens on the edge. Call it before the first Mix, whose dst
// must then be neither picture.
func (f *Fade) LookThrough(lens Lens) { f.lens, f.focused = lens, unfocused }

const unfocused = -1

// focus gets the lens ready for a frame, unless that is one picture alone.
func (f *Fade) focus(was, elapsed, total time.Duration) {
	moved := was < 0 || was != f.focused
	f.focused = unfocused
	if elapsed > 0 && elapsed < total {
		f.lens.Focus(&f.from, &f.to, moved, &f.table)
		f.focused = elapsed
	}
}

// LookUp implements [Alphas].
func (t *table) LookUp(alphas []uint8, levels []uint16) {
	alphas, table := alphas[:len(levels)], t.alphas
	if len(table) == 1<<8 {
		for i, level := range levels {
			alphas[i] = table[coarse(level)]
		}
		return
	}
	for i, level := range levels {
		alphas[i] = table[level]
	}
}

// A viewer is one core's working space for a lens.
type viewer struct {
	Strip
	weights []uint8
	sheer   []int32 // the blocks in which the plain pictures show
}

var opaque = [BlockSize]uint8(bytes.Repeat([]uint8{255}, BlockSize))

func newViewer(alphas []uint8) *viewer {
	lines := func() Lines { return Lines{make([]uint8, 4*len(alphas)), len(alphas)} }
	return &viewer{
		Strip:   Strip{From: lines(), To: lines(), Alphas: alphas},
		weights: slices.Clone(alphas), sheer: make([]int32, len(alphas)/BlockSize),
	}
}

// see returns the listed blocks of two strips as f's lens shows them.
func (v *viewer) see(f *Fade, from, to *strip, top int, starts []int32) (seenFrom, seenTo strip) {
	v.Top, v.Starts = top, starts
	f.lens.Show(&f.from, &f.to, &v.Strip)
	seenFrom = strip{v.From.Pix, v.From.Stride, from.bytes, from.rows}
	seenTo = strip{v.To.Pix, v.To.Stride, to.bytes, to.rows}
	if opacity := f.lens.Opacity(); opacity != nil {
		lookUp(v.weights, v.Alphas, opacity, starts)
		v.sheer = v.sheer[:0]
		for _, start := range starts {
			if [BlockSize]uint8(v.weights[start:]) != opaque {
				v.sheer = append(v.sheer, start)
			}
		}
		mix(&seenFrom, &seenFrom, from, v.weights, v.sheer, false)
		mix(&seenTo, &seenTo, to, v.weights, v.sheer, false)
	}
	return seenFrom, seenTo
}
