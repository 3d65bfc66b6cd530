package blend

import "encoding/binary"

const halfway = 0x0080008000800080

// A Path is even steps through a picture, in pixels with 16 bits of fraction.
type Path struct {
	X, Y, StepX, StepY int
	Ahead              int // a hint: bytes from each point to one that a later call will read
}

// Sample reads a picture bilinearly at each step of a path, and adds the colours
// times a weight to sums, in Lanes. The weights of one sum total 256 at most.
// Every point of the path needs a pixel to its right and a row below it.
func Sample(sums []uint64, pix []uint8, stride int, path *Path, weight uint64) {
	for i := sampleVector(sums, pix, stride, path, weight); i < len(sums); i++ {
		sums[i] += Bilinear(pix, stride, path.X+i*path.StepX, path.Y+i*path.StepY) * weight
	}
}

// Bilinear returns the colour at one point of a Path, in Lanes.
func Bilinear(pix []uint8, stride, x, y int) uint64 {
	// Each load takes two pixels, so each lerp down blends both columns.
	at := y>>16*stride + x>>16*4
	above, below := binary.LittleEndian.Uint64(pix[at:at+8]), binary.LittleEndian.Uint64(pix[at+stride:at+stride+8])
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
