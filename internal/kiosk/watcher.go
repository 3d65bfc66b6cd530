package kiosk

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/replacement"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

const (
	lookEvery  = time.Second
	surveyTime = 2500 * time.Millisecond // which is the longest that dates hold back a first picture
)

// A watcher looks at the files in the background, one look at a time.
type watcher struct {
	catalog *catalog.Catalog
	hidden  *hidden.List
	effort  catalog.Effort // that the next look is to make
	looked  time.Time
	reports chan report // nil unless it is looking
}

// A report is what a look found.
type report struct {
	snapshot *catalog.Snapshot
	plan     timeline.Plan // of its items
	zone     *time.Location
	replaced map[string]disk.Stamp // the files that no longer have these stamps
}

// touches reports whether a slide was made from a file that has been replaced.
func (r report) touches(slide *deck.Slide) bool {
	if slide == nil {
		return false
	}
	for path, was := range slide.Stamps() {
		if stamp, replaced := r.replaced[path]; replaced && was == stamp {
			return true
		}
	}
	return false
}

func (w *watcher) ask(effort catalog.Effort) { w.effort = max(w.effort, effort) }

func (w *watcher) due(now time.Time) bool {
	return w.reports == nil && (now.Sub(w.looked).Abs() >= lookEvery || w.effort == catalog.Reread)
}

// look starts a look at a library's files, and at those that some slides were made from.
func (w *watcher) look(ctx context.Context, l *library, now time.Time, tall bool, slides ...*deck.Slide) {
	request := catalog.Request{Effort: w.effort, Now: now, Tall: tall, Within: surveyTime}
	request.Replacements = replacement.Saved()
	bad, stamps, lap := l.skipped.stamps(), map[string]disk.Stamp{}, int64(0)
	for _, slide := range slides {
		if slide != nil {
			maps.Copy(stamps, slide.Stamps())
			lap = slide.Lap
		}
	}
	last, shuffled, seed, reports := l.snapshot, l.plan.Shuffle, l.plan.Seed, make(chan report, 1)
	w.effort, w.looked, w.reports = catalog.Glance, now, reports
	go func() {
		snapshot, scanned := w.catalog.Look(ctx, request)
		files := snapshot.Files
		if snapshot != last { // which plays until the report is taken, so its files must stay hidden
			files = slices.Concat(files, last.Files)
		}
		if w.hidden.Match(ctx, files, scanned) {
			defer w.hidden.Survey(ctx, files) // which the report does not wait for
		}
		plan := timeline.NewPlan(snapshot.Items)
		plan.Shuffle, plan.Seed = shuffled, seed
		if shuffled && snapshot != last {
			plan.Lap(lap) // it is remembered, and would make a frame late in a large show
		}
		if scanned { // there may be as many bad files as good
			maps.Copy(stamps, bad)
		}
		maps.DeleteFunc(stamps, func(path string, stamp disk.Stamp) bool { return timeout.Stamp(ctx, path) == stamp })
		reports <- report{snapshot, plan, calendar.Zone(), stamps}
	}()
}
