// Package yuv converts between the pictures of video and RGB, with right rounding.
//
// A colour sample of 4:2:0 is the mean of four pixels, both ways. So a picture in the Standard format comes back
// from RGB with the bytes that it had, but for colours that RGB cannot hold.
package yuv

import "image"

// A Matrix is the shares of red and of blue in luma.
type Matrix struct{ Red, Blue float64 }

// The matrices of ITU-T H.273.
var (
	BT601     = Matrix{0.299, 0.114}
	BT709     = Matrix{0.2126, 0.0722}
	BT2020    = Matrix{0.2627, 0.0593}
	FCC       = Matrix{0.30, 0.11}
	SMPTE240M = Matrix{0.212, 0.087}
)

// A Format says what a picture's bytes mean.
type Format struct {
	Matrix     Matrix
	FullRange  bool // or else luma goes from 16 to 235, and colour from 16 to 240
	Subsampled bool // as 4:2:0, or else 4:4:4
}

// Standard is the format that browsers play, and that exports are in.
var Standard = Format{Matrix: BT709, Subsampled: true}

// A Picture is three planes of bytes. Its squares of 4:2:0 start at its own corner.
type Picture struct {
	Format Format
	Rect   image.Rectangle
	Pix    []uint8 // Y, Cb and Cr, with nothing between rows or planes
}

// New returns a picture whose bytes are all zero.
func New(r image.Rectangle, f Format) *Picture {
	p := &Picture{Format: f, Rect: r}
	colour := p.planeSize(1)
	p.Pix = make([]uint8, r.Dx()*r.Dy()+2*colour.X*colour.Y)
	return p
}

func (p *Picture) planeSize(plane int) image.Point {
	if plane > 0 && p.Format.Subsampled {
		return p.Rect.Size().Add(image.Pt(1, 1)).Div(2)
	}
	return p.Rect.Size()
}

// row returns a row of a plane, counted from 0. Beyond the plane, its first and last rows repeat.
func (p *Picture) row(plane, y int) []uint8 {
	size, start := p.planeSize(plane), 0
	if plane > 0 {
		start = p.Rect.Dx()*p.Rect.Dy() + (plane-1)*size.X*size.Y
	}
	return p.Pix[start+min(max(0, y), size.Y-1)*size.X:][:size.X]
}

// Pad copies a picture of the same format to p, and repeats its last column and row if p is larger.
func (p *Picture) Pad(src *Picture) {
	for plane := range 3 {
		for y := range p.planeSize(plane).Y {
			row := p.row(plane, y)
			for x := copy(row, src.row(plane, y)); x < len(row); x++ {
				row[x] = row[x-1]
			}
		}
	}
}

// pixelsPerCore is enough to be worth waking a core for.
const pixelsPerCore = 1_000_000
