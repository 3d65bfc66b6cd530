package speaker

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
)

// These are in frames.
const (
	inStep    = 4 * mix.Rate / 1000   // a drift that is left alone
	outOfStep = 25 * mix.Rate / 1000  // one that slipping has not kept down
	jumped    = 150 * mix.Rate / 1000 // a gap that is no error of measurement
)

// A follower keeps the sound in step with the show. A sound card has a clock of
// its own, which gains or loses a third of a second an hour, and how much it has
// played is only known to the nearest buffer.
type follower struct {
	started bool
	at      int64   // where the next block starts, if nothing is corrected
	drift   float64 // how far behind the show that is, on average
}

// next returns where the next block starts, given where it seems due. It slips by
// one frame a block, which the mixer's blending makes inaudible, and jumps only
// where that is not enough.
func (f *follower) next(due int64) int64 {
	behind := float64(due - f.at)
	f.drift += (behind - f.drift) / 32
	switch {
	case !f.started || math.Abs(behind) > jumped:
		f.started, f.at, f.drift = true, due, 0
	case math.Abs(f.drift) > outOfStep:
		f.at, f.drift = f.at+int64(f.drift), 0
	case math.Abs(f.drift) > inStep:
		slip := math.Copysign(1, f.drift)
		f.at, f.drift = f.at+int64(slip), f.drift-slip
	}
	f.at += mix.BlockSize
	return f.at - mix.BlockSize
}
