package kiosk

import (
	"errors"
	"time"

	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// A clocked cursor takes its place from the time alone, as -sync and exports need.
type clocked struct {
	library *library
	off     []calendar.Hours // an export's; a window keeps them itself, since it can be woken
	length  time.Duration    // of an export of one lap
	closing time.Duration    // when that lap's last scene comes to stay; 0 if it fades back to the first

	current, coming *cue // nil if they must be worked out again
}

func (c *clocked) next(on *stage, m show.Moment) (cue, urgency) {
	zone := m.Now.Location()
	if c.current == nil || m.T < c.current.Start || m.T >= c.current.End() {
		c.current, c.coming = new(c.at(m.T, zone)), nil
	}
	wanted := *c.current
	if !on.has(wanted) {
		// A fade needs what it comes from, unless it comes from this screen's own night.
		if m.T < wanted.Start+wanted.Over && wanted.Start > 0 && (c.off != nil || !on.shows(deck.Night)) {
			if before := c.at(wanted.Start-1, zone); !on.has(before) {
				return before, due
			}
		}
		return wanted, due
	}
	on.slot.Hold = wanted.End() - on.slot.Start - on.slot.Over
	if !mayLoad(on.slot, m.T) {
		return cue{}, unneeded
	}
	if c.coming == nil {
		c.coming = new(c.at(wanted.End(), zone))
	}
	if on.has(*c.coming) {
		return cue{}, unneeded
	}
	return *c.coming, ahead
}

func (*clocked) pass(cue) {}

func (c *clocked) replan(*stage) { c.current = nil }

func (*clocked) hurry(heading, time.Duration) {}

func (*clocked) steer(c show.Command, _ *stage, _ time.Time) error {
	if c.Verb == show.Arrive { // it plays in its turn
		return nil
	}
	return errors.New("this screen keeps in step with the clock, so it cannot change scene")
}

// at returns the cue at t. The slot of a file that cannot play is filled by the
// last one that could.
func (c *clocked) at(t time.Duration, zone *time.Location) cue {
	if c.closing > 0 && t >= c.closing {
		last := c.at(c.closing-1, zone)
		last.Hold = timeline.Endless
		return last
	}
	const farthestBack = 32
	first := c.planned(t, zone)
	found := first
	for range farthestBack {
		if found.notice != nil || !c.library.isOut(&found.Item) {
			found.Hold += first.End() - found.End()
			return found
		}
		found = c.planned(max(0, found.Start-1), zone)
	}
	return cue{Slot: timeline.Slot{Start: first.Start, Hold: first.End() - first.Start}, notice: deck.Empty}
}

func (c *clocked) planned(t time.Duration, zone *time.Location) cue {
	o, origin := c.library.top.Options, time.Unix(0, 0).In(zone)
	if !o.Show.Synced {
		origin = o.Show.Now
	}
	slot, phase := c.library.plan.Timed(origin, t, c.off, o.Slide.Over)
	switch phase {
	case timeline.Night:
		return cue{Slot: slot, notice: deck.Night}
	case timeline.Idle:
		return cue{Slot: slot, notice: c.library.emptyNotice(origin.Add(t))}
	}
	return cue{Slot: slot, planned: slot}
}
