package kiosk

import (
	"maps"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/calendar"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

const (
	lookEvery  = time.Second
	surveyTime = 2500 * time.Millisecond // which is the longest that dates hold back a first picture
)

// A watch looks at the files in the background, one look at a time.
type watch struct {
	catalog *catalog.Catalog
	effort  catalog.Effort // that the next look is to make
	looking bool
	looked  time.Time
	reports chan report
}

type report struct {
	snapshot *catalog.Snapshot
	plan     timeline.Plan // of its items
	zone     *time.Location
	changed  map[string]picture.Stamp // the files that no longer have these stamps
}

// look takes in the last look's report, and starts the next when it is due.
func (k *Kiosk) look(now time.Time) {
	w := &k.watch
	select {
	case r := <-w.reports:
		w.looking = false
		k.heed(r, now)
	default:
	}
	if w.looking || now.Sub(w.looked).Abs() < lookEvery && w.effort != catalog.Reread {
		return
	}
	request := catalog.Request{Effort: w.effort, Now: now, Tall: isTall(k.view), Within: surveyTime}
	bad, inUse := k.faults.stamps(), map[string]picture.Stamp{}
	for _, slide := range []*deck.Slide{k.current, k.deck.Ready()} {
		if slide != nil {
			maps.Copy(inUse, slide.Stamps)
		}
	}
	w.effort, w.looking, w.looked = catalog.Glance, true, now
	last, shuffled, seed, lap := k.snapshot, k.plan.Shuffle, k.plan.Seed, k.slot.Lap
	go func() {
		snapshot, scanned := w.catalog.Look(k.ctx, request)
		plan := timeline.NewPlan(snapshot.Items)
		if plan.Shuffle, plan.Seed = shuffled, seed; shuffled && snapshot != last {
			plan.Lap(lap) // it is remembered, and would make a frame late in a large show
		}
		if scanned { // there may be as many bad files as good
			maps.Copy(inUse, bad)
		}
		maps.DeleteFunc(inUse, func(path string, stamp picture.Stamp) bool { return catalog.Stamp(k.ctx, path) == stamp })
		w.reports <- report{snapshot, plan, calendar.Zone(), inUse}
	}()
}

func (k *Kiosk) heed(r report, now time.Time) {
	touched := func(slide *deck.Slide) bool {
		for path, stamp := range r.changed {
			if was, used := slide.Stamps[path]; used && was == stamp {
				return true
			}
		}
		return false
	}
	if ready := k.deck.Ready(); ready != nil && touched(ready) {
		k.deck.Drop()
	}
	k.stale = k.stale || k.current != nil && touched(k.current)
	if k.faults.review(r.changed, r.snapshot != k.snapshot, now) {
		k.next, k.replan = nil, true
	}
	if k.zone = r.zone; now.In(r.zone).Format("-0700") != now.Format("-0700") {
		k.resolve()
	}
	if r.snapshot != k.snapshot && r.snapshot.List != nil {
		k.adopt(r.snapshot, r.plan)
	}
	if k.stale && k.top.Options.Synced() { // a lone scene has no next turn in which to catch up
		k.remake, k.replan = true, true
	}
	k.welcome()
}

// adopt takes a new snapshot. The show goes on from the scene that is showing.
func (k *Kiosk) adopt(snapshot *catalog.Snapshot, plan timeline.Plan) {
	earlier, entries := k.snapshot, k.entries
	k.snapshot, k.plan = snapshot, plan
	k.faults.leave(earlier.Files, snapshot.Files)
	k.resolve()
	playing := k.current != nil && k.current.Notice == nil
	if snapshot.List == earlier.List {
		// An entry that is unchanged stays the very same, so that the deck keeps its work.
		if slices.EqualFunc(entries, k.entries, catalog.SameFaces) {
			k.entries = entries
		} else if playing && k.slot.Item.Entry < len(k.entries) {
			k.stale = k.stale || !catalog.SameFaces(*k.current.Entry, k.entries[k.slot.Item.Entry])
		}
		return
	}
	k.remake, k.queue = k.current != nil, nil
	if k.place != nil {
		k.place.Item, _ = snapshot.Relocate(k.place.Item, earlier)
	}
	if playing {
		var found bool
		if k.slot.Item, found = snapshot.Relocate(k.slot.Item, earlier); !found {
			k.hurry, k.stale = timeline.Endless, true
		}
	}
}
