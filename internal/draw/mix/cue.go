package mix

import (
	"math"
	"time"
)

// Rate is how many frames of sound make a second.
const Rate = 48000

// A Frame is one sample for the left and one for the right. Full scale is 1.
type Frame [2]float32

// Frames returns how many frames make a time, which may be decades.
func Frames(d time.Duration) int64 {
	return int64(d/time.Second)*Rate + int64(math.Round((d%time.Second).Seconds()*Rate))
}

// Duration undoes Frames.
func Duration(frames int64) time.Duration {
	return time.Duration(frames/Rate)*time.Second + time.Duration(frames%Rate)*time.Second/Rate
}

// A Source is a sound that can be read from anywhere, by one goroutine at a time.
type Source interface {
	// Read fills dst with the frames from at on, which is not negative. It reports
	// false unless it has them all: they may be past its end, or not decoded yet.
	Read(dst []Frame, at int64) (ok bool, err error)
}

// A Ramp is the time that a sound takes to come or to go.
type Ramp struct{ Start, Length time.Duration }

func (r *Ramp) progress(t time.Duration) float64 {
	switch {
	case t < r.Start:
		return 0
	case t-r.Start >= r.Length:
		return 1
	}
	return float64(t-r.Start) / float64(r.Length)
}

// A Cue places a source in a show's time.
type Cue struct {
	Source  Source
	Start   time.Duration // when the source's first frame is due
	In, Out *Ramp         // nil for none
	Gain    float64       // in decibels
	Music   bool          // it gives way to the cues that are not
}

// presence returns how much of a cue there is at t, from 0 to 1. Those of two
// cues that cross add up to 1.
func (c Cue) presence(t time.Duration) float64 {
	if t < c.Start {
		return 0
	}
	presence := 1.0
	if c.In != nil {
		presence = c.In.progress(t)
	}
	if c.Out != nil {
		presence *= 1 - c.Out.progress(t)
	}
	return presence
}
