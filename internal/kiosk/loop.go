package kiosk

import (
	"fmt"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// This file is a window's loop. Each event has one handler, which finishes its work.

// diskWait is the longest that someone waits for a disk.
const diskWait = time.Second

// Tick takes the events that have come, and moves on to the next slide if it is time.
func (k *Kiosk) Tick(m show.Moment) (changed bool, _ error) {
	k.now = m.Now.In(k.zone)
	select {
	case r := <-k.watcher.reports:
		k.onReport(r)
	default:
	}
	m.Now = k.now
	if k.watcher.due(k.now) {
		k.watcher.look(k.ctx, k.library, k.now, isTall(k.view), k.deck.Ready(), k.stage.current)
	}
	k.applyHidden()
	k.applyHours()
	k.applyBeats(m.T)
	if slide := k.stage.current; slide != nil {
		for _, p := range slide.TakeProblems() {
			if k.onProblem(p, slide); p.Name == slide.Item.Path { // its clip has failed
				k.leave(stale, ownFade)
			}
		}
	}
	if k.dark {
		k.darken(m)
	} else {
		k.advance(m)
	}
	k.standIn(m)
	k.dropHidden(m)
	if k.played > 1 {
		k.bookmark.save(k.now, saveEvery)
	}
	return k.stage.compose(m), nil
}

func (k *Kiosk) onReport(r report) {
	l, on, earlier := k.library, &k.stage, k.library.snapshot
	k.watcher.reports = nil
	if r.snapshot.List == nil { // the look was cut short
		return
	}
	if r.touches(k.deck.Ready()) {
		k.deck.Drop()
	}
	if r.touches(on.current) {
		on.standing = max(on.standing, stale)
	}
	before := k.now.Format("-0700")
	k.zone, k.now = r.zone, k.now.In(r.zone)
	lifted := l.skipped.review(r.replaced, r.snapshot != earlier, r.snapshot.List != earlier.List, k.now)
	if r.snapshot != earlier {
		k.onSnapshot(r.snapshot, r.plan)
	} else if lifted || k.now.Format("-0700") != before {
		k.replan()
	}
}

// onSnapshot goes on from the scene that is showing.
func (k *Kiosk) onSnapshot(snapshot *catalog.Snapshot, plan timeline.Plan) {
	on, earlier := &k.stage, k.library.snapshot
	k.library.setSnapshot(snapshot, plan)
	for _, replaced := range []map[string]string{earlier.Replaced, snapshot.Replaced} {
		for path := range replaced {
			if earlier.Replaced[path] != snapshot.Replaced[path] {
				k.library.skipped.forget(path) // another file has its own chance
			}
		}
	}
	if on.playing() && snapshot.List != earlier.List {
		var found bool
		on.slot.Item, found = snapshot.Relocate(on.slot.Item, earlier)
		if !found {
			k.leave(stale, ownFade)
		}
	}
	k.onLibraryChange()
}

func (k *Kiosk) applyHidden() {
	if set := k.watcher.hidden.Set(); set != k.library.hidden {
		k.library.setHidden(set)
		k.onLibraryChange()
	}
}

func (k *Kiosk) onLibraryChange() {
	l, on := k.library, &k.stage
	k.replan()
	k.dues.minute = time.Time{}
	if ready := k.deck.Ready(); ready != nil && ready.Scene != nil && (l.hides(ready) || l.unhides(ready)) {
		k.deck.Drop()
	}
	if !on.playing() {
		return
	}
	if l.hides(on.current) {
		k.leave(evicted, jumpFade)
	} else if e := l.entryOf(on.cue()); e == nil || !catalog.SameFaces(*e, *on.current.Entry) || l.unhides(on.current) {
		on.standing = max(on.standing, stale)
	}
}

// onProblem skips a file or a scene that a slide could not use.
func (k *Kiosk) onProblem(p load.Problem, slide *deck.Slide) {
	if p.Hidden() && p.Name != slide.Entry.Name() { // the loader has found it out, and the list now has it
		k.applyHidden()
		return
	}
	k.library.skipped.add(p, slide.Stamps(), k.now)
	if vanished(p) {
		k.watcher.ask(catalog.Scan)
	}
	k.replan()
}

// leave ends the scene that is showing.
func (k *Kiosk) leave(why standing, longestFade time.Duration) {
	k.stage.standing = max(k.stage.standing, why)
	k.cursor.hurry(onward, longestFade)
}

// advance loads what the cursor wants, and puts it on the stage when it is due.
// With time to spare, it first makes an outdated slide again.
func (k *Kiosk) advance(m show.Moment) {
	for k.library.scanned() {
		c, urgency := k.cursor.next(&k.stage, m)
		again := urgency < due && k.outdated()
		if again {
			c, urgency = k.stage.cue(), due
		}
		if urgency == unneeded {
			k.deck.Drop()
			return
		}
		slide := k.deck.Prepare(k.request(c))
		switch {
		case slide == nil && urgency == awaited && timeout.Waited(c.Item.Path) > diskWait:
			err := fmt.Errorf("%s: %w", c.Item.Path, errNoAnswer)
			k.library.skipped.add(load.Problem{Name: c.Item.Path, Err: err, Consequence: "passed over"}, nil, k.now)
			k.replan()
			return
		case slide == nil || slide.Scene != nil && urgency == ahead:
			return
		case slide.Scene == nil:
		case again:
			k.stage.replace(slide)
		default:
			k.stage.enter(slide, c.Slot)
			k.cursor.pass(c)
			k.played++
		}
		k.onSlide(slide)
	}
}

// onSlide takes a slide from the deck, and learns which files it could use.
func (k *Kiosk) onSlide(slide *deck.Slide) {
	if k.deck.Take(); slide.Scene == nil {
		slide.Close()
	}
	k.library.skipped.clear(slide)
	for _, p := range slide.TakeProblems() {
		k.onProblem(p, slide)
	}
}

func (k *Kiosk) request(c cue) deck.Request {
	r := k.library.request(c)
	r.View, r.Today = k.view, k.today(r.Entry)
	return r
}

// today returns the date, if an entry's slides depend on it.
func (k *Kiosk) today(e *catalog.Entry) calendar.Date {
	if !strings.Contains(e.CaptionFormat(), "{ago}") {
		return 0
	}
	return calendar.DateOf(k.now)
}

// outdated reports whether the current slide should be made again, and can be.
func (k *Kiosk) outdated() bool {
	on := &k.stage
	if on.current == nil || on.shows(deck.Night) {
		return false
	}
	inStep := k.library.top.Options.Show.Synced // where a lone scene has no next turn in which to catch up
	c := on.cue()
	e := k.library.entryOf(c)
	differs := e != nil && (e.Options != on.current.Entry.Options || k.view != on.current.View ||
		k.today(e) != on.current.Today || c.notice == nil && k.library.pulse(e, c.Slot) != on.current.Pulse ||
		inStep && on.standing != fresh)
	return differs && (c.notice != nil || !k.library.isOut(&c.Item))
}
