package kernel

import "encoding/binary"

const halfway = 0x0080008000800080

// A Path is even steps through a picture, in pixels with 16 bits of fraction.
type Path struct {
	X, Y, StepX, StepY int
	Ahead              int // a hint: bytes from each point to one that a later call will read
}

// A box is the least and the greatest coordinates of a path's points.
type box struct{ left, top, right, bottom int }

// within returns the box round so many points, and panics unless all that they
// read is within pix. That lets assembly read with no checks.
func (p *Path) within(pix []uint8, stride, points int) (b box) {
	x, y := p.X+(points-1)*p.StepX, p.Y+(points-1)*p.StepY
	b = box{min(p.X, x), min(p.Y, y), max(p.X, x), max(p.Y, y)}
	_, _ = pix[b.top>>16*stride+b.left>>16*4], pix[b.bottom>>16*stride+b.right>>16*4+stride+7]
	return b
}

// Sample reads a picture bilinearly at each step of a path, and adds the colours
// times a weight to sums, in Lanes. The weights of one sum total 256 at most.
// Every point of the path needs a pixel to its right and a row below it.
func Sample(sums []uint64, pix []uint8, stride int, path *Path, weight uint64) {
	for i := sampleVector(sums, pix, stride, path, weight); i < len(sums); i++ {
		sums[i] += Bilinear(pix, stride, path.X+i*path.StepX, path.Y+i*path.StepY) * weight
	}
}

// Paint writes the opaque pixels of one Sample alone. It has as many as sums, which
// it may overwrite.
func Paint(dst []uint8, sums []uint64, pix []uint8, stride int, path *Path, weight uint64) {
	if !paintPathVector(dst[:4*len(sums)], pix, stride, path, weight) {
		clear(sums)
		Sample(sums, pix, stride, path, weight)
		Resolve(dst, sums)
	}
}

// Bilinear returns the colour at one point of a Path, in Lanes.
func Bilinear(pix []uint8, stride, x, y int) uint64 {
	// Each load takes two pixels, so each lerp down blends both columns.
	at := y>>16*stride + x>>16*4
	above := binary.LittleEndian.Uint64(pix[at : at+8])
	below := binary.LittleEndian.Uint64(pix[at+stride : at+stride+8])
	down := uint64(uint8(y >> 8))
	redBlue, greenAlpha := lerp(above&lanes, below&lanes, down), lerp(above>>8&lanes, below>>8&lanes, down)
	left, right := uint64(uint32(redBlue))|greenAlpha<<32, redBlue>>32|greenAlpha>>32<<32
	return lerp(left, right, uint64(uint8(x>>8)))
}

func lerp(a, b, weight uint64) uint64 { return ((b-a)*weight + a<<8 + halfway) >> 8 & lanes }

// Resolve writes sums as opaque pixels.
func Resolve(dst []uint8, sums []uint64) {
	for i := resolveVector(dst, sums); i < len(sums); i++ {
		binary.LittleEndian.PutUint32(dst[4*i:4*i+4], Pixel(sums[i]))
	}
}

// Pixel returns a sum as an opaque pixel.
func Pixel(sum uint64) uint32 {
	c := (sum + halfway) >> 8 & lanes
	return uint32(c|c>>24) | 0xff<<24
}
