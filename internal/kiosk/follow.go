package kiosk

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/config/calendar"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
)

// This file is for a kiosk whose place follows from the time alone.

// follow puts on stage what the plan has at a moment. Only an export waits for it.
func (k *Kiosk) follow(m show.Moment) error {
	if problem, broken := k.current.Broken(); broken { // a window has seen to it already
		k.faults.add(problem, nil, m.Now)
		return k.startAgain(problem.Err)
	}
	for k.current == nil || k.replan || m.T < k.slot.Start || m.T >= k.slot.End() {
		wanted := k.turnAt(m.T)
		if !k.holds(wanted) && m.T < wanted.Start+wanted.Over && wanted.Start > 0 {
			// A fade needs what it comes from, unless it comes from this screen's own night.
			if before := k.turnAt(wanted.Start - 1); !k.holds(before) && (k.export || k.current == nil || k.current.Notice != deck.Night) {
				wanted = before
			}
		}
		if k.replan = true; k.holds(wanted) {
			k.slot.Hold, k.replan, k.next = wanted.End()-k.slot.Start-k.slot.Over, false, nil
			continue
		}
		ready := k.deck.Prepare(k.request(wanted))
		if k.export {
			ready = k.deck.Await(k.request(wanted))
		}
		if ready == nil || k.ctx.Err() != nil {
			return k.ctx.Err()
		}
		switch slide := k.take(wanted, m.Now); {
		case slide != nil:
			k.begin(slide, wanted.Slot, timing.Forever)
			k.slot, k.remake, k.stale, k.hurry = wanted.Slot, false, false, 0
			k.played++
		case k.export:
			return k.startAgain(ready.Problems[len(ready.Problems)-1].Err)
		}
	}
	if !k.export && m.T >= min(k.slot.Start+k.slot.Over, k.slot.End()-lead) {
		if k.next == nil {
			k.next = new(k.turnAt(k.slot.End()))
		}
		if next := *k.next; k.holds(next) {
			k.deck.Drop()
		} else if ready := k.deck.Prepare(k.request(next)); ready != nil && ready.Scene == nil {
			k.take(next, m.Now)
		}
	}
	return nil
}

// holds reports whether a turn is the one on stage.
func (k *Kiosk) holds(t turn) bool {
	s := k.current
	return s != nil && !k.remake && s.Notice == t.notice && k.slot.Start == t.Start && k.slot.Item == t.Item && k.slot.Number == t.Number
}

// turnAt returns the turn at t. The slot of a file that cannot play is filled by
// the last one that could.
func (k *Kiosk) turnAt(t time.Duration) turn {
	if ends := k.plan.Ends; ends > 0 && k.length > 0 && t >= k.length-ends {
		last := k.turnAt(k.length - ends - 1) // it stays while the export goes to black
		last.Hold = timeline.Endless
		return last
	}
	const farthestBack = 32
	first := k.planned(t)
	found := first
	for range farthestBack {
		if found.notice != nil || !k.isOut(&found.Item) {
			found.Hold += first.End() - found.End()
			return found
		}
		found = k.planned(max(0, found.Start-1))
	}
	return turn{Slot: timeline.Slot{Start: first.Start, Hold: first.End() - first.Start}, notice: deck.Empty}
}

func (k *Kiosk) planned(t time.Duration) turn {
	o, origin := k.top.Options, time.Unix(0, 0).In(k.zone)
	var off []calendar.Hours // a window keeps them itself, since it can be woken
	if k.export && o.Given("now") {
		off = o.Off
	}
	if !o.Synced() {
		origin = o.Now
	}
	switch slot, phase := k.plan.Timed(origin, t, off, o.Over); phase {
	case timeline.Night:
		return turn{Slot: slot, notice: deck.Night}
	case timeline.Idle:
		return turn{Slot: slot, notice: k.lack(origin.Add(t))}
	default:
		return turn{Slot: slot}
	}
}
