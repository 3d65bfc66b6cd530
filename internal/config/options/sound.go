package options

import (
	"cmp"
	"fmt"
	"time"
)

// A Quality is how hard a video's encoder works.
type Quality string

// The qualities.
const (
	Draft  Quality = "draft"
	Normal Quality = "normal"
	Best   Quality = "best"
)

// Overlaps reports whether a clip plays on through its fade out. Its sound turns
// that on, unless it was turned off.
func (o *Options) Overlaps() bool { return o.Overlap || o.Sound && !o.Given("overlap") }

// Trimmed returns how much of a video of some length plays, which is 0 if it has
// ended before the start.
func (o *Options) Trimmed(length time.Duration) time.Duration {
	return max(0, min(length, cmp.Or(o.End, length))-o.Start)
}

func (o *Options) checkTrim() error {
	if o.End > 0 && o.End <= o.Start {
		return fmt.Errorf("end, %v, must be after start, %v: both count from the clip's beginning", o.End, o.Start)
	}
	return nil
}

// checkSound refuses flags of sound where nothing would come of them. One picture
// takes them all, so that a video's own command can be tried with -sheet. A
// playlist may hold the other half of a pair.
func (o *Options) checkSound(playlist bool) error {
	target := o.Target()
	mute := target == Sequence || target == GIF || target == Benchmark
	switch {
	case mute && len(o.Music) > 0 && !o.HoldMusic:
		return Misusef("-music needs a window, or -o with a name that ends in .mp4, .webm or .mkv")
	case mute && o.Sound:
		return Misusef("-sound needs a window or a video: for the same timing without it, use -overlap")
	case o.HoldMusic && len(o.Music) == 0 && o.Mode != Check && !playlist:
		return Misusef("-hold music needs -music FILE")
	case o.Given("quality") && target != Video:
		return Misusef("-quality is a video's: add -o with a name that ends in .mp4, .webm or .mkv")
	}
	return nil
}
