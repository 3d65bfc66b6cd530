// Package move has the transitions in which whole pictures slide, zoom and spin.
// They go at a steady pace, and easing is laid over them.
//
// Every product that feeds a sum is wrapped in float64(), so that
// all processors give equal bytes.
package move

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// A Move is a transition that draws each frame whole.
type Move struct {
	draw  func(dst, from, to *image.RGBA, progress float64)
	whole [1]image.Rectangle
}

// Of returns the move whose frames a function draws. It is given a progress
// between 0 and 1, and never the ends.
func Of(draw func(dst, from, to *image.RGBA, progress float64)) *Move { return &Move{draw: draw} }

// Mix is as in transition.Transition.
func (m *Move) Mix(dst, from, to *image.RGBA, was, elapsed, total time.Duration) []image.Rectangle {
	switch now := Progress(elapsed, total); {
	case was != timing.Never && Progress(was, total) == now:
		return nil
	case now == 0:
		pixels.Copy(dst, from, dst.Rect)
	case now == 1:
		pixels.Copy(dst, to, dst.Rect)
	default:
		m.draw(dst, from, to, now)
	}
	m.whole[0] = dst.Rect
	return m.whole[:]
}

// Until is as in transition.Transition.
func (*Move) Until(elapsed, total time.Duration) time.Duration { return Until(elapsed, total) }

// Until is that of any transition that moves all the way through.
func Until(elapsed, total time.Duration) time.Duration {
	if elapsed >= total {
		return timing.Forever
	}
	return elapsed
}

// Progress returns the share of a transition that has gone by, from 0 to 1.
func Progress(elapsed, total time.Duration) float64 {
	if elapsed >= total {
		return 1
	}
	return float64(max(0, elapsed)) / float64(max(1, total))
}

// Cut shows the nearer picture. It serves a stage that is one pixel thick, where
// no point has the four neighbours that bilinear sampling needs.
func Cut(dst, from, to *image.RGBA, progress float64) {
	if progress >= 0.5 {
		from = to
	}
	pixels.Copy(dst, from, dst.Rect)
}
