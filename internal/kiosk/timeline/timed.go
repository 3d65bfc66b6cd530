package timeline

import (
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// A Phase is what kind of time it is.
type Phase int

// The phases.
const (
	Playing Phase = iota
	Idle          // nothing is due
	Night         // the off hours
)

// Dues says which entries are due at a time of day.
func (p Plan) Dues(now time.Time) []bool {
	dues := make([]bool, len(p.Paces))
	for i, pace := range p.Paces {
		dues[i] = pace.Schedule.Due(now)
	}
	return dues
}

// Due returns the plan of only what is due at a time of day. It prefers the pictures
// of that day, unless the plan has been given a day already.
func (p Plan) Due(now time.Time) Plan {
	p.today = p.dayAt(now)
	dues, all := p.Dues(now), p
	if slices.Contains(dues, false) {
		p.Out = func(it *Item) bool { return !dues[it.Entry] || all.isOut(it) }
	}
	return p
}

// dayAt returns the day whose pictures are preferred at a time, or 0 if none ever are.
func (p Plan) dayAt(now time.Time) calendar.Date {
	if p.today != 0 || !slices.ContainsFunc(p.Paces, func(pace Pace) bool { return pace.Prefer != 0 }) {
		return p.today
	}
	return calendar.DateOf(now)
}

// farthest bounds the search for a change of schedule. A slot is cut there too.
const farthest = 24 * time.Hour

// Timed returns the slot at t of a show whose moment 0 is at origin, and whose
// place follows from nothing but that. Each set of entries that are due together
// keeps a course of its own, and when the set changes, a fade goes from one
// course to the other. So does each day, if pictures are preferred. Outside Playing,
// the slot has no item and fades for over.
func (p Plan) Timed(origin time.Time, t time.Duration, off []calendar.Hours, over time.Duration) (Slot, Phase) {
	now := origin.Add(t)
	slot, playing := p.Due(now).At(t)
	phase, night, dues, today := Playing, calendar.Within(off, now), p.Dues(now), p.dayAt(now)
	switch {
	case night:
		slot, phase = Slot{Hold: Endless}, Night
	case !playing:
		slot, phase = Slot{Hold: Endless}, Idle
	}
	scheduled := slices.ContainsFunc(p.Paces, func(pace Pace) bool { return !pace.Schedule.Always() })
	if len(off) == 0 && !scheduled && today == p.today {
		return slot, phase
	}
	same := func(moment time.Duration) bool {
		then := origin.Add(moment)
		return calendar.Within(off, then) == night &&
			(night || slices.Equal(p.Dues(then), dues) && p.dayAt(then) == today)
	}
	minute := t - now.Sub(now.Truncate(time.Minute))
	end := minute + time.Minute
	for end < slot.End() && end < t+farthest && same(end) {
		end += time.Minute
	}
	end = min(end, slot.End())
	for start := minute; start > slot.Start && start > t-farthest; start -= time.Minute {
		if !same(start - 1) {
			slot.Age, slot.Start, slot.Over = slot.Age+start-slot.Start, start, over
			if phase == Playing {
				slot.Over = p.Paces[slot.Item.Entry].Over
			}
			break
		}
	}
	slot.Over = min(slot.Over, end-slot.Start)
	slot.Hold = end - slot.Start - slot.Over
	return slot, phase
}
