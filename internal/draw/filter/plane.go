package filter

import (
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
	kernel.Double(dst, p.padded(y / 2)[2*x:], p.padded(y/2 - 1 + y%2*2)[2*x:])
}
