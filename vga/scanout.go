package vga

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"
)

// Scanout fills dst with the screen as a monitor shows it: through the DAC, as
// large as its shape allows, and on black.
//
// Each pixel of dst is the mean light of the part of the screen that it covers.
// So only the borders between VGA pixels blend, and a dot gives the same light
// wherever it is.
func (s *Screen) Scanout(dst *image.RGBA) {
	size := dst.Rect.Size()
	if dst.Rect.Empty() {
		return
	}
	shape := image.Pt(4, 3)
	if s.SquarePixels {
		shape = image.Pt(Width, Height)
	}
	width := max(1, min(size.X, (size.Y*shape.X+shape.Y/2)/shape.Y))
	height := max(1, min(size.Y, (size.X*shape.Y+shape.X/2)/shape.X))
	left, top := (size.X-width)/2, (size.Y-height)/2

	beam := beam{screen: s, width: width, height: height}
	for i, c := range s.DAC {
		beam.colors[i] = widen(c.R) | widen(c.G)<<8 | widen(c.B)<<16 | black
	}
	var above []uint8
	var aboveLines span
	for y := range size.Y {
		row := dst.Pix[y*dst.Stride:][:4*size.X]
		if y < top || y >= top+height {
			fill(row, black)
			continue
		}
		if lines := covered(y-top, height, Height); above != nil && lines.first == lines.last && lines.first == aboveLines.first {
			copy(row, above)
		} else {
			fill(row[:4*left], black)
			beam.scan(row[4*left:][:4*width], lines)
			fill(row[4*(left+width):], black)
			above, aboveLines = row, lines
		}
	}
}

const black = 0xff << 24

func widen(v uint8) uint32 { return uint32(v&63<<2 | v&63>>4) }

// A span is the VGA pixels under one shown pixel, along one axis. Start and end
// are in units that make both kinds of pixel whole: a VGA pixel is unit long.
type span struct{ first, last, start, end, unit int }

func covered(shownPixel, shownPixels, vgaPixels int) span {
	start, end := shownPixel*vgaPixels, (shownPixel+1)*vgaPixels
	return span{start / shownPixels, (end - 1) / shownPixels, start, end, shownPixels}
}

func (s span) overlap(vgaPixel int) uint64 {
	return uint64(min(s.end, (vgaPixel+1)*s.unit) - max(s.start, vgaPixel*s.unit))
}

type beam struct {
	screen        *Screen
	colors        [256]uint32
	width, height int
}

// scan draws one row. It works by runs of one colour, as most of a screen is.
func (b *beam) scan(row []uint8, lines span) {
	for x := 0; x < b.width; {
		columns := covered(x, b.width, Width)
		end := max(x+1, b.runEnd(columns.first, lines)*b.width/Width)
		fill(row[4*x:4*end], b.mean(columns, lines))
		x = end
	}
}

// runEnd returns the first column after start in which any of the lines changes.
func (b *beam) runEnd(start int, lines span) int {
	end := Width
	for y := lines.first; y <= lines.last; y++ {
		line := b.screen.Pix[y*Width:][:Width]
		x, same := start, uint64(line[start])*0x0101010101010101
		for ; x+8 <= end; x += 8 {
			if changes := binary.LittleEndian.Uint64(line[x:]) ^ same; changes != 0 {
				x += bits.TrailingZeros64(changes) / 8
				break
			}
		}
		for x < end && line[x] == line[start] {
			x++
		}
		end = x
	}
	return end
}

// mean takes light to be the square of a channel's value, which is near enough
// to sRGB, and is exact on every processor.
func (b *beam) mean(columns, lines span) uint32 {
	if columns.first == columns.last && lines.first == lines.last {
		return b.colors[b.screen.Pix[lines.first*Width+columns.first]]
	}
	var red, green, blue uint64
	for y := lines.first; y <= lines.last; y++ {
		for x := columns.first; x <= columns.last; x++ {
			c, area := uint64(b.colors[b.screen.Pix[y*Width+x]]), lines.overlap(y)*columns.overlap(x)
			r, g, b := c&255, c>>8&255, c>>16&255
			red, green, blue = red+area*r*r, green+area*g*g, blue+area*b*b
		}
	}
	value := func(light uint64) uint32 { return uint32(math.Sqrt(float64(light/(Width*Height))) + 0.5) }
	return value(red) | value(green)<<8 | value(blue)<<16 | black
}

func fill(row []uint8, color uint32) {
	done := min(len(row), 32)
	for i := 0; i < done; i += 4 {
		binary.LittleEndian.PutUint32(row[i:], color)
	}
	for done < len(row) {
		done += copy(row[done:], row[:done])
	}
}
