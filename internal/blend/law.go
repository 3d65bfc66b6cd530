package blend

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/pace"
)

// Passes is how many passes the classic fade needs to remove a black pixel.
const Passes = 255

// A Law gives every schema level an alpha at each moment of a fade. A brighter
// level never has a higher alpha, which is what lets whole blocks be skipped.
type Law interface {
	// fill sets alphas[level] for the levels of a schema, from its darkest to
	// its brightest, with 0 < elapsed < total.
	fill(alphas []uint8, levels levelRange, elapsed, total time.Duration)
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

func (law *Classic) fill(alphas []uint8, _ levelRange, elapsed, total time.Duration) {
	copy(alphas, law[pace.Rate{Steps: Passes, Per: total}.Step(elapsed)][:])
}

// Smooth is the law of a soft edge that travels at a steady pace from the
// brightest level to the darkest. Its value is the edge's width, from 0 to 1.
type Smooth float64

func (softness Smooth) fill(alphas []uint8, levels levelRange, elapsed, total time.Duration) {
	const one = 1 << 32 // positions are in levels, with 32 bits of fraction
	alphas = alphas[levels.darkest : int(levels.brightest)+1]
	spread := int64(len(alphas) - 1)
	if spread == 0 {
		remaining, _ := pace.MulDiv(512, int64(total-elapsed), int64(total))
		alphas[0] = uint8(min(255, (remaining+1)/2))
		return
	}
	soft := int64(softness * one)
	width := spread * soft
	remaining, _ := pace.MulDiv(spread*one, int64(total-elapsed), int64(total))
	front, _ := pace.MulDiv(remaining, one+soft, one)

	for level := range alphas {
		switch ahead := front - int64(level)*one; {
		case ahead >= width:
			alphas[level] = 255
		case ahead <= 0:
			clear(alphas[level:])
			return
		default:
			u := ahead << 15 / width
			smoothstep := u * u * (3<<15 - 2*u) // 45 bits of fraction
			alphas[level] = uint8(min(255, (smoothstep+1<<36)>>37))
		}
	}
}
