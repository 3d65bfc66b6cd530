package wipe

import (
	"encoding/binary"
	"image/color"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A band is colour along the edge, which lies under the first picture and over the
// second. Each table has an entry for every alpha of the plain fade.
type band struct {
	colours     [256]uint32
	over, under [256]uint8 // the first picture's alpha over the band, and theirs over the second
}

// A shade is a colour made from the user's: each channel, from 0 to 1, is raised
// to a power, scaled and lifted. A power above 1 turns orange to red, as cooling does.
type shade struct{ power, gain, lift float64 }

// burning goes across the edge, from the second picture at 0 to the first at 1.
var burning = []struct {
	place       float64
	shade       shade
	over, under float64
}{
	{0, shade{2.2, 1, 0}, 0, 0},
	{0.2, shade{2.2, 1, 0}, 0, 0.07}, // the fire's light on the second picture
	{0.35, shade{2, 1, 0}, 0, 0.28},
	{0.43, shade{1.6, 1, 0}, 0, 0.6},
	{0.47, shade{1, 1, 0}, 0, 1},
	{0.5, shade{1, 1.1, 0.3}, 0, 1}, // the hot core
	{0.53, shade{1, 1, 0}, 0, 1},
	{0.57, shade{2.6, 0.85, 0}, 0, 1}, // embers
	{0.62, shade{4, 0.3, 0.01}, 0, 1},
	{0.68, shade{2, 0.04, 0.02}, 0.03, 1}, // char
	{0.77, shade{2, 0.17, 0}, 0.22, 1},
	{0.88, shade{1.9, 0.42, 0}, 0.66, 1}, // scorch
	{1, shade{1.5, 0.6, 0}, 1, 1},
}

func newGlow(c color.RGBA) *band {
	b, next := new(band), 1
	for alpha := range 256 {
		place := min(1, max(0, 0.5-math.Sin(math.Asin(1-2*float64(alpha)/255)/3))) // undoes the smoothstep
		for burning[next].place < place {
			next++
		}
		before, after := burning[next-1], burning[next]
		between := func(first, second float64) uint8 {
			return uint8(255*min(1, first+(second-first)*(place-before.place)/(after.place-before.place)) + 0.5)
		}
		b.over[alpha], b.under[alpha] = between(before.over, after.over), between(before.under, after.under)
		b.colours[alpha] = 0xff << 24
		for i, channel := range []uint8{c.R, c.G, c.B} {
			b.colours[alpha] |= uint32(between(before.shade.of(channel), after.shade.of(channel))) << (8 * i)
		}
	}
	return b
}

// newDip returns a band of one colour, which covers both pictures where they are even.
func newDip(c color.RGBA) *band {
	b := new(band)
	for alpha := range 256 {
		b.over[alpha], b.under[alpha] = uint8(max(0, alpha-128)*255/127), uint8(min(255, 2*alpha))
		b.colours[alpha] = binary.LittleEndian.Uint32([]uint8{c.R, c.G, c.B, 0xff})
	}
	return b
}

func (s shade) of(channel uint8) float64 {
	return s.lift + s.gain*math.Pow(float64(channel)/255, s.power)
}

// mix is kernel.MixBlocks with the band between the pictures. Tinted and weights are working space.
func (b *band) mix(dst, from, to, tinted *kernel.Strip, alphas, weights []uint8, starts []int32, stream bool) {
	tinted.Rows = dst.Rows
	b.paint(tinted, alphas, starts)
	kernel.LookUp(weights, alphas, &b.over, starts)
	kernel.MixBlocks(tinted, from, tinted, weights, starts, false)
	kernel.LookUp(weights, alphas, &b.under, starts)
	kernel.MixBlocks(dst, tinted, to, weights, starts, stream)
}

// paint gives each pixel its alpha's colour. Dst has room for whole blocks.
func (b *band) paint(dst *kernel.Strip, alphas []uint8, starts []int32) {
	for _, start := range starts {
		for row := range kernel.BlockHeight {
			line := (*[4 * kernel.BlockWidth]uint8)(dst.Pix[row*dst.Stride+int(start):])
			alphas := (*[kernel.BlockWidth]uint8)(alphas[int(start)+row*kernel.BlockWidth:])
			pair := func(i int) {
				first, second := b.colours[alphas[i]], b.colours[alphas[i+1]]
				binary.LittleEndian.PutUint64(line[4*i:], uint64(first)|uint64(second)<<32)
			}
			// Spelt out, since the loop would cost as much as the work.
			pair(0)
			pair(2)
			pair(4)
			pair(6)
			pair(8)
			pair(10)
			pair(12)
			pair(14)
		}
	}
}
