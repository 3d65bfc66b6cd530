// Package blend is the fade itself: a law turns a schema level and a time into
// an alpha, and one kernel mixes two pictures by it. The program's other two
// loops that have assembly twins, Sample and SwapRedBlue, live beside it.
package blend

import (
	"image"
	"slices"
	"time"
)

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
	alphas []uint8      // of the row being drawn
	starts [3][]int32   // of its blocks that show from, to, and both
}

// NewFade prepares a fade. The schema must not be empty, and is not kept.
func NewFade(law Law, schema *image.Gray16) *Fade {
	size := schema.Rect.Size()
	f := &Fade{law: law, size: size, alphas: make([]uint8, size.X), levels: levelRange{darkest: 0xffff}}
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
	for i := range f.starts {
		f.starts[i] = make([]int32, (size.X+blockWidth-1)/blockWidth)
	}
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
	for y := range f.size.Y {
		row := func(img *image.RGBA) []uint8 { return img.Pix[y*img.Stride:][:4*f.size.X] }
		onlyFrom, onlyTo, both := f.sortBlocks(y)
		f.lookUp(f.alphas, y, both)
		mix(row(dst), row(from), row(to), f.alphas, both)
		copyBlocks(row(dst), row(from), onlyFrom)
		copyBlocks(row(dst), row(to), onlyTo)
	}
	fence()
}

// sortBlocks lists a row's blocks by what they show. Most of a soft wipe is
// plainly one picture. Lists, unlike runs, leave the processor nothing to guess.
func (f *Fade) sortBlocks(y int) (onlyFrom, onlyTo, both []int32) {
	onlyFrom, onlyTo, both = f.starts[0], f.starts[1], f.starts[2]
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
	all := f.starts[0]
	for i := range all {
		all[i] = int32(i * blockWidth)
	}
	for y := range f.size.Y {
		f.lookUp(dst.Pix[y*dst.Stride:][:f.size.X], y, all)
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
