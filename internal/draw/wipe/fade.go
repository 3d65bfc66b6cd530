// Package wipe is the article's fade. A law turns each level of a schema and a time into
// an alpha, and two pictures are mixed by those alphas. A frame draws only the blocks
// that the edge has crossed since the last.
package wipe

import (
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// pixelsPerCore keeps 1080p on one core. One core cannot use all of the memory's
// speed, so a larger frame is done sooner when shared.
const pixelsPerCore = 2_500_000

// filteredPerCore is less, since a filter has more to work out than to move.
const filteredPerCore = 500_000

// A Fade is a law and a part of a schema, prepared for pictures of that part's
// size. It keeps working space, so only one goroutine may use it at a time.
type Fade struct {
	grid
	law    Law
	band   *band
	filter Filter

	prepared time.Duration // the moment that the filter is ready for, or timing.Never

	table  Table    // at the moment being drawn
	edge   interval // the levels of the table that lie between 255 and 0
	starts []int32  // of all of a strip's blocks
	alphas []uint8  // of a strip, during Alpha

	dst, from, to image.RGBA // during Mix
	changing      interval   // the levels that Mix has to draw
	afresh        bool
	damage        damage
	crew          parallel.Crew
}

// New prepares the fade of a part of a schema, in step with the rest of it.
// The part must not be empty. The schema is not kept.
func New(law Law, schema *image.Gray16, part image.Rectangle) *Fade {
	_, classic := law.(*Classic)
	f := &Fade{grid: newGrid(schema, part, classic), law: law, damage: newDamage(part.Size())}
	if f.levels8 != nil {
		f.table = make(Table, 1<<8)
	} else {
		f.table = make(Table, 1<<16)
	}
	for column := range f.columns {
		f.starts = append(f.starts, int32(column*kernel.BlockSize))
	}
	f.alphas, f.crew.NewPainter = make([]uint8, f.columns*kernel.BlockSize), f.newMixer
	return f
}

// Glow makes the edge burn in a colour, which has the pictures' order of channels.
// Call it before the first Mix.
func (f *Fade) Glow(c color.RGBA) { f.band = newGlow(c) }

// Through makes each pixel pass through a colour, in place of a glow.
func (f *Fade) Through(c color.RGBA) { f.band = newDip(c) }

// Until returns a moment before which the fade stays as it is at elapsed.
func (f *Fade) Until(elapsed, total time.Duration) time.Duration {
	switch {
	case elapsed >= total:
		return math.MaxInt64
	case elapsed < 0:
		return min(0, total)
	}
	return f.law.until(elapsed, total)
}

// Mix draws the fade as it stands after elapsed of total, over the moment was, or
// over anything if was is negative; then dst may also be from or to. The three
// pictures have f's size and the same order of channels. It returns the parts of
// dst that it changed, in a slice that the next call reuses.
func (f *Fade) Mix(dst, from, to *image.RGBA, was, elapsed, total time.Duration) []image.Rectangle {
	if was >= 0 && (was == elapsed || max(was, elapsed) < f.Until(min(was, elapsed), total)) {
		return nil
	}
	f.seek(elapsed, total)
	f.changing, f.afresh = f.levels, was < 0
	if !f.afresh {
		before := f.edgeAt(was, total)
		f.changing = interval{min(before.first, f.edge.first), max(before.end, f.edge.end)}
	}
	f.dst, f.from, f.to = *dst, *from, *to
	cores := parallel.Cores(f.size, pixelsPerCore)
	if f.filter != nil {
		f.prepareFilter(was, elapsed, total)
		cores = parallel.Cores(f.size, filteredPerCore)
	}
	f.crew.Draw(f.size.Y, cores)
	f.dst.Pix, f.from.Pix, f.to.Pix = nil, nil, nil
	return f.damage.take(dst.Rect.Min)
}

func (f *Fade) newMixer() parallel.Painter {
	alphas := slices.Clone(f.alphas)
	lists := [3][]int32{slices.Clone(f.starts), slices.Clone(f.starts), slices.Clone(f.starts)}
	var tinted kernel.Strip
	var weights []uint8
	if f.band != nil {
		tinted = kernel.Strip{Pix: make([]uint8, 4*len(alphas)), Stride: len(alphas), Bytes: 4 * f.size.X}
		weights = slices.Clone(alphas)
	}
	var filtered *Strip
	if f.filter != nil {
		filtered = newStrip(alphas)
	}
	return func(top, bottom int) {
		for ; top < bottom; top += kernel.BlockHeight {
			dst, from, to := stripOf(&f.dst, f.size, top), stripOf(&f.from, f.size, top), stripOf(&f.to, f.size, top)
			onlyFrom, onlyTo, both := f.sortBlocks(top, &lists)
			kernel.CopyBlocks(&dst, &from, onlyFrom, f.afresh)
			kernel.CopyBlocks(&dst, &to, onlyTo, f.afresh)
			f.lookUp(alphas, f.table, top, both)
			if filtered != nil && f.prepared != timing.Never && len(both) > 0 {
				from, to = f.applyFilter(filtered, &from, &to, top, both)
			}
			if f.band != nil {
				f.band.mix(&dst, &from, &to, &tinted, alphas, weights, both, f.afresh)
			} else {
				kernel.MixBlocks(&dst, &from, &to, alphas, both, f.afresh)
			}
		}
		kernel.Fence()
	}
}

func stripOf(img *image.RGBA, size image.Point, top int) kernel.Strip {
	rows := min(kernel.BlockHeight, size.Y-top)
	pix := img.Pix[top*img.Stride:][:(rows-1)*img.Stride+4*size.X]
	return kernel.Strip{Pix: pix, Stride: img.Stride, Bytes: 4 * size.X, Rows: rows}
}

// sortBlocks lists a strip's changing blocks by what they show, and marks them as
// damaged. Lists, unlike runs, leave the processor nothing to guess.
func (f *Fade) sortBlocks(top int, lists *[3][]int32) (onlyFrom, onlyTo, both []int32) {
	changing, marks, edge := f.find(lists[2], top, f.changing), f.damage.marks(top), f.edge
	for _, start := range changing {
		marks[uint32(start)/(4*markWidth)] = true
	}
	if f.filter == nil && 4*(f.changing.end-f.changing.first) < 5*(edge.end-edge.first) {
		return nil, nil, changing // so few show one picture that mixing them is quicker than finding them
	}
	onlyFrom, onlyTo, both = lists[0], lists[1], lists[2]
	blocks, froms, tos, mixed := f.blocks[top/kernel.BlockHeight*f.columns:], 0, 0, 0
	for _, start := range changing {
		onlyFrom[froms], onlyTo[tos], both[mixed] = start, start, start
		block := blocks[uint32(start)/kernel.BlockSize]
		isFrom, isTo := below(block.brightest, edge.first), 1-below(block.darkest, edge.end)
		froms, tos, mixed = froms+isFrom, tos+isTo, mixed+1-isFrom-isTo
	}
	return onlyFrom[:froms], onlyTo[:tos], both[:mixed]
}

// Alpha draws the first picture's alpha into dst, which has f's size.
func (f *Fade) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	f.seek(elapsed, total)
	for y := range f.size.Y {
		if y%kernel.BlockHeight == 0 {
			f.lookUp(f.alphas, f.table, y, f.starts)
		}
		row := dst.Pix[y*dst.Stride:][:f.size.X]
		for x := 0; x < len(row); x += kernel.BlockWidth {
			copy(row[x:], f.alphas[f.index(x, y%kernel.BlockHeight):][:kernel.BlockWidth])
		}
	}
}

func (f *Fade) edgeAt(elapsed, total time.Duration) interval {
	switch {
	case elapsed >= total:
		return interval{f.levels.first, f.levels.first}
	case elapsed <= 0:
		return interval{f.levels.end, f.levels.end}
	}
	return f.law.edge(f.levels, elapsed, total)
}

// seek brings the table to a moment, touching only the levels that the edge has
// crossed since the last.
func (f *Fade) seek(elapsed, total time.Duration) {
	before := f.edge
	f.edge = f.edgeAt(elapsed, total)
	for level := before.first; level < f.edge.first; level++ {
		f.table[level] = 255
	}
	clear(f.table[f.edge.end:max(before.end, f.edge.end)])
	if elapsed > 0 && elapsed < total {
		f.law.fill(f.table, f.levels, elapsed, total)
	}
}
