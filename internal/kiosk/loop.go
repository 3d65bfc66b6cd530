package kiosk

import (
	"cmp"
	"fmt"
	"log"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/calendar"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
)

// This file is a window's loop. Each event has one handler, which finishes its work.

const (
	firstWait = 4 * time.Second        // for a first picture, before a notice says why
	laterWait = 500 * time.Millisecond // for one that ends the night, or replaces a hidden one
	diskWait  = time.Second            // the longest that someone waits for a disk
	greeting  = 6 * time.Second        // a kiosk that starts in its off hours says so
)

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
	if problem, broken := k.stage.current.Broken(); broken {
		k.stage.current.Close()
		k.onProblem(problem, k.stage.current)
		k.leave(stale, ownFade)
	}
	if k.dark {
		k.darken(m)
	} else {
		k.advance(m)
	}
	k.standIn(m)
	k.dropHidden(m)
	if k.played > 1 {
		k.savePlace(saveEvery)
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
	if f, isFree := k.cursor.(*free); isFree {
		f.queueArrivals()
	}
}

// onSnapshot goes on from the scene that is showing.
func (k *Kiosk) onSnapshot(snapshot *catalog.Snapshot, plan timeline.Plan) {
	on, earlier := &k.stage, k.library.snapshot
	k.library.setSnapshot(snapshot, plan)
	edited := snapshot.List != earlier.List
	if f, isFree := k.cursor.(*free); isFree {
		f.relocate(earlier)
	}
	if on.playing() && edited {
		var found bool
		on.slot.Item, found = snapshot.Relocate(on.slot.Item, earlier)
		if !found {
			k.leave(stale, ownFade)
		}
	}
	k.onLibraryChange()
	for _, replaced := range []map[string]string{earlier.Replaced, snapshot.Replaced} {
		for path := range replaced {
			if earlier.Replaced[path] != snapshot.Replaced[path] {
				k.onReplaced(path)
			}
		}
	}
}

// onReplaced gives a file a new chance, and shows it afresh if it is on the stage.
func (k *Kiosk) onReplaced(path string) {
	k.library.skipped.forget(path)
	f, isFree := k.cursor.(*free)
	if !isFree || f.hurry > 0 || !k.stage.playing() {
		return
	}
	shown := k.stage.slot.Item
	if it, found := k.library.find(path); found && (path == shown.Path || path == shown.Partner) {
		f.jump(it)
	}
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
	if !on.playing() {
		return
	}
	if l.hides(on.current) {
		k.leave(evicted, jumpFade)
	} else if e := l.entryOf(on.cue()); e == nil || !catalog.SameFaces(*e, *on.current.Entry) {
		on.standing = max(on.standing, stale)
	}
}

// onProblem skips a file or a scene that a slide could not use.
func (k *Kiosk) onProblem(p deck.Problem, slide *deck.Slide) {
	k.library.skipped.add(p, slide.Stamps, k.now)
	if vanished(p) {
		k.watcher.ask(catalog.Scan)
	}
	k.replan()
}

// leave ends the scene that is showing. A clocked cursor finds that out from the library.
func (k *Kiosk) leave(why standing, longestFade time.Duration) {
	k.stage.standing = max(k.stage.standing, why)
	if f, isFree := k.cursor.(*free); isFree && f.hurry == 0 {
		f.rush(forward, longestFade)
	}
}

// dues are which scenes were within their hours, as of a minute.
type dues struct {
	minute  time.Time
	entries []bool
}

// applyHours follows the scenes' schedules and the off hours.
func (k *Kiosk) applyHours() {
	minute := k.now.Truncate(time.Minute)
	newMinute := !minute.Equal(k.dues.minute)
	if newMinute {
		entries := k.library.plan.Dues(k.now)
		if !slices.Equal(entries, k.dues.entries) {
			k.replan()
		}
		k.dues = dues{minute, entries}
	}
	hours := k.library.top.Options.Off
	if k.night.follow(hours, k.now) {
		until := cmp.Or(morning(hours, k.now), "further notice")
		log.Printf("off until %s", until)
		if k.stage.current == nil && k.stage.message.text == "" {
			text := "Off until " + until + "\nPress a key or tap to wake"
			k.stage.message = message{text: text, since: k.now, length: greeting, greeting: true}
		}
	}
	wasDark := k.dark
	k.dark = k.night.asleep(k.now)
	if k.dark && (newMinute || !wasDark) {
		k.night.ends = morning(hours, k.now)
	}
	if wasDark && !k.dark {
		k.onWake()
	}
}

// onWake gives someone who ends the night the scene that it interrupted.
func (k *Kiosk) onWake() {
	if k.stage.message.greeting {
		k.stage.message = message{}
	}
	switch f, isFree := k.cursor.(*free); {
	case !isFree || !k.stage.shows(deck.Night):
	case k.night.overruled(k.now):
		f.rush(same, ownFade)
	default:
		f.rush(f.heading, ownFade)
	}
}

// darken needs no disk, and ends even while the clock stands still.
func (k *Kiosk) darken(m show.Moment) {
	on := &k.stage
	if !on.shows(deck.Night) || on.current.View != k.view {
		over := k.library.top.Options.Over
		if k.night.overruled(k.now) {
			over = min(over, skipFade)
		}
		k.deck.Drop()
		on.enter(deck.Night.Slide(k.request(cue{notice: deck.Night}), nil), timeline.Slot{Start: m.T, Over: over})
	}
	if m.Paused && on.fading(m.T) || m.T < on.slot.Start {
		on.slot.Start, on.fade.Start = m.T, m.T
		on.finishFade()
	}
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
			k.onProblem(deck.Problem{Name: c.Item.Path, Err: err, Consequence: "passed over"}, new(deck.Slide))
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
	k.deck.Take()
	k.library.skipped.clear(slide)
	for _, p := range slide.Problems {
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
	_, inStep := k.cursor.(*clocked) // where a lone scene has no next turn in which to catch up
	c := on.cue()
	e := k.library.entryOf(c)
	differs := e != nil && (e.Options != on.current.Entry.Options || k.view != on.current.View ||
		k.today(e) != on.current.Today || inStep && on.standing != fresh)
	return differs && (c.notice != nil || !k.library.isOut(&c.Item))
}

// standIn keeps a slow disk from leaving the screen blank, dark or on a hidden
// picture. It shows the scene from before the night if it can, or else a notice.
func (k *Kiosk) standIn(m show.Moment) {
	on, wait := &k.stage, laterWait
	switch {
	case on.current == nil:
		wait = firstWait
	case k.dark || !on.shows(deck.Night) && on.standing != evicted:
		k.waiting = time.Time{}
		return
	}
	if k.waiting.IsZero() {
		k.waiting = k.now
	}
	if k.now.Sub(k.waiting).Abs() < wait {
		return
	}
	slide, slot := deck.Looking.Slide(k.request(cue{notice: deck.Looking}), nil), timeline.Slot{}
	if last := on.previous; on.shows(deck.Night) && k.mayReturn(last) {
		last.Transition, slide, slot = slide.Transition, last, k.library.plan.Slot(last.Item)
		slot.Lap, slot.Number = last.Lap, last.Number
	}
	slot.Start, slot.Over = m.T, skipFade
	on.enter(slide, slot)
	if m.Paused {
		on.finishFade()
	}
}

// dropHidden cuts a fade that would linger on a hidden picture.
func (k *Kiosk) dropHidden(m show.Moment) {
	on := &k.stage
	if on.previous != nil && on.fading(m.T) && (m.Paused || on.slot.Over > jumpFade) && k.library.hides(on.previous) {
		on.finishFade()
	}
}

// mayReturn reports whether a slide that has left the stage is still fit for it.
func (k *Kiosk) mayReturn(s *deck.Slide) bool {
	l := k.library
	if s == nil || s.Notice != nil || s.View != k.view || !l.has(s.Item) || l.hides(s) {
		return false
	}
	o := l.entries[s.Item.Entry].Options
	return o == s.Entry.Options && o.Schedule.Due(k.now) && !o.Moves(s.Entry.Source(s.Item.Path))
}
