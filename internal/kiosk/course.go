package kiosk

import (
	"log"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	skipFade = 400 * time.Millisecond // the longest fade that someone waits for
	jumpFade = 600 * time.Millisecond // after a tap on a picture
	skipWait = time.Second            // and the longest that they wait for a disk
	lead     = 5 * time.Second        // loading leaves a fade alone, if this much hold follows
	onTime   = 50 * time.Millisecond  // a slot that starts no later keeps the plan's time
)

// A course is where a free-running kiosk is going. It takes its plan a slot at a
// time, so a late picture holds the current one and nothing is caught up on.
type course struct {
	place   *timeline.Slot // where the plan goes on from; nil at the start
	next    *turn          // nil if it must be chosen again
	aside   bool           // the last turn was not the place
	heading int            // -1 after Previous
	hurry   time.Duration  // if not 0, the next turn comes at once, with no longer a fade
	remake  bool           // the current slide has other settings now
	stale   bool           // its files have changed
	replan  bool           // if it follows the clock, the plan must be asked again

	queue    []extra  // come before the plan goes on
	arrivals []string // join the queue when a scan has found them
}

// An extra is an item that is shown out of turn.
type extra struct {
	item  timeline.Item
	leads bool // the show goes on from it
}

// run moves on if it is time and the next slide is ready.
func (k *Kiosk) run(m show.Moment) {
	if k.remake && k.hurry == 0 && k.current != nil {
		k.redo(m.Now)
		return
	}
	end := k.slot.End()
	if k.hurry == 0 && m.T < min(k.slot.Start+k.slot.Over, end-lead) {
		return
	}
	if k.next == nil {
		k.choose(m.Now)
	}
	next := *k.next
	if k.showing(next) {
		k.stay(next)
		return
	}
	ready := k.deck.Prepare(k.request(next))
	switch {
	case ready == nil && k.hurry > 0 && timeout.Waited(next.Item.Path) > skipWait:
		log.Printf("%s: no answer yet; passed over", next.Item.Path)
		k.pass(next)
	case ready != nil && (ready.Scene == nil || k.hurry > 0 || m.T >= end):
		if slide := k.take(next, m.Now); slide != nil {
			k.begin(slide, k.timed(next, m), m.T)
			k.pass(next)
			k.heading, k.hurry, k.remake, k.stale = 1, 0, false, false
			k.played++
		}
	}
}

// timed returns the slot of a turn that starts now.
func (k *Kiosk) timed(next turn, m show.Moment) timeline.Slot {
	slot, longest := next.Slot, timeline.Endless
	if slot.Start = k.slot.End(); m.T < slot.Start || m.T > slot.Start+onTime {
		slot.Start = m.T
	}
	switch {
	case m.Paused || k.current == nil:
		longest = 0
	case k.hurry > 0:
		longest = k.hurry
	}
	if next.notice != nil {
		slot.Over = min(k.top.Options.Over, longest)
		return slot
	}
	return k.plan.Hasten(slot, longest)
}

// stay takes a turn that is on screen already.
func (k *Kiosk) stay(at turn) {
	k.deck.Drop()
	// With one scene or none, the same turn stays the next.
	if k.hurry > 0 || at.notice == nil && (at.aside || len(k.queue) > 0 || k.place == nil || k.place.Item != at.Item) {
		k.pass(at)
	}
	k.heading, k.hurry = 1, 0
}

// pass moves the place beyond a turn.
func (k *Kiosk) pass(t turn) {
	if k.next = nil; t.notice != nil {
		return
	}
	if len(k.queue) > 0 && k.queue[0].item == t.Item {
		k.queue = k.queue[1:]
	}
	if k.aside = t.aside; !t.aside {
		k.place = &t.Slot
	}
}

// showing reports whether a turn would bring nothing new.
func (k *Kiosk) showing(t turn) bool {
	return k.current != nil && t.notice == k.current.Notice && (t.notice != nil || t.Item == k.slot.Item && !k.stale && (k.plan.Lasts(t.Item) || t.Lap == k.slot.Lap))
}

func (k *Kiosk) choose(now time.Time) {
	k.queue = slices.DeleteFunc(k.queue, func(g extra) bool { return k.isOut(&g.item) })
	next, ok, plan := turn{}, true, k.plan.Due(now)
	switch {
	case k.asleep:
		next = interlude(deck.Night)
	case len(k.queue) > 0 && k.heading >= 0:
		next = turn{Slot: plan.Slot(k.queue[0].item), aside: !k.queue[0].leads}
		next.Lap, next.Number = k.slot.Lap, k.slot.Number+1
	case k.place == nil:
		next.Slot, ok = k.opening(plan)
	case k.heading < 0 && k.aside, k.hurry == timeline.Endless && k.wakes():
		next.Slot, ok = plan.From(*k.place)
	case k.heading < 0:
		next.Slot, ok = plan.Before(*k.place)
	default:
		next.Slot, ok = plan.After(*k.place)
	}
	if !ok {
		next = interlude(k.lack(now))
	}
	k.next = &next
}

// lack returns the notice for when nothing plays.
func (k *Kiosk) lack(now time.Time) *deck.Notice {
	if slices.Contains(k.plan.Dues(now), false) && k.plan.Length() > 0 {
		return deck.Idle
	}
	return deck.Empty
}

// skip goes a scene forward or back. Each counts, though the last has not shown yet.
func (k *Kiosk) skip(heading int) {
	if k.hurry == skipFade && k.snapshot.Entries != nil {
		k.choose(k.now)
		k.pass(*k.next)
	}
	k.heading, k.hurry, k.next = heading, skipFade, nil
}

// redo makes the current slide again, and keeps its place in time.
func (k *Kiosk) redo(now time.Time) {
	again := turn{Slot: k.slot, notice: k.current.Notice}
	if again.notice == nil {
		if again.Item.Entry >= len(k.entries) || k.isOut(&again.Item) {
			k.remake = false
			return
		}
		again.Hold = k.plan.Hasten(k.plan.Slot(again.Item), again.Over).Hold
	}
	if slide := k.take(again, now); slide != nil {
		k.replace(slide, again.Slot)
		k.remake, k.stale = false, false
	}
}
