// Package beat finds the beats of a song, and says when those of a show fall. It opens no file and reads no clock.
package beat

import (
	"slices"
	"time"
)

// A Grid is a show's beats, numbered from 0. They go round for ever, and never change.
type Grid struct {
	beats []time.Duration
	lap   time.Duration
	// Lead is how long before its beat something sudden is to happen.
	Lead time.Duration
}

// Even returns the grid of a tempo, whose beat 0 is at time 0.
func Even(bpm float64) *Grid {
	return &Grid{beats: []time.Duration{0}, lap: time.Duration(float64(time.Minute) / bpm)}
}

// Heard returns the grid of some music that goes round after a lap. The beats are in order, and within that.
//
// A frame shows only what has begun, so at 30 a second a cut is seen up to 33 ms late. The lead halves that.
func Heard(beats []time.Duration, lap time.Duration) *Grid {
	return &Grid{beats: beats, lap: lap, Lead: 15 * time.Millisecond}
}

// Time returns when a beat falls. It is not negative.
func (g *Grid) Time(beat int64) time.Duration {
	each := int64(len(g.beats))
	return time.Duration(beat/each)*g.lap + g.beats[beat%each]
}

// Count returns how many beats have fallen by t, which is the number of the next.
func (g *Grid) Count(t time.Duration) int64 {
	if t < 0 {
		return 0
	}
	within, _ := slices.BinarySearch(g.beats, t%g.lap+1)
	return int64(t/g.lap)*int64(len(g.beats)) + int64(within)
}

// Nearest returns the beat that is nearest to t.
func (g *Grid) Nearest(t time.Duration) int64 {
	next := g.Count(t)
	if next > 0 && t-g.Time(next-1) < g.Time(next)-t {
		return next - 1
	}
	return next
}

// A Pulse jumps to 1 on each beat, and eases back to 0 by the next. Its moments are a scene's own.
type Pulse struct {
	Grid   *Grid         // with none, it stays at 0
	Origin time.Duration // the show's time at the scene's 0
}

// MeanPulse is a pulse's height over any beat.
const MeanPulse = 0.25

// At returns the pulse's height, and the area under it since the scene's 0, in seconds.
func (p Pulse) At(t time.Duration) (height, area float64) {
	if p.Grid == nil {
		return 0, 0
	}
	origin := p.Origin + p.Grid.Lead
	_, wholeBefore, partBefore := p.Grid.pulse(origin)
	height, whole, part := p.Grid.pulse(origin + t)
	return height, float64(((whole - wholeBefore).Seconds() + part - partBefore) * MeanPulse)
}

// pulse returns the height at t. Its mean would take the sum of whole and part to cover the area so far.
func (g *Grid) pulse(t time.Duration) (height float64, whole time.Duration, part float64) {
	next := g.Count(t)
	if next == 0 {
		return 0, g.Time(0), 0
	}
	last := g.Time(next - 1)
	length := (g.Time(next) - last).Seconds()
	left := 1 - (t-last).Seconds()/length
	height = float64(left * left * left)
	return height, last, float64(length * (1 - float64(height*left)))
}
