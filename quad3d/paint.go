package quad3d

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// mostTaps bounds the samples along a steep pixel's footprint in the picture.
const mostTaps = 4

// A tap is one bilinear reading of a level, a little way from a pixel's middle.
type tap struct {
	*level
	du, dv float64
	weight int
}

// set fills a tap in place, since a copy of fresh fields stalls the processor.
func (t *tap) set(l *level, du, dv float64, weight int) {
	t.level, t.du, t.dv, t.weight = l, du, dv, weight
}

// A brush is one core's working space for reading pictures.
type brush struct {
	taps [2 * mostTaps]tap
	kernel.Sampler
}

// paint fills a row of pixels with a facet's colours from one hit to another.
func (b *brush) paint(row []uint8, f *facet, first, last *hit) {
	b.Reset(len(row) / 4)
	if full := f.picture(); full == nil {
		for i := range b.Sums {
			b.Sums[i] = f.color.Times(f.light)
		}
	} else {
		taps, steps := b.spread(f, full, first, f.light), len(b.Sums)-1
		for i := range taps {
			t := &taps[i]
			start := t.point(first)
			dx, dy := (t.point(last) - start).XY()
			kernel.Line(b.Points, start, kernel.Pt(dx/steps, dy/steps))
			b.Add(&t.RGBA, t.weight)
		}
	}
	kernel.Resolve(row, b.Sums)
}

// colour returns a facet's colour at a hit times a weight.
func (b *brush) colour(f *facet, h *hit, weight int) (sum kernel.Color) {
	full := f.picture()
	if full == nil {
		return f.color.Times(weight)
	}
	taps := b.spread(f, full, h, weight)
	for i := range taps {
		t := &taps[i]
		sum += kernel.Bilinear(&t.RGBA, t.point(h)).Times(t.weight)
	}
	return sum
}

// picture returns the facet's finest level, or nil if it has only a colour.
func (f *facet) picture() *level {
	switch {
	case f.live.bare:
		return &f.live
	case len(f.levels) > 0:
		return &f.levels[0]
	}
	return nil
}

// spread shares a weight among taps. A pixel covers a patch of the picture, long
// and thin on a steep facet. It is read as a row of taps, from the two levels whose
// texels fit one tap.
func (b *brush) spread(f *facet, full *level, h *hit, weight int) []tap {
	du, dv := h.u.perX, h.v.perX
	long, short := full.squared(du, dv), full.squared(h.u.perY, h.v.perY)
	if short > long {
		du, dv, long, short = h.u.perY, h.v.perY, short, long
	}
	count, levels := 1, f.levels
	if long > 2*short { // else the root cannot reach 1.6
		// The processor guesses these branches, where it would have to wait for a conversion.
		switch steepness := math.Sqrt(long/clamp(short, 1, math.MaxFloat64)) + 0.4; {
		case steepness >= 4:
			count, long = 4, long/16
		case steepness >= 3:
			count, long = 3, long/9
		case steepness >= 2:
			count, long = 2, long/4
		}
	}
	fine, coarse, coarseShare := full, full, 0
	if len(levels) > 1 && long > 1 {
		detail := octaves(clamp(long, 1, 1e18))
		fine, coarse = &levels[min(detail>>8, len(levels)-1)], &levels[min(detail>>8+1, len(levels)-1)]
		// Most of the time one level is near enough, and costs half as much.
		coarseShare = min(256, max(0, 2*(detail&255)-128))
	}
	if count == 1 && coarseShare == 0 {
		b.taps[0].set(fine, 0, 0, weight)
		return b.taps[:1]
	}

	taps, given := 0, 0
	for i, offset := range tapOffsets[count] {
		share := int(uint32(weight)*uint32(i+1)/uint32(count)) - given
		given += share
		du, dv, far := float64(offset*du), float64(offset*dv), share*coarseShare>>8
		if share > far {
			b.taps[taps].set(fine, du, dv, share-far)
			taps++
		}
		if far > 0 {
			b.taps[taps].set(coarse, du, dv, far)
			taps++
		}
	}
	return b.taps[:taps]
}

// tapOffsets spreads each number of taps evenly along a footprint of length 1.
var tapOffsets = func() (offsets [mostTaps + 1][]float64) {
	for taps := range offsets {
		for tap := range taps {
			offsets[taps] = append(offsets[taps], (float64(tap)+0.5)/float64(taps)-0.5)
		}
	}
	return offsets
}()

func (t *tap) point(h *hit) kernel.Point {
	return kernel.Pt(t.place(t.du+h.u.at, t.width), t.place(t.dv+h.v.at, t.height))
}

// place returns where u or v lies in pix, with 16 bits of fraction.
func (l *level) place(v, size float64) int {
	if l.bare {
		return int(clamp(mad(v, size, 1.0/512-0.5), 0, size-1-1.0/512) * (1 << 16))
	}
	return int(mad(clamp(v, 0, 1), size, 0.5) * (1 << 16))
}
