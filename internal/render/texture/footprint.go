package texture

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// MostTaps is how many places along its footprint a pixel may read.
const MostTaps = 4

// A Footprint is the part of a picture that one pixel covers, long and thin where the
// picture is seen at a slant. It is read as a row of taps, from the two levels whose
// texels fit one tap. Two that are read alike are equal.
type Footprint struct {
	fine, coarse *Level
	coarseShare  int // out of 256
	taps         int
	du, dv       float64 // its longer side
}

// Footprint returns that of a pixel across which u and v change as given, for up to so many taps.
func (t *Texture) Footprint(u, v *vec.Plane, mostTaps int) Footprint {
	f := Footprint{fine: &t.full, taps: 1, du: u.PerX, dv: v.PerX}
	long, short := t.squared(u.PerX, v.PerX), t.squared(u.PerY, v.PerY)
	if short > long {
		f.du, f.dv, long, short = u.PerY, v.PerY, short, long
	}
	if mostTaps > 1 && long > 2*short { // else the root cannot reach 1.6
		f.taps = int(vec.Clamp(math.Sqrt(long/vec.Clamp(short, 1, math.MaxFloat64))+0.4, 1, float64(mostTaps)))
		long /= float64(f.taps * f.taps)
	}
	if t.Mipmapped() && long > 1 {
		// The exponent and mantissa of a float are a piecewise linear logarithm.
		level := (int(math.Float64bits(vec.Clamp(long, 1, 1e18))>>44) - 1023<<8) / 2 // in 256ths
		// One level costs half as much as two. It is near enough half of the time, or three quarters if speed
		// matters so much that there is only one tap.
		haste := 2
		if mostTaps == 1 {
			haste = 4
		}
		switch share := haste*(level&255-128) + 128; {
		case share <= 0:
			f.fine = t.Level(level >> 8)
		case share >= 256:
			f.fine = t.Level(level>>8 + 1)
		default:
			f.fine, f.coarse, f.coarseShare = t.Level(level>>8), t.Level(level>>8+1), share
		}
	}
	if f.taps == 1 {
		f.du, f.dv = 0, 0
	}
	return f
}

// squared returns the square of a step's length in texels.
func (t *Texture) squared(du, dv float64) float64 {
	du, dv = du*t.full.Width, dv*t.full.Height
	return vec.Mad(du, du, float64(dv*dv))
}

// A Tap is one bilinear sample of a level, a little way from a pixel's middle.
type Tap struct {
	*Level
	DU, DV float64
	Weight int
}

// Taps is room for any footprint's.
type Taps [2 * MostTaps]Tap

// Taps shares a weight among the footprint's taps.
func (f *Footprint) Taps(room *Taps, weight int) []Tap {
	count, given := 0, 0
	add := func(l *Level, offset float64, weight int) {
		if weight > 0 {
			t := &room[count]
			t.Level, t.DU, t.DV, t.Weight = l, float64(offset*f.du), float64(offset*f.dv), weight
			count++
		}
	}
	for i, offset := range tapOffsets[f.taps] {
		share := int(uint32(weight*(i+1))/uint32(f.taps)) - given
		coarse := share * f.coarseShare >> 8
		add(f.fine, offset, share-coarse)
		add(f.coarse, offset, coarse)
		given += share
	}
	return room[:count]
}

// tapOffsets spreads each number of taps evenly along a footprint of length 1.
var tapOffsets = func() (offsets [MostTaps + 1][]float64) {
	for taps := range offsets {
		for tap := range taps {
			offsets[taps] = append(offsets[taps], (float64(tap)+0.5)/float64(taps)-0.5)
		}
	}
	return offsets
}()
