package kernel

import (
	"math"
	"math/bits"
)

// An edge narrower than this many levels is too steep for a curve's guess.
const narrowestCurve = 1024

// A curve is the smooth law's table of 16-bit levels, in a form that fits vector
// registers. A smoothstep in 16 bits guesses an alpha that is right or one too
// low, and how many of the edge's levels lie above that alpha settles which.
type curve struct {
	above       [256]uint16
	first, last uint16 // a level is k = level-first into the edge, from 0 to last
	top, slope  uint16 // and at top - (k<<shift)*(1+slope/65536) on the smoothstep
	shift       uint64
	usable      bool
}

// fit sets c to an edge's alphas. Its first level is ahead of its front by some
// of its width, both as [Smooth.place] counts.
func (c *curve) fit(alphas []uint8, first int, ahead, width int64) {
	if width < narrowestCurve*oneLevel {
		return
	}
	*c = curve{first: uint16(first), last: uint16(len(alphas) - 1), usable: true}
	var reach [256]uint16
	for k, alpha := range alphas {
		reach[alpha] = uint16(k + 1)
	}
	for alpha := 254; alpha >= 0; alpha-- {
		c.above[alpha] = max(c.above[alpha+1], reach[alpha+1])
	}
	c.shift = uint64(bits.LeadingZeros16(uint16(width / oneLevel)))
	c.top = uint16(ahead >> 16 * math.MaxUint16 / (width >> 16))
	c.slope = uint16(max(0, math.MaxUint16<<32/(width<<c.shift>>16)-1<<16))
}
