// Package kernel has the inner loops that run at every frame, and all of the program's
// assembly: AVX2 on amd64, and NEON on arm64.
//
// A kernel is a function in plain Go that first offers its work to an assembly twin,
// if useSIMD is set. The two give the same bytes. The twin is declared beside it, has
// the same name on both processors, and checks nothing: its caller does that.
// The purego tag builds without assembly, and GODEBUG=cpu.avx2=off runs without it.
//
// Go fuses a product with a sum on arm64, which rounds once instead of twice. So
// wherever floats decide a pixel, each product that feeds a sum is converted first.
package kernel

import "encoding/binary"

// Lines are rows of bytes, a stride apart.
type Lines struct {
	Pix    []uint8
	Stride int
}

// From returns the lines from one on, each from a pixel on.
func (l Lines) From(pixel, line int) Lines { return Lines{l.Pix[line*l.Stride+4*pixel:], l.Stride} }

// A Color is a pixel's four bytes in 16-bit lanes, in the order 0, 2, 1, 3, so that
// one multiplication weighs them all. A sum of Colors whose weights total 256 still fits.
type Color uint64

const (
	lowBytes = 0x00ff00ff00ff00ff
	halfway  = 0x0080008000800080

	// Black is opaque black. Or-ed into a Color, it makes that opaque.
	Black Color = 0xff << 48
)

// RGB returns an opaque Color.
func RGB(r, g, b uint8) Color { return Color(r) | Color(b)<<16 | Color(g)<<32 | Black }

// Load returns the first pixel of a row.
func Load(row []uint8) Color {
	pixel := Color(binary.LittleEndian.Uint32(row))
	return (pixel | pixel<<24) & lowBytes
}

// Store sets the first pixel of a row.
func (c Color) Store(row []uint8) { binary.LittleEndian.PutUint32(row, uint32(c|c>>24)) }

// Times returns c times a weight out of 256, as a term of a sum.
func (c Color) Times(weight int) Color { return c * Color(weight) }

// Mean turns a sum whose weights total 256 back into a colour.
func (c Color) Mean() Color { return (c + halfway) >> 8 & lowBytes }

// Lerp returns the colour that is weight 256ths of the way from c to another.
func (c Color) Lerp(to Color, weight int) Color { return (c<<8 + (to - c).Times(weight)).Mean() }
