package kiosk

import (
	"log"
	"time"

	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/patience"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	skipFade = 400 * time.Millisecond // the longest fade that someone waits for
	skipWait = time.Second            // and the longest that they wait for a disk
	lead     = 5 * time.Second        // loading leaves a fade alone, if this much hold follows
	onTime   = 50 * time.Millisecond  // a slot that starts no later keeps the plan's time
)

// A course is where a free-running kiosk is going. It takes its plan a slot at a
// time, so a late picture holds the current one and nothing is caught up on.
type course struct {
	place    *timeline.Slot // where the plan goes on from; nil at the start
	next     *turn          // nil if it must be chosen again
	heading  int            // -1 after Previous
	hurry    time.Duration  // if not 0, the next turn comes at once, with no longer a fade
	outdated bool           // the current slide has other settings now
	stale    bool           // its files have changed
	asleep   bool
}

// run moves on if it is time and the next slide is ready.
func (k *Kiosk) run(m show.Moment) {
	if asleep := k.top.Options.Off.Contain(m.Now); asleep != k.asleep {
		k.asleep, k.next, k.hurry = asleep, nil, timeline.Endless
	}
	if k.snapshot.Entries == nil && !k.asleep {
		return
	}
	if k.outdated && k.hurry == 0 && k.current != nil {
		k.redo(m.Now)
		return
	}
	end := k.slot.End()
	if k.hurry == 0 && m.T < min(k.slot.Start+k.slot.Over, end-lead) {
		return
	}
	if k.next == nil {
		k.choose()
	}
	next := *k.next
	if k.showing(next) {
		k.arrive(next)
		return
	}
	ready := k.deck.Prepare(k.request(next))
	switch {
	case ready == nil && k.hurry > 0 && patience.Waited(next.Item.Path) > skipWait:
		log.Printf("%s: no answer yet; passed over", next.Item.Path)
		k.place, k.next = &next.Slot, nil
	case ready != nil && (ready.Scene == nil || k.hurry > 0 || m.T >= end):
		if slide := k.take(next, m.Now); slide != nil {
			k.begin(slide, k.timed(next, m), m.T)
			k.arrive(next)
			k.next, k.outdated, k.stale = nil, false, false
			k.played++
		}
	}
}

// timed returns the slot of a turn that starts now.
func (k *Kiosk) timed(next turn, m show.Moment) timeline.Slot {
	slot := next.Slot
	if next.notice != nil {
		slot.Over = k.top.Options.Over
	}
	if slot.Start = k.slot.End(); m.T < slot.Start || m.T > slot.Start+onTime {
		slot.Start = m.T
	}
	switch {
	case m.Paused || k.current == nil:
		slot.Over = 0
	case k.hurry > 0:
		slot.Over = min(slot.Over, k.hurry)
	}
	return slot
}

func (k *Kiosk) arrive(at turn) {
	if k.hurry > 0 {
		k.next = nil
	}
	if k.heading, k.hurry = 1, 0; at.notice == nil {
		k.place = &at.Slot
	}
}

// showing reports whether a turn would bring nothing new.
func (k *Kiosk) showing(t turn) bool {
	return k.current != nil && t.notice == k.current.Notice && (t.notice != nil || t.Item == k.slot.Item && !k.stale)
}

func (k *Kiosk) choose() {
	var next turn
	var ok bool
	switch {
	case k.asleep:
		next, ok = interlude(deck.Night), true
	case k.place == nil:
		next.Slot, ok = k.plan.First()
	case k.heading < 0:
		next.Slot, ok = k.plan.Before(*k.place)
	default:
		next.Slot, ok = k.plan.After(*k.place)
	}
	if !ok {
		next = interlude(deck.Empty)
	}
	k.next = &next
}

// skip goes a scene forward or back. Each counts, though the last has not shown yet.
func (k *Kiosk) skip(heading int) {
	if k.hurry == skipFade && k.snapshot.Entries != nil {
		if k.choose(); k.next.notice == nil {
			k.place = &k.next.Slot
		}
	}
	k.heading, k.hurry, k.next = heading, skipFade, nil
}

// redo makes the current slide again, and keeps its place in time.
func (k *Kiosk) redo(now time.Time) {
	again := turn{k.slot, k.current.Notice}
	if again.notice == nil {
		if again.Item.Entry >= len(k.entries) || k.isOut(&again.Item) {
			k.outdated = false
			return
		}
		again.Hold = k.plan.Slot(again.Item).Hold
	}
	if slide := k.take(again, now); slide != nil {
		k.replace(slide, again.Slot)
		k.outdated, k.stale = false, false
	}
}
