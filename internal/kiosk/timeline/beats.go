package timeline

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"time"
)

// This file times a plan by the beats of its music.

// stretch is about how many slots are counted from one known beat. A clip's beats depend on the tempo at its turn,
// so laps can differ, and the slot at a far moment could otherwise be had only by counting all before it.
const stretch = 512

// OnBeats reports whether every change falls on a beat. A scene that has a hold then lasts to the nearest.
func (p Plan) OnBeats() bool {
	return p.Grid != nil && slices.ContainsFunc(p.Paces, func(pace Pace) bool { return pace.Beats > 0 })
}

// counted returns a slot that comes on a beat, with the beat on which it goes.
func (p Plan) counted(s Slot, from int64) Slot {
	const slack = 25 * time.Millisecond // a clip that was cut to the beat may be a frame short
	pace, start := &p.Paces[s.Item.Entry], p.Grid.Time(from)
	if from == 0 {
		start = 0
	}
	switch length := s.Item.Length; {
	case p.playsOut(s.Item):
		if pace.Overlaps {
			length -= pace.Over
		}
		s.Beats[1] = p.Grid.Count(start+length+slack) - 1
	case pace.Beats > 0:
		s.Beats[1] = from + int64(pace.Beats)
	default:
		s.Beats[1] = p.Grid.Nearest(start + pace.Over + pace.Hold)
	}
	s.Beats = [2]int64{from, max(from+1, s.Beats[1])}
	return s
}

// until returns a slot that has its start, with the hold that takes it to the next. The fade between them is no
// longer than either.
func (p Plan) until(s, next Slot) Slot {
	turn := p.Grid.Time(s.Beats[1])
	half := min(p.Paces[next.Item.Entry].Over, turn-p.Grid.Time(s.Beats[0]), p.Grid.Time(next.Beats[1])-turn) / 2
	held := s.Start + s.Over
	s.Out = 2 * max(0, min(half, turn-held))
	s.Hold = max(0, turn-cmp.Or(s.Out/2, p.Grid.Lead)-held)
	return s
}

// lastTurn returns the time of the beat that ends the first lap.
func (p Plan) lastTurn() time.Duration {
	if last := p.lastOfLap(); last.Beats[1] > 0 {
		return p.Grid.Time(last.Beats[1])
	}
	return 0
}

// stretches returns the laps of one, and their beats if each is as the first. Something must play.
func (p Plan) stretches() (laps, beats, slots int64) {
	items := p.Lap(0)
	for _, it := range items {
		beats = p.counted(Slot{Item: *it}, beats).Beats[1]
	}
	laps = 1 + stretch/int64(len(items))
	return laps, laps * beats, laps * int64(len(items))
}

// onBeats yields the slots from the start of a stretch, for ever. Where laps differ, each stretch's last is cut
// short. The first slot has no fade, which is right only for the show's first.
func (p Plan) onBeats(first int64) iter.Seq[Slot] {
	laps, beats, slots := p.stretches()
	return func(yield func(Slot) bool) {
		var s Slot
		for n := first; ; n++ {
			l, seat, number := p.lap(n*laps), 0, n*slots
			for from := n * beats; from < (n+1)*beats; from, seat, number = s.Beats[1], l.next(seat), number+1 {
				if seat == l.seats() {
					l, seat = p.lap(l.number+1), 0
				}
				next := p.counted(p.slotAt(l, seat), from)
				next.Number, next.Beats[1], next.Over = number, min(next.Beats[1], (n+1)*beats), 0
				if s.Beats[1] > 0 {
					if s = p.until(s, next); !yield(s) {
						return
					}
					next.Start, next.Over = s.End(), s.Out
				}
				s = next
			}
		}
	}
}

func (p Plan) atBeat(t time.Duration) (s Slot) {
	_, beats, _ := p.stretches()
	for s = range p.onBeats(max(0, p.Grid.Count(t)/beats-1)) {
		if s.End() > t {
			break
		}
	}
	return s
}

// Follow returns a slot as it comes on time after another, and before a third.
func (p Plan) Follow(before, s, after Slot) Slot {
	if s.Start = before.End(); before.Beats[1] > 0 {
		s.Over = before.Out
	} else if s.Start == 0 {
		s.Over = 0
	}
	s.Beats[0] = before.Beats[1]
	return p.Keep(s, after)
}

// Keep returns a slot that has its start and its fade, with a hold that ends it on a beat. If it is early or late
// it stays for more or fewer, so that the changes go on falling at the same places in the bar.
func (p Plan) Keep(s, after Slot) Slot {
	from := s.Beats[0]
	if s.Start > 0 {
		from = p.Grid.Nearest(s.Start + s.Over/2)
	}
	if each := int64(p.Paces[s.Item.Entry].Beats); each > 0 && !p.playsOut(s.Item) {
		from = s.Beats[0] + each*int64(math.Round(float64(from-s.Beats[0])/float64(each)))
	}
	s = p.counted(s, max(0, from))
	s.Beats[1] = max(s.Beats[1], p.Grid.Count(s.Start+s.Over-1))
	return p.until(s, p.counted(after, s.Beats[1]))
}

// Late returns a slot that starts at t, later than it should, with a fade whose middle is on the next beat.
func (p Plan) Late(s Slot, t time.Duration) Slot {
	s.Start, s.Over = t, 2*min(time.Second, p.Grid.Time(p.Grid.Count(t))-t)
	return s
}
