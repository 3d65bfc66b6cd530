package kernel

import "encoding/binary"

// A picture is resampled in two passes of Convolve, which mixes whole lines.
// Transposing between them turns columns into lines.

const (
	// MostTaps is how many lines a Window can mix.
	MostTaps = 12
	// WeightUnit is what a Window's weights total.
	WeightUnit = 64
	// LineUnit is how many bytes of a line the assembly takes at a time.
	LineUnit = 64
)

// A Window makes one line from some that follow each other. Its positive weights
// total at most twice WeightUnit.
type Window struct {
	First   int32
	Weights [MostTaps]int8
}

// Convolve makes a line of dst with each window, from so many lines of src. There is
// at least one window, and they are in the order of those lines. Lines are whole pixels.
func Convolve(dst, src Lines, bytes int, windows []Window, taps int) {
	_ = dst.Pix[(len(windows)-1)*dst.Stride+bytes-1]
	first, last := int(windows[0].First), int(windows[len(windows)-1].First)+taps-1
	_ = src.Pix[first*src.Stride : last*src.Stride+bytes : len(src.Pix)]
	if useSIMD && bytes >= LineUnit && taps >= 6 && taps%2 == 0 {
		convolveSIMD(&dst, &src, bytes-bytes%LineUnit, windows, taps)
		if bytes%LineUnit > 0 { // the last unit overlaps the one before
			dst.Pix, src.Pix = dst.Pix[bytes-LineUnit:], src.Pix[bytes-LineUnit:]
			convolveSIMD(&dst, &src, LineUnit, windows, taps)
		}
		return
	}
	const ones = 0x0001000100010001
	const start = Color((256*WeightUnit + WeightUnit/2) * ones) // 256 too much, so that no lane is negative
	clamp := func(sum Color) Color { return (sum>>6&(sum>>14&ones*255) | sum>>15&ones*255) & lowBytes }
	for i := range windows {
		line, first := dst.Pix[i*dst.Stride:][:bytes], src.Pix[int(windows[i].First)*src.Stride:]
		weights := windows[i].Weights[:taps]
		for x := 0; x+8 <= bytes; x += 8 {
			even, odd := start, start
			for k, weight := range weights {
				pair := Color(binary.LittleEndian.Uint64(first[k*src.Stride+x:]))
				even, odd = even+pair&lowBytes*Color(weight), odd+pair>>8&lowBytes*Color(weight)
			}
			binary.LittleEndian.PutUint64(line[x:], uint64(clamp(even)|clamp(odd)<<8))
		}
		if x, sum := bytes-4, start; bytes%8 > 0 {
			for k, weight := range weights {
				sum += Load(first[k*src.Stride+x:]) * Color(weight)
			}
			clamp(sum).Store(line[x:])
		}
	}
}

//go:noescape
func convolveSIMD(dst, src *Lines, bytes int, windows []Window, taps int)

// Transpose makes each of width columns of src, height pixels high, a line of dst.
func Transpose(dst, src Lines, width, height int) {
	_, _ = dst.Pix[(width-1)*dst.Stride+4*height-1], src.Pix[(height-1)*src.Stride+4*width-1]
	across, down := 0, 0 // the corner that is done
	if useSIMD && min(width, height) >= 8 {
		across, down = width&^7, height&^7
		transposeSIMD(&dst, &src, across, down)
	}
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

//go:noescape
func transposeSIMD(dst, src *Lines, width, height int)
