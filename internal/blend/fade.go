// Package blend is the fade itself: a law turns a schema level and a time into
// an alpha, and one kernel mixes two pictures by it. The program's other loops
// that have assembly twins, Sample, Resolve and SwapRedBlue, live beside it.
package blend

import (
	"image"
	"runtime"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/bands"
)

// pixelsPerCore keeps 1080p on one core. One core cannot use all of the memory's
// speed, so a larger frame is done sooner when shared.
const pixelsPerCore = 2_500_000

type levelRange struct{ darkest, brightest uint16 }

// A Fade is a law and a schema, prepared for pictures of the schema's size.
// It keeps working space, so only one goroutine may use it at a time.
type Fade struct {
	law    Law
	size   image.Point
	narrow []uint8  // the levels, when 8 bits hold them
	wide   []uint16 // the levels otherwise
	levels levelRange
	blocks []levelRange // of each block of each row
	table  []uint8      // the alpha of each level, at the moment being drawn
	starts []int32      // of a row's blocks

	dst, from, to image.RGBA // during Mix
	crew          bands.Crew
}

// NewFade prepares a fade. The schema must not be empty, and is not kept.
func NewFade(law Law, schema *image.Gray16) *Fade {
	size := schema.Rect.Size()
	f := &Fade{law: law, size: size, levels: levelRange{darkest: 0xffff}}
	_, classic := law.(*Classic)
	levels := make([]uint16, 0, size.X*size.Y)
	fractions := uint8(0)
	for y := range size.Y {
		for row := schema.Pix[y*schema.Stride:][:2*size.X]; len(row) >= 2; row = row[2:] {
			levels = append(levels, uint16(row[0])<<8|uint16(row[1]))
			fractions |= row[0] ^ row[1]
		}
	}
	if classic || fractions == 0 {
		f.narrow, f.table = make([]uint8, len(levels)), make([]uint8, 1<<8)
		for i, level := range levels {
			levels[i] = uint16((uint32(level) + 128) / 257)
			f.narrow[i] = uint8(levels[i])
		}
	} else {
		f.wide, f.table = levels, make([]uint8, 1<<16)
	}
	for start := 0; start < size.X; start += blockWidth {
		f.starts = append(f.starts, int32(start))
	}
	f.crew.NewPainter = f.newMixer
	for row := range slices.Chunk(levels, size.X) {
		for pixels := range slices.Chunk(row, blockWidth) {
			block := levelRange{slices.Min(pixels), slices.Max(pixels)}
			f.blocks = append(f.blocks, block)
			f.levels = levelRange{min(f.levels.darkest, block.darkest), max(f.levels.brightest, block.brightest)}
		}
	}
	return f
}

// Size returns the size of the pictures that f works on.
func (f *Fade) Size() image.Point { return f.size }

// Mix draws the fade as it stands after elapsed of total. The three pictures
// have f's size and the same order of channels, and dst may be from or to.
func (f *Fade) Mix(dst, from, to *image.RGBA, elapsed, total time.Duration) {
	f.seek(elapsed, total)
	f.dst, f.from, f.to = *dst, *from, *to
	f.crew.Draw(f.size.Y, min(runtime.GOMAXPROCS(0), 1+f.size.X*f.size.Y/pixelsPerCore))
	f.dst.Pix, f.from.Pix, f.to.Pix = nil, nil, nil
}

func (f *Fade) newMixer() bands.Painter {
	alphas := make([]uint8, f.size.X)
	lists := [3][]int32{slices.Clone(f.starts), slices.Clone(f.starts), slices.Clone(f.starts)}
	return func(top, bottom int) {
		for y := top; y < bottom; y++ {
			row := func(img *image.RGBA) []uint8 { return img.Pix[y*img.Stride:][:4*f.size.X] }
			onlyFrom, onlyTo, both := f.sortBlocks(y, &lists)
			f.lookUp(alphas, y, both)
			mix(row(&f.dst), row(&f.from), row(&f.to), alphas, both)
			copyBlocks(row(&f.dst), row(&f.from), onlyFrom)
			copyBlocks(row(&f.dst), row(&f.to), onlyTo)
		}
		fence()
	}
}

// sortBlocks lists a row's blocks by what they show. Most of a soft wipe is
// plainly one picture. Lists, unlike runs, leave the processor nothing to guess.
func (f *Fade) sortBlocks(y int, lists *[3][]int32) (onlyFrom, onlyTo, both []int32) {
	onlyFrom, onlyTo, both = lists[0], lists[1], lists[2]
	froms, tos, table := 0, 0, f.table
	for i, block := range f.blocks[y*len(both):][:len(both)] {
		start := int32(i * blockWidth)
		onlyFrom[froms], onlyTo[tos], both[i-froms-tos] = start, start, start
		froms += (int(table[block.brightest]) + 1) >> 8 // its least alpha is 255
		tos += (256 - int(table[block.darkest])) >> 8   // its greatest is 0
	}
	return onlyFrom[:froms], onlyTo[:tos], both[:len(both)-froms-tos]
}

// Alpha draws the first picture's alpha into dst, which has f's size.
func (f *Fade) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	f.seek(elapsed, total)
	for y := range f.size.Y {
		f.lookUp(dst.Pix[y*dst.Stride:][:f.size.X], y, f.starts)
	}
}

func (f *Fade) seek(elapsed, total time.Duration) {
	switch {
	case elapsed >= total:
		clear(f.table)
	case elapsed <= 0:
		for level := range f.table {
			f.table[level] = 255
		}
	default:
		f.law.fill(f.table, f.levels, elapsed, total)
	}
}

func (f *Fade) lookUp(alphas []uint8, y int, starts []int32) {
	if f.wide != nil {
		lookUpWide(alphas, f.wide[y*f.size.X:][:f.size.X], (*[1 << 16]uint8)(f.table), starts)
	} else {
		lookUp(alphas, f.narrow[y*f.size.X:][:f.size.X], (*[1 << 8]uint8)(f.table), starts)
	}
}
