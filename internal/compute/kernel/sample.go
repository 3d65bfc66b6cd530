package kernel

import (
	"cmp"
	"encoding/binary"
	"image"
)

// LongestSide is that of a picture that can be sampled. Its shortest is 2.
const LongestSide = 1<<15 - 1

// A Point is a place in a picture, in pixels with 16 bits of fraction. The middle of the
// picture's first pixel is at 0,0. It holds x + y<<32, so points add and scale as numbers.
type Point int64

// Pt returns a Point, whose coordinates must fit 32 bits.
func Pt(x, y int) Point { return Point(x) + Point(y)<<32 }

// XY undoes Pt.
func (p Point) XY() (x, y int) { return int(int32(p)), int((p + 1<<31) >> 32) }

// Bilinear returns a picture's colour at a point, or at the nearest that it has. It
// mixes down and then across, by 256ths of a pixel.
func Bilinear(src *image.RGBA, p Point) Color {
	split := func(at int32, size int) (pixel, fraction int) {
		clamped := max(0, min(int(at)>>8, (size-1)<<8))
		pixel = min(clamped>>8, size-2)
		return pixel, clamped - pixel<<8
	}
	x, right := split(int32(p), src.Rect.Dx())
	y, down := split(int32(p>>32), src.Rect.Dy())
	// Each load takes two pixels, so each lerp down blends both columns.
	at := y*src.Stride + 4*x
	above := Color(binary.LittleEndian.Uint64(src.Pix[at : at+8]))
	below := Color(binary.LittleEndian.Uint64(src.Pix[at+src.Stride : at+src.Stride+8]))
	even, odd := (above&lowBytes).Lerp(below&lowBytes, down), (above>>8&lowBytes).Lerp(below>>8&lowBytes, down)
	return (Color(uint32(even)) | odd<<32).Lerp(even>>32|odd>>32<<32, right)
}

// A Sampler makes a row of pixels, each a weighted sum of Bilinear samples. After Reset,
// set the Points and call Add, as often as there are taps. Then Resolve the Sums.
type Sampler struct {
	Points []Point
	Sums   []Color
	// Ahead is how many bytes from each texel a later row will read, so that it can be fetched early. 0 is three
	// rows down.
	Ahead int
}

// Reset starts a row of so many pixels, whose sums are 0. It allocates only for its longest yet.
func (s *Sampler) Reset(pixels int) {
	if room := pixels + 7; cap(s.Sums) < room { // the assembly works in whole vectors
		s.Points, s.Sums = make([]Point, 2*room), make([]Color, 2*room)
	}
	s.Points, s.Sums = s.Points[:pixels], s.Sums[:pixels]
	clear(s.Sums)
}

// Line sets points in even steps.
func Line(points []Point, start, step Point) {
	for ; len(points) >= 4; points, start = points[4:], start+4*step {
		points[0], points[1], points[2], points[3] = start, start+step, start+2*step, start+3*step
	}
	for i := range points {
		points[i], start = start, start+step
	}
}

// Add adds a picture's colour at each point, times a weight. The weights of a row total
// 256 at most. The Points are used up.
func (s *Sampler) Add(src *image.RGBA, weight int) {
	if useSIMD && len(s.Sums) > 0 && uint64(len(src.Pix)) < 1<<32 {
		x, y, n := src.Rect.Dx()-1, src.Rect.Dy()-1, (len(s.Sums)+3)&^3
		if min(x, y) < 1 || max(x, y) >= LongestSide || y*src.Stride+4*x+4 > len(src.Pix) || src.Stride < 0 {
			panic("kernel: the picture cannot be sampled")
		}
		sampleSIMD(s.Sums[:n], &s.Points[:n][0], &src.Pix[0], src.Stride, Pt(x, y), weight, cmp.Or(s.Ahead, 3*src.Stride))
		return
	}
	for i, p := range s.Points {
		s.Sums[i] += Bilinear(src, p).Times(weight)
	}
}

//go:noescape
func sampleSIMD(sums []Color, points *Point, pix *uint8, stride int, last Point, weight, ahead int)

// Resolve writes the mean of each sum as an opaque pixel.
func Resolve(dst []uint8, sums []Color) { resolve(dst, sums, Black) }

// ResolveAlpha is Resolve, but treats alpha as it does the colours.
func ResolveAlpha(dst []uint8, sums []Color) { resolve(dst, sums, 0) }

func resolve(dst []uint8, sums []Color, alpha Color) {
	done := 0
	if useSIMD && len(sums) >= 4 {
		done = len(sums) &^ 3
		resolveSIMD(&dst[:4*done][0], sums[:done], alpha)
	}
	for i := done; i < len(sums); i++ {
		(sums[i].Mean() | alpha).Store(dst[4*i : 4*i+4])
	}
}

//go:noescape
func resolveSIMD(dst *uint8, sums []Color, alpha Color)
