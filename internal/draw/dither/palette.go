package dither

import (
	"math"

	"github.com/fxdemo/fxdemo/vga"
)

// The DAC has colours that are always there, and room for the palettes of both scenes of a fade.
const (
	shared = 112
	own    = (256 - shared) / 2
)

// A Palette is a scene's own colours. Those that it does not need are black.
type Palette [own]vga.Color

// common serves whatever a palette has not foreseen: the BIOS's greys where it has them, the EGA's 64 colours
// to reach every corner, and between them the muted ones that photographs are made of.
var common = func() (dac [shared]vga.Color) {
	var rest []vga.Color
	for i := range uint8(64) {
		rest = append(rest, vga.Color{R: i & 3 * 21, G: i >> 2 & 3 * 21, B: i >> 4 * 21})
	}
	for _, grey := range []int{7, 17, 31, 46, 56} {
		for _, tint := range [][3]int{{7, 0, -7}, {-7, 0, 7}, {1, 4, -7}, {-6, 4, -2}, {7, -4, -2}, {0, -4, 7}} {
			rest = append(rest, vga.Color{R: uint8(grey + tint[0]), G: uint8(grey + tint[1]), B: uint8(grey + tint[2])})
		}
	}
	rest = append(rest, vga.Color{R: 60, G: 61, B: 62}, vga.Color{R: 63, G: 48, B: 21}) // the program's inks
	copy(dac[:16], rest)
	copy(dac[16:32], vga.NewScreen().DAC[16:])
	copy(dac[32:], rest[16:])
	return dac
}()

// A Chooser finds palettes, and allocates nothing.
type Chooser struct {
	pixels [colours]uint16 // of each colour
	found  [vga.Width * vga.Height]tally
	boxes  [own]box
}

// A tally is a colour of the picture, and how much it counts.
type tally struct {
	colour colour
	weight int32
}

// A box is some of a picture's colours.
type box struct {
	tallies []tally
	weight  int64
	sums    [3]int64
	widest  int   // the channel in which they differ most
	spread  int64 // their error, were they all one
}

// Choose returns the very colours of a picture if they fit. Otherwise it keeps cutting the worst box of them in
// two, and takes one from each.
func (c *Chooser) Choose(p *Picture) (palette Palette) {
	found := c.found[:0]
	for _, pixel := range &p.pix {
		if c.pixels[pixel]++; c.pixels[pixel] == 1 {
			found = append(found, tally{colour: pixel})
		}
	}
	for i, t := range found { // by the root, or a sky would leave nothing for a ladybird
		found[i].weight, c.pixels[t.colour] = int32(math.Sqrt(float64(16*int(c.pixels[t.colour])))), 0
	}
	boxes := append(c.boxes[:0], newBox(found))
	for len(boxes) < own {
		worst := &boxes[0]
		for i := range boxes {
			if boxes[i].spread > worst.spread {
				worst = &boxes[i]
			}
		}
		if worst.spread == 0 {
			break
		}
		below, above := worst.cut()
		*worst, boxes = below, append(boxes, above)
	}
	for i := range boxes {
		v := boxes[i].typical()
		palette[i] = vga.Color{R: uint8(v[0]), G: uint8(v[1]), B: uint8(v[2])}
	}
	return palette
}

func newBox(tallies []tally) box {
	b := box{tallies: tallies}
	var squares [3]int64
	for _, t := range tallies {
		b.weight += int64(t.weight)
		for k, v := range t.colour.channels() {
			b.sums[k] += int64(t.weight * v)
			squares[k] += int64(t.weight * v * v)
		}
	}
	most := int64(0)
	for k, sum := range b.sums {
		spread := int64(weights[k]) * (squares[k] - sum*sum/b.weight)
		if b.spread += spread; spread > most {
			most, b.widest = spread, k
		}
	}
	return b
}

// cut parts the colours at their mean.
func (b *box) cut() (below, above box) {
	all, n := b.tallies, 0
	for i, t := range all {
		if int64(t.colour.channels()[b.widest])*b.weight < b.sums[b.widest] {
			all[i], all[n] = all[n], t
			n++
		}
	}
	return newBox(all[:n]), newBox(all[n:])
}

// typical returns the mean, unless one colour has most of the weight: what is flat then stays flat.
func (b *box) typical() (mean channels) {
	for _, t := range b.tallies {
		if 2*int64(t.weight) > b.weight {
			return t.colour.channels()
		}
	}
	for k, sum := range b.sums {
		mean[k] = int32((sum + b.weight/2) / b.weight)
	}
	return mean
}
