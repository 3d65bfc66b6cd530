package resample

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math"
)

// Resize works a row at a time, so that it needs no memory to speak of.
// x/image/draw needs 200 MB for one photo, and imaging panics on a cropped
// 4:4:4 JPEG.

// A pixel's red, green and blue sit in three 21-bit lanes of an int64, and
// share each multiplication by a 12-bit weight.
const (
	laneBits   = 21
	weightBits = 12
	eachLane   = 1 | 1<<laneBits | 1<<(2*laneBits)
	headroom   = 128 // keeps a lane positive where the filter undershoots
	sumStart   = (headroom<<weightBits + 1<<(weightBits-1)) * eachLane
)

func clampLanes(sum int64) int64 {
	levels := sum>>weightBits&(0x1ff*eachLane) - headroom*eachLane
	if levels&^(0xff*eachLane) != 0 {
		return clampEachLane(sum)
	}
	return levels
}

func clampEachLane(sum int64) int64 {
	const lane = 1<<(laneBits-weightBits) - 1
	red := min(255, max(0, sum>>weightBits&lane-headroom))
	green := min(255, max(0, sum>>(laneBits+weightBits)&lane-headroom))
	blue := min(255, max(0, sum>>(2*laneBits+weightBits)&lane-headroom))
	return red | green<<laneBits | blue<<(2*laneBits)
}

// A window is the weights of consecutive source pixels in one result pixel.
type window struct {
	first   int
	weights []int64 // zeros fill its capacity to a multiple of four
}

// lanczosWindows returns the windows that take so many pixels to so many. At the edges they are cut short.
func lanczosWindows(from, to int) (windows []window, widest int) {
	step := float64(from) / float64(to)
	f := Lanczos(step)
	for i := range to {
		centre := float64((float64(i)+0.5)*step) - 0.5
		first, end := max(0, int(math.Floor(centre-f.Radius))+1), min(from, int(math.Ceil(centre+f.Radius)))
		weights := make([]int64, end-first, (end-first+3)&^3)
		weigh(weights, f, float64(first)-centre, 1<<weightBits)
		windows, widest = append(windows, window{first, weights}), max(widest, len(weights))
	}
	return windows, widest
}

// Resize returns a part of img at another size, laid over black.
func Resize(img image.Image, part image.Rectangle, size image.Point) *image.RGBA {
	dst := image.NewRGBA(image.Rectangle{Max: size})
	if part.Size() == size {
		draw.Draw(dst, dst.Rect, img, part.Min, draw.Src)
		for i := 3; i < len(dst.Pix); i += 4 {
			dst.Pix[i] = 255
		}
		return dst
	}
	columns, _ := lanczosWindows(part.Dx(), size.X)
	rows, tallest := lanczosWindows(part.Dy(), size.Y)
	line, packed := image.NewRGBA(image.Rect(0, 0, part.Dx(), 1)), make([]int64, part.Dx()+3)
	ring := make([]int64, tallest*size.X)
	narrowed := func(y int) []int64 { return ring[y%tallest*size.X:][:size.X] }
	sums, linesRead := make([]int64, size.X), 0

	for y, row := range rows {
		for ; linesRead < row.first+len(row.weights); linesRead++ {
			draw.Draw(line, line.Rect, img, part.Min.Add(image.Pt(0, linesRead)), draw.Src)
			narrow(narrowed(linesRead), packed, line.Pix, columns)
		}
		clear(sums)
		for k := 0; k < len(row.weights); k += 4 {
			var weights [4]int64 // zero past the window's end
			copy(weights[:], row.weights[k:])
			top := row.first + k
			addRows(sums, weights, narrowed(top), narrowed(top+1), narrowed(top+2), narrowed(top+3))
		}
		unpack(dst.Pix[y*dst.Stride:], sums)
	}
	return dst
}

func addRows(sums []int64, weights [4]int64, a, b, c, d []int64) {
	a, b, c, d = a[:len(sums)], b[:len(sums)], c[:len(sums)], d[:len(sums)]
	for x := range sums {
		sums[x] += weights[0]*a[x] + weights[1]*b[x] + weights[2]*c[x] + weights[3]*d[x]
	}
}

func unpack(dst []uint8, sums []int64) {
	for x, sum := range sums {
		pixel := clampLanes(sumStart + sum)
		rgb := pixel&0xff | pixel>>(laneBits-8)&0xff00 | pixel>>(2*laneBits-16)&0xff0000
		binary.LittleEndian.PutUint32(dst[4*x:], uint32(rgb|0xff<<24))
	}
}

// narrow needs three spare pixels at the end of packed.
func narrow(dst, packed []int64, line []uint8, columns []window) {
	for x := range len(line) / 4 {
		pixel := int64(binary.LittleEndian.Uint32(line[4*x:]))
		packed[x] = pixel&0xff | pixel&0xff00<<(laneBits-8) | pixel&0xff0000<<(2*laneBits-16)
	}
	for x, column := range columns {
		sum, weights := int64(sumStart), column.weights[:cap(column.weights)]
		pixels := packed[column.first:]
		for ; len(weights) >= 4 && len(pixels) >= 4; weights, pixels = weights[4:], pixels[4:] {
			sum += weights[0]*pixels[0] + weights[1]*pixels[1] + weights[2]*pixels[2] + weights[3]*pixels[3]
		}
		dst[x] = clampLanes(sum)
	}
}
