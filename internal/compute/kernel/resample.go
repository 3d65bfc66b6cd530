package kernel

import "encoding/binary"

// A picture is resampled in two passes of one filter, which mixes whole lines.
// Transposing between them turns columns into lines.

const (
	// MostTaps is how many lines a Filter can mix.
	MostTaps = 12
	// FilterUnit is what a Filter's weights total.
	FilterUnit = 64
	// LineUnit is what the bytes of a line are a multiple of.
	LineUnit = 64
)

// A Filter makes one line from some that follow each other. Its positive weights
// total at most twice FilterUnit.
type Filter struct {
	First   int32
	Weights [MostTaps]int8
}

// Lines are rows of bytes, a stride apart.
type Lines struct {
	Pix    []uint8
	Stride int
}

// Convolve makes a line of dst with each filter, from an even number of lines of
// src that is at least 6. There is at least one filter, and they are in the order
// of those lines.
func Convolve(dst, src Lines, bytes int, filters []Filter, taps int) {
	_ = dst.Pix[(len(filters)-1)*dst.Stride+bytes-1]
	first, last := int(filters[0].First), int(filters[len(filters)-1].First)+taps-1
	_ = src.Pix[first*src.Stride : last*src.Stride+bytes : len(src.Pix)]
	if convolveVector(dst, src, bytes, filters, taps) {
		return
	}
	const ones = 0x0001000100010001
	const start = (256*FilterUnit + FilterUnit/2) * ones // 256 too much, so that no lane is negative
	clamp := func(sum uint64) uint64 { return (sum>>6&(sum>>14&ones*255) | sum>>15&ones*255) & lanes }
	for i := range filters {
		line, first := dst.Pix[i*dst.Stride:][:bytes], src.Pix[int(filters[i].First)*src.Stride:]
		for x := 0; x < bytes; x += 8 {
			even, odd := uint64(start), uint64(start)
			for k, weight := range filters[i].Weights[:taps] {
				pixels := binary.LittleEndian.Uint64(first[k*src.Stride+x:])
				even, odd = even+pixels&lanes*uint64(weight), odd+pixels>>8&lanes*uint64(weight)
			}
			binary.LittleEndian.PutUint64(line[x:], clamp(even)|clamp(odd)<<8)
		}
	}
}

// Shift moves rows along themselves by a fraction of a pixel: each pixel of dst is
// made from the six of src that begin at its place. Aligned rows are written past
// the cache, which spares reading them first.
func Shift(dst, src Lines, bytes, rows int, weights *[MostTaps]int8) {
	_, _ = dst.Pix[(rows-1)*dst.Stride+bytes-1], src.Pix[(rows-1)*src.Stride+bytes+5*4-1]
	if shiftVector(dst, src, bytes, rows, weights) {
		return
	}
	filter := [1]Filter{{Weights: *weights}}
	for y := range rows {
		Convolve(Lines{Pix: dst.Pix[y*dst.Stride:]}, Lines{src.Pix[y*src.Stride:], 4}, bytes, filter[:], 6)
	}
}

// Transpose makes each of width columns of src, height pixels high, a line of dst.
func Transpose(dst, src Lines, width, height int) {
	_, _ = dst.Pix[(width-1)*dst.Stride+4*height-1], src.Pix[(height-1)*src.Stride+4*width-1]
	across, down := transposeVector(dst, src, width, height)
	rest := func(left, top, bottom int) {
		for y := top; y < bottom && left < width; y++ {
			for x := left; x < width; x++ {
				*(*[4]uint8)(dst.Pix[x*dst.Stride+4*y:]) = [4]uint8(src.Pix[y*src.Stride+4*x:])
			}
		}
	}
	rest(across, 0, down)
	rest(0, down, height)
}
