package resample

import (
	"image"
	"iter"
)

// Bilinear stretches a grid of numbers of up to 30 bits to another size. It yields each
// row of the result, in a slice that it reuses.
func Bilinear(from, to image.Point, at func(x, y int) int64) iter.Seq2[int, []int64] {
	return func(yield func(int, []int64) bool) {
		columns, between, row := lerps(from.X, to.X), make([]int64, from.X), make([]int64, to.X)
		for y, down := range lerps(from.Y, to.Y) {
			for x := range between {
				between[x] = down.mix(at(x, down.first), at(x, down.second))
			}
			for x, across := range columns {
				row[x] = (across.mix(between[across.first], between[across.second]) + 1<<31) >> 32
			}
			if !yield(y, row) {
				return
			}
		}
	}
}

// A lerp is a place between two cells. Its weight, out of 65536, is the second's.
type lerp struct {
	first, second int
	weight        int64
}

func (l lerp) mix(first, second int64) int64 { return first<<16 + (second-first)*l.weight }

func lerps(from, to int) []lerp {
	result := make([]lerp, to)
	for i := range result {
		centre := max(0, int64(2*i+1)*int64(from)<<15/int64(to)-1<<15)
		first := int(centre >> 16)
		result[i] = lerp{first, min(first+1, from-1), centre & 0xffff}
	}
	return result
}
