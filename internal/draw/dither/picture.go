// Package dither puts true colour on a VGA screen, through palettes of 6-bit colours and an ordered dither. It
// works in whole numbers, so every processor gives the same bytes.
package dither

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/vga"
)

const (
	brightest = 63
	colours   = 1 << 18 // that the DAC can give
)

// A colour has red in its lowest 6 bits, then green, then blue.
type colour uint32

// channels are a colour's red, green and blue, or a difference of two.
type channels [3]int32

func (c colour) channels() channels {
	return channels{int32(c & brightest), int32(c >> 6 & brightest), int32(c >> 12 & brightest)}
}

func (c channels) colour() colour { return colour(c[0] | c[1]<<6 | c[2]<<12) }

// weights say how much the eye minds an error in each channel.
var weights = channels{3, 5, 2}

// Across is how many pixels of a source lie across one of the screen's.
const Across = 3

// A Picture is the screen's pixels before they have a palette.
type Picture struct {
	pix  [vga.Width * vga.Height]colour
	sums [4 * Across * vga.Width]uint16
}

// Shrink sets the picture from one in R, G, B, A that is Across times as wide, and from 2 to 4 times as high.
// A line takes only the rows that lie wholly within it, so what was drawn from a VGA screen comes back exactly.
func (p *Picture) Shrink(src *image.RGBA) {
	height := src.Rect.Dy()
	for line := range vga.Height {
		first, end := (line*height+vga.Height-1)/vga.Height, (line+1)*height/vga.Height
		clear(p.sums[:])
		for y := first; y < end; y++ {
			kernel.AddRow(p.sums[:], src.Pix[y*src.Stride:])
		}
		scale := uint32(brightest << 20 / (255 * Across * (end - first)))
		row := p.pix[line*vga.Width:][:vga.Width]
		for x := range row {
			s := p.sums[4*Across*x:][:4*Across]
			level := func(c int) colour { return colour((uint32(s[c]+s[4+c]+s[8+c])*scale + 1<<19) >> 20) }
			row[x] = level(0) | level(1)<<6 | level(2)<<12
		}
	}
}
