package filter

import (
	"encoding/binary"
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A plane is a reduced picture. Each row has one more pixel at each end, a copy of
// its neighbour, and room to be read and written in whole blocks.
type plane struct {
	pix    []uint8
	stride int
	size   image.Point
}

func newPlane(size image.Point) plane {
	stride := 4 * (size.X + kernel.BlockWidth + 2)
	return plane{make([]uint8, stride*size.Y), stride, size}
}

// row returns a row's pixels, or the nearest row's.
func (p *plane) row(y int) []uint8 { return p.padded(y)[4:][:4*p.size.X] }

func (p *plane) padded(y int) []uint8 { return p.pix[clamp(y, p.size.Y)*p.stride:][:p.stride] }

// pad copies a row's first and last pixels outward.
func (p *plane) pad(y int) {
	row := p.padded(y)
	copy(row[:4], row[4:])
	copy(row[4*p.size.X+4:][:4], row[4*p.size.X:])
}

// enlarge writes part of the row y of p at twice its size, bilinearly. It starts at
// the pixel x, and dst is a whole number of blocks wide.
func (p *plane) enlarge(dst []uint8, x, y int) {
	near, far := p.padded(y / 2)[2*x:][:len(dst)/2+8], p.padded(y/2 - 1 + y%2*2)[2*x:][:len(dst)/2+8]
	if useVectors {
		enlargeVector(dst, &near[0], &far[0])
		return
	}
	pair := func(i int) uint64 {
		return quarterWay(binary.LittleEndian.Uint64(near[i:]), binary.LittleEndian.Uint64(far[i:]))
	}
	for i := 0; i < len(dst)/2; i += 8 {
		middle := pair(i + 4)
		even, odd := quarterWay(middle, pair(i)), quarterWay(middle, pair(i+8))
		binary.LittleEndian.PutUint64(dst[2*i:], uint64(uint32(even))|odd<<32)
		binary.LittleEndian.PutUint64(dst[2*i+8:], even>>32|odd>>32<<32)
	}
}

// Halve writes the mean of every two pixels of two rows. The last may be alone.
func Halve(dst, above, below []uint8) {
	done := 0
	if useVectors && len(above) >= 64 {
		done = len(above) &^ 63
		halveVector(dst[:done/2], &above[0], &below[:done][0])
	}
	column := func(i int) uint64 {
		return meanDown(uint64(binary.LittleEndian.Uint32(above[i:])), uint64(binary.LittleEndian.Uint32(below[i:])))
	}
	for i := done; i < len(above); i += 8 {
		binary.LittleEndian.PutUint32(dst[i/2:], uint32(meanUp(column(i), column(min(i+4, len(above)-4)))))
	}
}

// These work on each of eight bytes. Rounding one way and then the other leaves no bias.
func meanDown(a, b uint64) uint64   { return a&b + (a^b)>>1&0x7f7f7f7f7f7f7f7f }
func meanUp(a, b uint64) uint64     { return (a | b) - (a^b)>>1&0x7f7f7f7f7f7f7f7f }
func quarterWay(a, b uint64) uint64 { return meanUp(a, meanDown(a, b)) }
