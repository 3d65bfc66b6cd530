package kiosk

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	skipFade = 400 * time.Millisecond // the longest fade that someone waits for
	jumpFade = 600 * time.Millisecond // after a tap on a picture
	ownFade  = timeline.Endless       // as long as the scene has it
	onTime   = 50 * time.Millisecond  // a slot that starts no later keeps the plan's time

	longestQueue = 1000 // of arrivals that wait to be shown out of turn
)

// A free cursor takes the plan a slot at a time, so a late picture holds the
// current one and nothing is caught up on.
type free struct {
	library  *library
	known    *catalog.Snapshot // that the place and the queue are in
	place    *timeline.Slot    // where the plan goes on from; nil at the start
	aside    bool              // the last scene was out of turn, and is not the place
	heading  heading
	skipOver time.Duration // if not 0, the next cue is due at once, with no longer a fade

	queue    []extra  // come before the plan goes on
	arrivals []string // join the queue when a scan has found them
	chosen   *choice  // nil if it must be chosen again
}

// An extra is an item that is shown out of turn.
type extra struct {
	item  timeline.Item
	aside bool // the show does not go on from it
}

type choice struct {
	cue
	queued bool
	after  timeline.Slot // what is to follow it, on beats
}

func newFree(l *library) *free { return &free{library: l, known: l.snapshot} }

func (f *free) next(on *stage, m show.Moment) (cue, urgency) {
	if f.skipOver == 0 && !mayLoad(on.slot, m.T) {
		return cue{}, unneeded
	}
	c := f.choose(on, m.Now)
	if f.repeats(on, c) {
		// With one scene or none, the same cue stays the next.
		if f.skipOver > 0 || c.notice == nil && (f.chosen.queued || f.place == nil || f.place.Item != c.Item) {
			f.pass(c)
		}
		return cue{}, unneeded
	}
	plan := &f.library.plan
	onBeats := c.notice == nil && plan.OnBeats()
	if c.Start = on.slot.End(); onBeats {
		c.Slot = plan.Follow(on.slot, c.Slot, f.chosen.after)
	}
	c.planned = c.Slot
	switch late := m.T - c.Start; {
	case late >= 0 && late <= onTime:
	case late > 0 && onBeats && f.skipOver == 0 && !m.Paused && on.current != nil:
		c.Slot = plan.Late(c.Slot, m.T)
	default:
		c.Start = m.T
	}
	longest := cmp.Or(f.skipOver, ownFade)
	if m.Paused || on.current == nil {
		longest = 0
	}
	if c.notice != nil {
		c.Over = min(f.library.top.Options.Slide.Over, longest)
	} else {
		c.Slot = f.shorten(c.Slot, longest)
	}
	if onBeats {
		c.Slot = plan.Keep(c.Slot, f.chosen.after)
	}
	switch {
	case f.skipOver > 0:
		return c, awaited
	case m.T < on.slot.End() || m.Paused && on.playing():
		return c, ahead
	}
	return c, due
}

// repeats reports whether a cue would bring nothing new.
func (f *free) repeats(on *stage, c cue) bool {
	if c.notice != nil || !on.playing() {
		return c.notice != nil && on.shows(c.notice)
	}
	return c.Item == on.slot.Item && on.standing == fresh && (f.library.plan.Lasts(c.Item) || c.Lap == on.slot.Lap)
}

func (f *free) choose(on *stage, now time.Time) cue {
	if f.chosen != nil {
		return f.chosen.cue
	}
	f.queue = slices.DeleteFunc(f.queue, func(e extra) bool { return f.library.isOut(&e.item) })
	c, found, plan := choice{queued: len(f.queue) > 0 && f.heading != back}, true, f.library.plan.Due(now)
	switch {
	case c.queued:
		c.Slot = plan.Slot(f.queue[0].item)
		c.Lap, c.Number = on.slot.Lap, on.slot.Number+1
	case f.place == nil:
		c.Slot, found = plan.First()
	case f.heading == same, f.heading == back && f.aside:
		c.Slot, found = plan.From(*f.place)
	case f.heading == back:
		c.Slot, found = plan.Before(*f.place)
	default:
		c.Slot, found = plan.After(*f.place)
	}
	if !found {
		c.cue = cue{notice: f.library.emptyNotice(now)}
	} else if plan.OnBeats() {
		c.after = following(plan, c.Slot)
	}
	f.chosen = &c
	return c.cue
}

// following returns the slot after one, or that one again if nothing else plays.
func following(plan timeline.Plan, s timeline.Slot) timeline.Slot {
	if after, found := plan.After(s); found {
		return after
	}
	return s
}

func (f *free) pass(c cue) {
	chosen := f.chosen
	f.chosen, f.skipOver = nil, 0
	if c.notice != nil {
		return
	}
	f.heading, f.aside = onward, chosen.queued && f.queue[0].aside
	if chosen.queued {
		f.queue = f.queue[1:]
	}
	if !f.aside {
		f.place = &chosen.Slot
	}
}

// replan gives the scene that is showing the hold that it now has.
func (f *free) replan(on *stage) {
	f.chosen = nil
	if earlier := f.known; earlier != f.library.snapshot {
		f.known = f.library.snapshot
		f.relocate(earlier)
		f.queueArrivals()
		f.showReplaced(on, earlier)
	}
	switch plan := f.library.plan; {
	case !on.playing() || f.library.entryOf(on.cue()) == nil:
	case plan.OnBeats():
		on.slot = plan.Keep(on.slot, following(plan, on.slot))
	default:
		slot := plan.Slot(on.slot.Item)
		slot.Start = on.slot.Start
		on.slot.Hold, on.slot.Beats, on.slot.Out = f.shorten(slot, on.slot.Over).Hold, slot.Beats, 0
	}
}

// shorten is the plan's, but the slot that opens the show is as long as it is in a video.
func (f *free) shorten(slot timeline.Slot, over time.Duration) timeline.Slot {
	slot = f.library.plan.Shorten(slot, over)
	if slot.Start == 0 && slot.Over == 0 {
		slot.Hold = f.library.plan.Opening(slot.Item).Hold
	}
	return slot
}

func (f *free) hurry(h heading, longestFade time.Duration) {
	if f.skipOver == 0 || h != onward {
		f.rush(cmp.Or(h, f.heading), longestFade)
	}
}

// rush makes the next cue due at once.
func (f *free) rush(h heading, longestFade time.Duration) {
	f.heading, f.skipOver, f.chosen = h, longestFade, nil
}

func (f *free) steer(c show.Command, on *stage, now time.Time) error {
	switch c.Verb {
	case show.Arrive:
		f.arrivals = append(f.arrivals[max(0, len(f.arrivals)-longestQueue):], c.Text)
		f.queueArrivals()
	case show.Jump:
		return f.jump(c.Text)
	case show.Next:
		f.skip(onward, on, now)
	default:
		f.skip(back, on, now)
	}
	return nil
}

// skip goes a scene on or back. Each counts, though the last has not shown yet.
func (f *free) skip(h heading, on *stage, now time.Time) {
	if f.skipOver == skipFade && f.library.scanned() {
		f.pass(f.choose(on, now))
	}
	f.rush(h, skipFade)
}

// jump shows a file at once, in place of any other jump, and goes on from there.
func (f *free) jump(path string) error {
	it, found := f.library.find(path)
	if !found || f.library.excludes(path) {
		return fmt.Errorf("%s is not among the files that play", filepath.Base(path))
	}
	f.queue = slices.Insert(slices.DeleteFunc(f.queue, func(e extra) bool { return !e.aside }), 0, extra{item: it})
	f.rush(onward, jumpFade)
	return nil
}

// showReplaced shows the scene afresh if another file now plays in its place.
func (f *free) showReplaced(on *stage, earlier *catalog.Snapshot) {
	for _, path := range []string{on.slot.Item.Path, on.slot.Item.Partner} {
		if on.playing() && f.skipOver == 0 && earlier.Replaced[path] != f.known.Replaced[path] {
			_ = f.jump(path) // it may have gone too
		}
	}
}

// queueArrivals queues those that the library has found.
func (f *free) queueArrivals() {
	f.arrivals = slices.DeleteFunc(f.arrivals, func(path string) bool {
		it, found := f.library.find(cmp.Or(f.library.snapshot.Aliases[path], path))
		for more := found; more && len(f.queue) < longestQueue; more = it.Page > 1 && f.library.has(it) {
			if arrival := (extra{it, true}); !slices.Contains(f.queue, arrival) {
				f.queue, f.chosen = append(f.queue, arrival), nil
			}
			it.Page++ // a PDF brings all of its pages
		}
		return found
	})
}

// relocate follows the place into a playlist that has been edited, if need be
// while the program was not running.
func (f *free) relocate(earlier *catalog.Snapshot) {
	f.queue = slices.DeleteFunc(f.queue, func(e extra) bool { return !f.library.has(e.item) })
	switch {
	case f.place == nil:
	case len(earlier.Items) > 0 && earlier.List != f.library.snapshot.List:
		f.place.Item, _ = f.library.snapshot.Relocate(f.place.Item, earlier)
		if f.place.Follows != (timeline.Item{}) {
			f.place.Follows, _ = f.library.snapshot.Relocate(f.place.Follows, earlier)
		}
	case len(earlier.Items) == 0 && !f.library.has(f.place.Item):
		if it, found := f.library.find(f.place.Item.Path); found {
			f.place.Item, f.place.Follows = it, timeline.Item{}
		}
	}
}
