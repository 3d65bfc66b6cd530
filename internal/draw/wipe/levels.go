package wipe

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// groupSize is how many blocks across are passed over by one test.
const groupSize = 8

type levelRange struct{ darkest, brightest uint16 }

func (r levelRange) with(other levelRange) levelRange {
	return levelRange{min(r.darkest, other.darkest), max(r.brightest, other.brightest)}
}

// meets returns 1 if r reaches into an interval, and 0 if not, without a branch.
func (r levelRange) meets(s interval) int {
	return below(r.darkest, s.end) &^ below(r.brightest, s.first)
}

func below(level uint16, limit int) int { return int(uint32(int(level)-limit) >> 31) }

// A grid is a part of a schema, cut into blocks. Those at the right and the
// bottom are filled out with copies of their last levels.
type grid struct {
	size     image.Point
	columns  int          // of blocks
	levels8  []uint8      // the levels, if the law sees 8 bits of them
	levels16 []uint16     // the levels, if 8 bits do not hold them
	blocks   []levelRange // as the law sees them
	groups   []levelRange
	levels   interval // of the whole schema
}

func newGrid(schema *image.Gray16, part image.Rectangle, eightBits bool) grid {
	g := grid{size: part.Size(), columns: divideUp(part.Dx(), kernel.BlockWidth)}
	g.levels16 = make([]uint16, g.columns*divideUp(g.size.Y, kernel.BlockHeight)*kernel.BlockSize)
	for y := range len(g.levels16) / (g.columns * kernel.BlockWidth) {
		row := schema.Pix[schema.PixOffset(part.Min.X, min(part.Min.Y+y, part.Max.Y-1)):][:2*g.size.X]
		for x := 0; x < g.size.X; x += kernel.BlockWidth {
			line := (*[kernel.BlockWidth]uint16)(g.levels16[g.index(x, y):])
			for i := range line {
				line[i] = binary.BigEndian.Uint16(row[min(2*(x+i), len(row)-2):])
			}
		}
	}
	whole, fine := rangeOf(schema)
	seen := func(r levelRange) levelRange { return r }
	if eightBits || !fine {
		seen = func(r levelRange) levelRange { return levelRange{to8Bits(r.darkest), to8Bits(r.brightest)} }
		g.levels8 = make([]uint8, len(g.levels16))
		for i, level := range g.levels16 {
			g.levels8[i] = uint8(to8Bits(level))
		}
	}
	g.levels = interval{int(seen(whole).darkest), int(seen(whole).brightest) + 1}
	g.blocks = make([]levelRange, 0, len(g.levels16)/kernel.BlockSize)
	for block := range slices.Chunk(g.levels16, kernel.BlockSize) {
		g.blocks = append(g.blocks, seen(levelRange{slices.Min(block), slices.Max(block)}))
	}
	for row := range slices.Chunk(g.blocks, g.columns) {
		for blocks := range slices.Chunk(row, groupSize) {
			group := blocks[0]
			for _, block := range blocks {
				group = group.with(block)
			}
			g.groups = append(g.groups, group)
		}
	}
	if !fine {
		g.levels16 = nil
	}
	return g
}

// rangeOf returns a schema's range, and whether it has levels that need 16 bits.
func rangeOf(schema *image.Gray16) (whole levelRange, fine bool) {
	whole.darkest = math.MaxUint16
	fractions := uint8(0)
	for y := range schema.Rect.Dy() {
		for row := schema.Pix[y*schema.Stride:][:2*schema.Rect.Dx()]; len(row) >= 2; row = row[2:] {
			level := binary.BigEndian.Uint16(row)
			whole, fractions = whole.with(levelRange{level, level}), fractions|(row[0]^row[1])
		}
	}
	return whole, fractions != 0
}

func to8Bits(level uint16) uint16 { return uint16((uint32(level) + 128) / 257) }

func (g *grid) index(x, y int) int {
	block := y/kernel.BlockHeight*g.columns + x/kernel.BlockWidth
	return block*kernel.BlockSize + y%kernel.BlockHeight*kernel.BlockWidth + x%kernel.BlockWidth
}

// Size returns the size of the part, and so of the pictures that it steers.
func (g *grid) Size() image.Point { return g.size }

// Level returns the schema's level at a pixel, counted from the part's corner.
func (g *grid) Level(x, y int) uint16 {
	if g.levels16 != nil {
		return g.levels16[g.index(x, y)]
	}
	return 257 * uint16(g.levels8[g.index(x, y)])
}

// find lists the starts of the blocks of a strip that reach into an interval.
func (g *grid) find(list []int32, top int, levels interval) []int32 {
	blocks, across, count := g.blocks[top/kernel.BlockHeight*g.columns:][:g.columns], divideUp(g.columns, groupSize), 0
	for i, group := range g.groups[top/kernel.BlockHeight*across:][:across] {
		if group.meets(levels) == 0 {
			continue
		}
		start := int32(i * groupSize * kernel.BlockSize)
		for _, block := range blocks[i*groupSize : min(len(blocks), (i+1)*groupSize)] {
			list[count], start = start, start+kernel.BlockSize
			count += block.meets(levels)
		}
	}
	return list[:count]
}

// lookUp gives the listed blocks of a strip their alphas.
func (g *grid) lookUp(alphas []uint8, t Table, top int, starts []int32) {
	if first := g.index(0, top); g.levels8 != nil {
		kernel.LookUp(alphas, g.levels8[first:][:len(alphas)], (*[1 << 8]uint8)(t), starts)
	} else {
		kernel.LookUp16(alphas, g.levels16[first:][:len(alphas)], (*[1 << 16]uint8)(t), starts)
	}
}
