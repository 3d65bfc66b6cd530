package timeline

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"
)

// This file times one lap as a video.

// FirstLap yields the slots of the first lap.
func (p Plan) FirstLap() iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		items := p.Lap(0)
		if len(items) > 0 && p.OnBeats() {
			for s := range p.onBeats(0) {
				if s.Lap > 0 || !yield(s) {
					return
				}
			}
		}
		var end time.Duration
		for i, it := range items {
			s := p.Slot(*it)
			if s.Start = end; i == 0 {
				s = p.Opening(*it)
			}
			if end = min(Endless, s.End()); !yield(s) {
				return
			}
		}
	}
}

func (p Plan) lastOfLap() (last Slot) {
	for s := range p.FirstLap() {
		last = s
	}
	return last
}

// LapEnd returns when the fade out of the first lap's last item starts.
func (p Plan) LapEnd() time.Duration { return p.lastOfLap().End() }

// Film returns how long one lap is as a video: until it has faded back to its
// first item or, if it Closes, until it has gone to black. A last video that
// overlaps plays on through that. On beats, it closes on the last.
func (p Plan) Film() time.Duration {
	items := p.Lap(0)
	if len(items) == 0 {
		return 0
	}
	switch last := items[len(items)-1]; {
	case p.OnBeats() && p.Closes:
		return p.lastTurn()
	case p.OnBeats():
		s := p.lastOfLap()
		return s.End() + s.Out
	case !p.Closes && p.Ends == 0:
		return p.LapEnd() + p.Slot(*items[0]).Over
	case p.overlaps(last):
		return p.LapEnd() + p.overlap(last)
	}
	return p.LapEnd() + p.Ends
}

// Musical reports whether some scenes hold for the music.
func (p Plan) Musical() bool {
	return slices.ContainsFunc(p.Paces, func(pace Pace) bool { return pace.Shares })
}

// FitMusic makes the Film as long as some music, by setting the Hold of the Paces
// that share it, in the plan's copies too. If it fails or none does, it changes nothing.
func (p Plan) FitMusic(music time.Duration) error {
	if !p.Musical() {
		return nil
	}
	trial := p
	trial.Paces = slices.Clone(p.Paces)
	holding := func(hold time.Duration) time.Duration {
		for i := range trial.Paces {
			if trial.Paces[i].Shares {
				trial.Paces[i].Hold = hold
			}
		}
		return trial.Film()
	}
	const probe = time.Second
	shortest := holding(1)
	scenes := (holding(probe+1) - shortest) / probe
	switch {
	case music == 0:
		return errors.New("the hold is the music's, and there is no music that can be played")
	case scenes == 0:
		return errors.New("no scene can hold for the music: each is a video or has a hold of its own")
	case shortest > music:
		return fmt.Errorf("the music lasts %v, and the fades and fixed holds alone take %v: "+
			"use longer music, fewer pictures or a shorter -over",
			music.Round(time.Second/10), shortest.Round(time.Second/10))
	}
	holding(1 + (music-shortest+scenes-1)/scenes)
	copy(p.Paces, trial.Paces)
	return nil
}

func (p Plan) overlaps(it *Item) bool { return p.playsOut(*it) && p.Paces[it.Entry].Overlaps }

// overlap returns how much of a video plays during the next item's fade. Its own
// fade in is never cut short, and its slot never comes to nothing.
func (p Plan) overlap(it *Item) time.Duration {
	if !p.overlaps(it) {
		return 0
	}
	return max(0, min(p.FadeAfter(*it), it.Length-max(1, p.Paces[it.Entry].Over)))
}

// FadeAfter returns the length of the fade that follows an item. Where the order
// changes from lap to lap it is the shortest that can, since laps must be equally
// long, and a video may come to rest but must not lose its end.
func (p Plan) FadeAfter(it Item) time.Duration {
	shortest, varies := Endless, p.Shuffle
	for _, pace := range p.Paces {
		shortest, varies = min(shortest, pace.Over), varies || pace.Prefer != 0
	}
	if varies {
		return shortest
	}
	place, _ := slices.BinarySearchFunc(p.items, it, Item.Compare)
	for i := range p.items {
		if next := &p.items[(place+1+i)%len(p.items)]; !p.isOut(next) {
			return p.Paces[next.Entry].Over
		}
	}
	return shortest
}
