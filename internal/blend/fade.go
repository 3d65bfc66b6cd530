// Package blend is the fade itself: a law turns a schema level and a time into
// an alpha, and one kernel mixes two pictures by it. The program's other loops
// that have assembly twins live beside it.
package blend

import (
	"encoding/binary"
	"image"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/bands"
)

// pixelsPerCore keeps 1080p on one core. One core cannot use all of the memory's
// speed, so a larger frame is done sooner when shared.
const pixelsPerCore = 2_500_000

type levelRange struct{ darkest, brightest uint16 }

// A Fade is a law and a part of a schema, prepared for pictures of that part's
// size. It keeps working space, so only one goroutine may use it at a time.
type Fade struct {
	law    Law
	size   image.Point
	narrow []uint8      // the levels, if the law sees 8 bits of them
	wide   []uint16     // the levels, if 8 bits do not hold them
	levels span         // of the whole schema
	blocks []levelRange // of each block of each row
	starts []int32      // of a row's blocks

	table []uint8 // the alpha of each level, at the moment being drawn
	edge  span    // the levels of the table that lie between 255 and 0

	dst, from, to image.RGBA // during Mix
	changing      span       // the levels that Mix has to draw
	damage        damage
	crew          bands.Crew
}

// NewFade prepares the fade of a part of a schema, in step with the rest of it.
// The part must not be empty. The schema is not kept.
func NewFade(law Law, schema *image.Gray16, part image.Rectangle) *Fade {
	f := &Fade{law: law, size: part.Size(), wide: make([]uint16, 0, part.Dx()*part.Dy())}
	darkest, brightest, fractions := uint16(math.MaxUint16), uint16(0), uint16(0)
	row := make([]uint16, schema.Rect.Dx())
	for y := range schema.Rect.Dy() {
		pix := schema.Pix[y*schema.Stride:][:2*len(row)]
		for x := range row {
			level := binary.BigEndian.Uint16(pix[2*x : 2*x+2])
			row[x], darkest, brightest, fractions = level, min(darkest, level), max(brightest, level), fractions|(level^level>>8)
		}
		if y += schema.Rect.Min.Y; y >= part.Min.Y && y < part.Max.Y {
			f.wide = append(f.wide, row[part.Min.X-schema.Rect.Min.X:][:f.size.X]...)
		}
	}
	_, classic := law.(*Classic)
	fine := uint8(fractions) != 0
	if fine && !classic {
		f.table, f.blocks = make([]uint8, 1<<16), blockRanges(f.wide, f.size.X)
	} else {
		f.narrow = make([]uint8, len(f.wide))
		for i, level := range f.wide {
			f.narrow[i] = uint8(coarse(level))
		}
		f.table, f.blocks = make([]uint8, 1<<8), blockRanges(f.narrow, f.size.X)
		darkest, brightest = coarse(darkest), coarse(brightest)
	}
	if !fine {
		f.wide = nil
	}
	f.levels = span{int(darkest), int(brightest) + 1}
	for start := 0; start < f.size.X; start += blockWidth {
		f.starts = append(f.starts, int32(start))
	}
	f.damage = newDamage(f.size)
	f.crew.NewPainter = f.newMixer
	return f
}

func coarse(level uint16) uint16 { return uint16((uint32(level) + 128) / 257) }

func blockRanges[T uint8 | uint16](levels []T, width int) []levelRange {
	blocks := make([]levelRange, 0, len(levels)/width*((width+blockWidth-1)/blockWidth))
	for row := range slices.Chunk(levels, width) {
		for pixels := range slices.Chunk(row, blockWidth) {
			blocks = append(blocks, levelRange{uint16(slices.Min(pixels)), uint16(slices.Max(pixels))})
		}
	}
	return blocks
}

// Size returns the size of the pictures that f works on.
func (f *Fade) Size() image.Point { return f.size }

// Level returns the schema's level at a pixel of f's part, counted from its corner.
func (f *Fade) Level(x, y int) uint16 {
	if f.wide != nil {
		return f.wide[y*f.size.X+x]
	}
	return 257 * uint16(f.narrow[y*f.size.X+x])
}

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
	f.changing = f.levels
	if was >= 0 {
		before := f.edgeAt(was, total)
		f.changing = span{min(before.first, f.edge.first), max(before.end, f.edge.end)}
	}
	f.dst, f.from, f.to = *dst, *from, *to
	f.crew.Draw(f.size.Y, min(runtime.GOMAXPROCS(0), 1+f.size.X*f.size.Y/pixelsPerCore))
	f.dst.Pix, f.from.Pix, f.to.Pix = nil, nil, nil
	return f.damage.take(dst.Rect.Min)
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

// sortBlocks lists a row's changing blocks by what they show, and marks them as
// damaged. Lists, unlike runs, leave the processor nothing to guess.
func (f *Fade) sortBlocks(y int, lists *[3][]int32) (onlyFrom, onlyTo, both []int32) {
	below := func(level uint16, limit int) int { return int(uint32(int(level)-limit) >> 31) }
	onlyFrom, onlyTo, both = lists[0], lists[1], lists[2]
	blocks, changing, count := f.blocks[y*len(both):][:len(both)], f.changing, 0
	for i, block := range blocks {
		both[count] = int32(i)
		count += below(block.darkest, changing.end) &^ below(block.brightest, changing.first)
	}
	froms, tos, mixed, marks := 0, 0, 0, f.damage.marks(y)
	for _, i := range both[:count] {
		marks[i] = true
		onlyFrom[froms], onlyTo[tos], both[mixed] = i*blockWidth, i*blockWidth, i*blockWidth
		isFrom, isTo := below(blocks[i].brightest, f.edge.first), 1-below(blocks[i].darkest, f.edge.end)
		froms, tos, mixed = froms+isFrom, tos+isTo, mixed+1-isFrom-isTo
	}
	return onlyFrom[:froms], onlyTo[:tos], both[:mixed]
}

// Alpha draws the first picture's alpha into dst, which has f's size.
func (f *Fade) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	f.seek(elapsed, total)
	for y := range f.size.Y {
		f.lookUp(dst.Pix[y*dst.Stride:][:f.size.X], y, f.starts)
	}
}

func (f *Fade) edgeAt(elapsed, total time.Duration) span {
	switch {
	case elapsed >= total:
		return span{f.levels.first, f.levels.first}
	case elapsed <= 0:
		return span{f.levels.end, f.levels.end}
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

func (f *Fade) lookUp(alphas []uint8, y int, starts []int32) {
	if f.narrow != nil {
		lookUp(alphas, f.narrow[y*f.size.X:][:f.size.X], (*[1 << 8]uint8)(f.table), starts)
	} else {
		lookUpWide(alphas, f.wide[y*f.size.X:][:f.size.X], (*[1 << 16]uint8)(f.table), starts)
	}
}
