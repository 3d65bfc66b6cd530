package texture

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// holes is a summed-area table of the blocks of a picture that are not opaque. Many pictures are clear only
// between the parts that a model uses, and seeing through a face takes several times as long.
type holes struct {
	size image.Point // of the picture
	sums [][]int32   // of the blocks above and to the left; nil if there are none
}

const blockSide = 4

func findHoles(img *image.RGBA) (h holes) {
	if h.size = img.Rect.Size(); img.Opaque() {
		return h
	}
	blocks := h.size.Add(image.Pt(blockSide-1, blockSide-1)).Div(blockSide)
	h.sums = append(h.sums, make([]int32, blocks.X+1))
	for y := range blocks.Y {
		above, row := h.sums[y], make([]int32, blocks.X+1)
		for x := range blocks.X {
			row[x+1] = row[x] + above[x+1] - above[x]
			block := image.Rect(0, 0, blockSide, blockSide).Add(image.Pt(x, y).Mul(blockSide).Add(img.Rect.Min))
			if !img.SubImage(block).(*image.RGBA).Opaque() {
				row[x+1]++
			}
		}
		h.sums = append(h.sums, row)
	}
	return h
}

// SeeThrough reports whether some of the picture is not opaque.
func (t *Texture) SeeThrough() bool { return t != nil && t.holes.sums != nil }

// SeeThroughWithin is SeeThrough for a part of the picture, and a texel all round it.
func (t *Texture) SeeThroughWithin(left, top, right, bottom float64) bool {
	if !t.SeeThrough() {
		return false
	}
	blocks := func(from, to float64, size int) (first, end int) {
		if whole := math.Floor(from); to-whole <= 1 {
			from, to = from-whole, to-whole
		} else { // it repeats
			from, to = 0, 1
		}
		block := func(at, margin float64) int {
			return int(vec.Clamp(vec.Mad(at, float64(size), margin), 0, float64(size-1))) / blockSide
		}
		return block(from, -1), block(to, 1) + 1
	}
	x0, x1 := blocks(left, right, t.holes.size.X)
	y0, y1 := blocks(top, bottom, t.holes.size.Y)
	upper, lower := t.holes.sums[y0], t.holes.sums[y1]
	return lower[x1]-lower[x0] > upper[x1]-upper[x0]
}
