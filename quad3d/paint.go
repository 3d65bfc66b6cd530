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
	weight uint64
}

// set fills a tap in place, since a copy of fresh fields stalls the processor.
func (t *tap) set(l *level, du, dv float64, weight uint64) {
	t.level, t.du, t.dv, t.weight = l, du, dv, weight
}

// A brush is one core's working space for reading pictures.
type brush struct {
	taps [2 * mostTaps]tap
	sums [cameraRun]uint64
	path kernel.Path
}

// paint fills a row of pixels with a facet's colours from one hit to another.
func (b *brush) paint(row []uint8, f *facet, first, last *hit) {
	sums, full := b.sums[:len(row)/4], f.picture()
	if full == nil {
		for i := range sums {
			sums[i] = f.color * f.light
		}
		kernel.Resolve(row, sums)
		return
	}
	taps := b.spread(f, full, first, f.light)
	// A short span's few pixels cost less than going through blend for each tap. The assembly counts in 32 bits.
	if useVectors && len(sums) <= patchRun && !full.bare && full.width+full.height < 1<<15-2 {
		paintVector(row, taps, first, last)
		return
	}
	if len(taps) == 1 {
		t := &taps[0]
		b.aim(t, first, last, len(sums)-1)
		kernel.Paint(row, sums, t.pix, t.stride, &b.path, t.weight)
		return
	}
	clear(sums)
	for i := range taps {
		t := &taps[i]
		b.aim(t, first, last, len(sums)-1)
		kernel.Sample(sums, t.pix, t.stride, &b.path, t.weight)
	}
	kernel.Resolve(row, sums)
}

// colour returns a facet's colour at a hit times a weight, in blend's lanes.
func (b *brush) colour(f *facet, h *hit, weight uint64) (sum uint64) {
	full := f.picture()
	if full == nil {
		return f.color * weight
	}
	taps := b.spread(f, full, h, weight)
	for i := range taps {
		t := &taps[i]
		sum += kernel.Bilinear(t.pix, t.stride, t.place(t.du+h.u.at, t.width), t.place(t.dv+h.v.at, t.height)) * t.weight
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
func (b *brush) spread(f *facet, full *level, h *hit, weight uint64) []tap {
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
	fine, coarse, coarseShare := full, full, uint64(0)
	if len(levels) > 1 && long > 1 {
		detail := octaves(clamp(long, 1, 1e18))
		fine, coarse = &levels[min(detail>>8, len(levels)-1)], &levels[min(detail>>8+1, len(levels)-1)]
		// Most of the time one level is near enough, and costs half as much.
		coarseShare = uint64(min(256, max(0, 2*(detail&255)-128)))
	}
	if count == 1 && coarseShare == 0 {
		b.taps[0].set(fine, 0, 0, weight)
		return b.taps[:1]
	}

	taps, given := 0, uint64(0)
	for i, offset := range tapOffsets[count] {
		share := uint64(uint32(weight)*uint32(i+1)/uint32(count)) - given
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

// aim sets the path of a tap, in even steps between two hits.
func (b *brush) aim(t *tap, first, last *hit, steps int) {
	const rowsAhead = 3
	x, y := t.place(t.du+first.u.at, t.width), t.place(t.dv+first.v.at, t.height)
	b.path.X, b.path.StepX = x, (t.place(t.du+last.u.at, t.width)-x)/steps
	b.path.Y, b.path.StepY = y, (t.place(t.dv+last.v.at, t.height)-y)/steps
	b.path.Ahead = (int(first.v.perY*t.height*rowsAhead)+1)*t.stride + 4*int(first.u.perY*t.width*rowsAhead)
}

// place returns where u or v lies in pix, with 16 bits of fraction.
func (l *level) place(v, size float64) int {
	if l.bare {
		return int(clamp(mad(v, size, 1.0/512-0.5), 0, size-1-1.0/512) * (1 << 16))
	}
	return int(mad(clamp(v, 0, 1), size, 0.5) * (1 << 16))
}
