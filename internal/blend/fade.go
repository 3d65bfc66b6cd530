// Package blend is the fade itself: a law turns a schema level and a time into
// an alpha, and one kernel mixes two pictures by it. The program's other two
// loops that have assembly twins, Sample and SwapRedBlue, live beside it.
package blend

import (
	"image"
	"slices"
	"time"
)

// blockWidth is how many pixels of a row are skipped or mixed together.
const blockWidth = 64

type levelRange struct{ darkest, brightest uint16 }

// A Fade is a law and a schema, prepared for pictures of the schema's size.
// It keeps working space, so only one goroutine may use it at a time.
type Fade struct {
	law    Law
	size   image.Point
	narrow []uint8  // the levels, when 8 bits hold them
	wide   []uint16 // the levels otherwise
	levels levelRange
	blocks []levelRange
	table  []uint8 // the alpha of each level, at the moment being drawn
	alphas []uint8 // the alphas of the run being mixed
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
	perRow := len(f.blocks) / f.size.Y
	for y := range f.size.Y {
		dstRow, fromRow, toRow := dst.Pix[y*dst.Stride:], from.Pix[y*from.Stride:], to.Pix[y*to.Stride:]
		blocks := f.blocks[y*perRow:][:perRow]
		for first, end := 0, 0; first < perRow; first = end {
			shows := f.shows(blocks[first])
			for end = first + 1; end < perRow && f.shows(blocks[end]) == shows; {
				end++
			}
			left, right := first*blockWidth, min(end*blockWidth, f.size.X)
			run := dstRow[4*left : 4*right]
			switch shows {
			case onlyFrom:
				copy(run, fromRow[4*left:])
			case onlyTo:
				copy(run, toRow[4*left:])
			case both:
				alphas := f.alphas[:right-left]
				f.lookUp(alphas, y*f.size.X+left)
				mix(run, fromRow[4*left:4*right], toRow[4*left:4*right], alphas)
			}
		}
	}
}

// Alpha draws the first picture's alpha into dst, which has f's size.
func (f *Fade) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	f.seek(elapsed, total)
	for y := range f.size.Y {
		f.lookUp(dst.Pix[y*dst.Stride:][:f.size.X], y*f.size.X)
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

type showing uint8

const (
	both showing = iota
	onlyFrom
	onlyTo
)

func (f *Fade) shows(block levelRange) showing {
	switch {
	case f.table[block.darkest] == 0:
		return onlyTo
	case f.table[block.brightest] == 255:
		return onlyFrom
	}
	return both
}

func (f *Fade) lookUp(alphas []uint8, firstPixel int) {
	if f.wide != nil {
		lookUpWide(alphas, f.wide[firstPixel:][:len(alphas)], (*[1 << 16]uint8)(f.table))
	} else {
		lookUp(alphas, f.narrow[firstPixel:][:len(alphas)], (*[1 << 8]uint8)(f.table))
	}
}
