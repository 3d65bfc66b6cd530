package wipe

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// Passes is how many passes the classic fade needs to remove a black pixel.
const Passes = 255

// An interval is the levels from first up to, but not including, end.
type interval struct{ first, end int }

// A Table is the first picture's alpha for each level, at one moment. It has 8 bits of
// levels or 16.
type Table []uint8

// LookUp gives the alphas of some 16-bit levels.
func (t Table) LookUp(alphas []uint8, levels []uint16) {
	for i, level := range levels {
		if len(t) == 1<<8 {
			level = to8Bits(level)
		}
		alphas[i] = t[level]
	}
}

// A Law gives every schema level an alpha at each moment of a fade. A brighter
// level never has a higher alpha, which is what lets whole blocks be skipped.
// Its methods are given a schema's levels, and 0 < elapsed < total.
type Law interface {
	// edge returns the levels below which the alpha is 255, and beyond which it is 0.
	edge(levels interval, elapsed, total time.Duration) interval
	// fill sets the alphas of the edge's levels.
	fill(t Table, levels interval, elapsed, total time.Duration)
	// until returns the first moment whose alphas may differ. Elapsed may be 0.
	until(elapsed, total time.Duration) time.Duration
}

// Classic is the article's law: the alpha of each red value after each pass.
type Classic [Passes + 1][256]uint8

// NewClassic returns the classic law for a speed from 1 (fast) to 255 (slow).
func NewClassic(speed int) *Classic {
	law := new(Classic)
	for red := range 256 {
		alpha := 255
		for pass := range law {
			law[pass][red] = uint8(alpha)
			alpha = max(0, alpha-max(1, red/max(1, speed-pass)))
		}
	}
	return law
}

// Gone returns the first pass at which nothing is left of a pixel.
func (law *Classic) Gone(red uint8) int {
	pass := 0
	for law[pass][red] != 0 {
		pass++
	}
	return pass
}

func passes(total time.Duration) timing.Rate { return timing.Rate{Steps: Passes, Per: total} }

func (law *Classic) edge(levels interval, elapsed, total time.Duration) interval {
	alphas := &law[passes(total).Step(elapsed)]
	for levels.end > levels.first && alphas[levels.end-1] == 0 {
		levels.end--
	}
	return levels
}

func (law *Classic) fill(t Table, _ interval, elapsed, total time.Duration) {
	copy(t, law[passes(total).Step(elapsed)][:])
}

func (*Classic) until(elapsed, total time.Duration) time.Duration {
	return passes(total).Start(passes(total).Step(elapsed) + 1)
}

// Smooth is the law of a soft edge that travels at a steady pace from the
// brightest level to the darkest. Its value is the edge's width, from 0 to 1.
type Smooth float64

const oneLevel = 1 << 32 // the edge's place has 32 bits of fraction

// place returns how far above the darkest level the edge ends, and its width.
func (softness Smooth) place(levels interval, elapsed, total time.Duration) (front, width int64) {
	spread, soft := int64(levels.end-levels.first-1), int64(softness*oneLevel)
	remaining, _ := timing.MulDiv(spread*oneLevel, int64(total-elapsed), int64(total))
	front, _ = timing.MulDiv(remaining, oneLevel+soft, oneLevel)
	return front, spread * soft
}

func (softness Smooth) edge(levels interval, elapsed, total time.Duration) interval {
	if levels.end-levels.first == 1 {
		return levels
	}
	front, width := softness.place(levels, elapsed, total)
	back, front := front-width+width/24, front-width/44 // the smoothstep's tails round to 255 and 0
	first := min(levels.end, levels.first+max(0, int(back>>32)+1))
	return interval{first, min(levels.end, max(first, levels.first+int((front+oneLevel-1)>>32)))}
}

func (softness Smooth) fill(t Table, levels interval, elapsed, total time.Duration) {
	if levels.end-levels.first == 1 {
		remaining, _ := timing.MulDiv(512, int64(total-elapsed), int64(total))
		t[levels.first] = uint8(min(255, (remaining+1)/2))
		return
	}
	edge := softness.edge(levels, elapsed, total)
	if edge.first == edge.end {
		return
	}
	// From level to level, u = ahead<<15 / width falls by a steady fraction.
	front, width := softness.place(levels, elapsed, total)
	ahead := front - int64(edge.first-levels.first)*oneLevel
	u, rest, fall, fallRest := ahead<<15/width, ahead<<15%width, oneLevel<<15/width, oneLevel<<15%width
	alphas := t[edge.first:edge.end]
	for i := range alphas {
		smoothstep := u * u * (3<<15 - 2*u) // 45 bits of fraction
		alphas[i] = uint8(min(255, (smoothstep+1<<36)>>37))
		rest -= fallRest
		borrow := rest >> 63
		u, rest = u-fall+borrow, rest+borrow&width
	}
}

func (Smooth) until(elapsed, _ time.Duration) time.Duration { return elapsed }
