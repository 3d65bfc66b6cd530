package kiosk

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/draw/beat"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// A library says what may play, and with which settings.
type library struct {
	snapshot *catalog.Snapshot
	hidden   *hidden.Set
	skipped  skipped
	live     options.Layer
	grid     *beat.Grid // nil unless the beats are needed, and known
	seed     int        // for when the user gives none

	// These follow from those above. See resolve.
	overlaid    map[*options.Options]*options.Options
	top         *catalog.Entry
	entries     []catalog.Entry // with the live settings, and no hidden face
	plan        timeline.Plan
	longestFade time.Duration
	needsBeats  bool
	count       int // of the scenes that are not hidden
	edition     int
}

func newLibrary(list *playlist.Playlist, seed int) *library {
	l := &library{snapshot: new(catalog.Snapshot), seed: seed}
	l.setSnapshot(&catalog.Snapshot{List: list}, timeline.NewPlan(nil))
	return l
}

// setSnapshot takes a snapshot and the plan of its items.
func (l *library) setSnapshot(snapshot *catalog.Snapshot, plan timeline.Plan) {
	if snapshot.List != l.snapshot.List {
		l.overlaid = map[*options.Options]*options.Options{}
	}
	l.snapshot, l.plan = snapshot, plan
	l.resolve()
}

func (l *library) setLive(live options.Layer) {
	if !maps.Equal(live, l.live) {
		l.live = live
		clear(l.overlaid)
		l.resolve()
	}
}

func (l *library) setHidden(set *hidden.Set) {
	l.hidden = set
	l.resolve()
}

func (l *library) setGrid(grid *beat.Grid) { l.grid, l.plan.Grid = grid, grid }

// resolve keeps whatever is unchanged the very same, so that slides made from it stay good.
func (l *library) resolve() {
	top, entries := l.overlay(l.snapshot.List.Top), slices.Clone(l.snapshot.Entries)
	l.plan.Paces, l.plan.Grid, l.longestFade, l.needsBeats = nil, l.grid, top.Show.Ends.Value, false
	for i := range entries {
		e := &entries[i]
		e.Options, e.Faces = l.overlay(e.Options), slices.DeleteFunc(slices.Clone(e.Faces), l.isHidden)
		l.plan.Paces, l.longestFade = append(l.plan.Paces, e.Pace()), max(l.longestFade, e.Slide().Over)
		l.needsBeats = l.needsBeats || e.NeedsBeats()
	}
	same := func(a, b catalog.Entry) bool { return a.Options == b.Options && catalog.SameFaces(a, b) }
	if !slices.EqualFunc(entries, l.entries, same) {
		l.entries = entries
	}
	if l.top == nil || l.top.Options != top {
		l.top = &catalog.Entry{Scene: playlist.Scene{Options: top}}
	}

	l.plan.Shuffle, l.plan.Seed, l.plan.Out = top.Show.Shuffle, l.seed, l.isOut
	if top.Show.Seed.Given || top.Show.Synced {
		l.plan.Seed = top.Show.Seed.Value
	}
	if top.Show.Synced {
		l.plan.Out = nil // a file that is bad on one screen must not put it out of step
	}
	l.count = 0
	for i := range l.snapshot.Items {
		if !l.lacks(&l.snapshot.Items[i], l.isHidden) {
			l.count++
		}
	}
	l.edition++
}

// useEnds gives the plan a video's start and end.
func (l *library) useEnds() {
	ends := l.top.Options.Show.Ends
	l.plan.Ends, l.plan.Closes = ends.Value, ends.Given
}

func (l *library) overlay(o *options.Options) *options.Options {
	if l.overlaid[o] == nil {
		l.overlaid[o] = o.Under(l.live)
	}
	return l.overlaid[o]
}

// scanned reports whether the files have been listed yet.
func (l *library) scanned() bool { return l.snapshot.Entries != nil }

// excludes reports whether a file, or a scene by its name, is hidden or skipped.
func (l *library) excludes(name string) bool { return l.skipped.has(name) || l.isHidden(name) }

// isHidden reports whether a file is hidden, or the one that plays in its place is.
func (l *library) isHidden(path string) bool {
	return l.hidden != nil && (l.hidden.Has(path) || l.hidden.Has(l.snapshot.Replaced[path]))
}

func (l *library) isOut(it *timeline.Item) bool { return l.lacks(it, l.excludes) }

// lacks reports whether an item has nothing to show without some files.
func (l *library) lacks(it *timeline.Item, without func(name string) bool) bool {
	if it.Path != "" {
		return without(it.Path) && (it.Partner == "" || without(it.Partner))
	}
	e := &l.entries[it.Entry]
	return len(e.Faces) == 0 && len(l.snapshot.Entries[it.Entry].Faces) > 0 || without(e.Name())
}

// hides reports whether a slide shows a hidden picture.
func (l *library) hides(s *deck.Slide) bool {
	shown := slices.AppendSeq([]string{s.Item.Path, s.Item.Partner}, maps.Keys(s.Stamps()))
	return slices.ContainsFunc(shown, l.isHidden) || slices.ContainsFunc(s.Entry.Faces, l.isHidden)
}

// unhides reports whether a slide has done without a picture that is hidden no more.
func (l *library) unhides(s *deck.Slide) bool {
	return s.Failed(func(p load.Problem) bool { return p.Hidden() && !l.isHidden(p.Name) })
}

// entryOf returns nil for a cue whose entry an edit has removed.
func (l *library) entryOf(c cue) *catalog.Entry {
	switch {
	case c.notice != nil:
		return l.top
	case c.Item.Entry < len(l.entries):
		return &l.entries[c.Item.Entry]
	}
	return nil
}

// find returns the item that shows a file.
func (l *library) find(path string) (timeline.Item, bool) {
	i := slices.IndexFunc(l.snapshot.Items, func(it timeline.Item) bool {
		return it.Path == path || it.Partner == path || it.Path == "" && slices.Contains(l.entries[it.Entry].Faces, path)
	})
	if i < 0 || path == "" {
		return timeline.Item{}, false
	}
	return l.snapshot.Items[i], true
}

// has reports whether an item of some earlier time is still in the show.
func (l *library) has(it timeline.Item) bool {
	return slices.ContainsFunc(l.snapshot.Items, func(other timeline.Item) bool { return other.Is(&it) })
}

// request returns what a cue's slide is made from, but for the view.
func (l *library) request(c cue) deck.Request {
	if c.notice != nil {
		return deck.Request{Notice: c.notice, Entry: l.top}
	}
	r := deck.Request{Item: c.Item, Number: c.Number, Lap: c.Lap, Entry: l.entryOf(c)}
	r.Length = l.plan.Slot(c.Item).End() + l.longestFade
	if c.Number == 0 {
		r.Length += l.plan.Ends
	}
	if r.Entry.Moves() { // it is to arrive just as the scene ends
		slot := l.plan.Slot(c.Item)
		if c.Number == 0 {
			slot = l.plan.Opening(c.Item)
		}
		r.Length = slot.End() + l.plan.FadeAfter(c.Item)
	}
	planned := cmp.Or(c.planned, c.Slot)
	if planned.Beats[1] > 0 && l.grid != nil {
		r.Length = l.grid.Time(planned.Beats[1]) + planned.Out/2 - planned.Start
	}
	r.Pulse = l.pulse(r.Entry, planned)
	if r.Entry.Slide().Framing.Moves() {
		r.Place, _ = slices.BinarySearchFunc(l.snapshot.Items, c.Item, timeline.Item.Compare)
	}
	switch it := &r.Item; { // half a pair plays alone
	case l.excludes(it.Partner):
		it.Partner = ""
	case it.Partner != "" && l.excludes(it.Path):
		it.Path, it.Partner = it.Partner, ""
	}
	return r
}

// pulse returns the beats as an entry's scene meets them in a slot, if it follows them.
func (l *library) pulse(e *catalog.Entry, s timeline.Slot) beat.Pulse {
	if l.grid == nil || !e.Pulses() {
		return beat.Pulse{}
	}
	return beat.Pulse{Grid: l.grid, Origin: s.Start - s.Age}
}

// emptyNotice returns the notice for when nothing plays.
func (l *library) emptyNotice(now time.Time) *deck.Notice {
	if slices.Contains(l.plan.Dues(now), false) && l.plan.Length() > 0 {
		return deck.Idle
	}
	return deck.Empty
}
