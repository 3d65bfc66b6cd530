package quad3d

import (
	"math"
	"math/bits"

	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A pixel of a patch has 16 samples, and a mask has a bit for each.
const (
	samples    = 16
	allSamples = 1<<samples - 1
)

// sampleAt gives each sample's place in the pixel. No two share a row or a
// column, so upright and level edges get all 16 shades too.
var sampleAt = func() (at [samples]struct{ x, y float64 }) {
	for i := range at {
		at[i].x, at[i].y = vec.Half(2*sampleColumn(i)+1)/samples, vec.Half(2*i+1)/samples
	}
	return at
}()

// sampleX is each sample's x, with 32 bits of fraction.
var sampleX = func() (x [samples]int64) {
	for i := range x {
		x[i] = int64(sampleAt[i].x * (1 << 32))
	}
	return x
}()

func sampleColumn(i int) int { return (5*i + 2) & (samples - 1) }

// placeSums adds up the places of the samples in each byte of a mask.
var placeSums = func() (sums [2][256]struct{ x, y, count float64 }) {
	for i, at := range sampleAt {
		for mask := range 256 {
			if sum := &sums[i/8][mask]; mask>>(i%8)&1 != 0 {
				sum.x, sum.y, sum.count = sum.x+at.x, sum.y+at.y, sum.count+1
			}
		}
	}
	return sums
}()

// centroid returns the middle of a mask's samples. That is inside the patch, where the pixel's middle may not be.
func centroid(mask uint16) (x, y float64) {
	if mask == allSamples {
		return 0.5, 0.5
	}
	low, high := &placeSums[0][mask&255], &placeSums[1][mask>>8]
	count := low.count + high.count
	return (low.x + high.x) / count, (low.y + high.y) / count
}

// nearer returns those of some samples at which one depth is less than another.
func nearer(z, other vec.Plane, among uint16) (mask uint16) {
	switch {
	case hides(z, other):
		return among
	case hides(other, z):
		return 0
	}
	for ; among != 0; among &= among - 1 {
		at := &sampleAt[bits.TrailingZeros16(among)%samples]
		if vec.Mad(z.PerX-other.PerX, at.x-0.5, vec.Mad(z.PerY-other.PerY, at.y-0.5, z.At-other.At)) < 0 {
			mask |= among & -among
		}
	}
	return mask
}

// hides reports whether one depth is less than another all over a pixel.
func hides(near, far vec.Plane) bool {
	return float64(2*(far.At-near.At)) > math.Abs(far.PerX-near.PerX)+math.Abs(far.PerY-near.PerY)
}
