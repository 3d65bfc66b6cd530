package kiosk

import (
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
)

// saveEvery spares an SD card.
const saveEvery = time.Minute

// A bookmark is a place in a show, as it is saved. Names need not be UTF-8.
type bookmark struct {
	Seed   int    `json:"seed"`
	Lap    int64  `json:"lap"`
	Number int64  `json:"number"`
	Entry  int    `json:"entry"`
	Source int    `json:"source"`
	Taken  int64  `json:"taken"`
	Key    []byte `json:"key"`
	Path   []byte `json:"path"`
}

// A resume keeps a kiosk's place from one run to the next.
type resume struct {
	file    *state.File[bookmark] // nil without -resume
	from    *timeline.Slot        // where to start
	saved   timeline.Slot
	savedAt time.Time
}

func (k *Kiosk) openBookmark() {
	top := k.top.Options
	file, mark, found := state.Open[bookmark](k.ctx, state.Of("place", top.Paths))
	if k.resume.file = file; found && (!top.Given("seed") || top.Seed == mark.Seed) {
		item := timeline.Item{Entry: mark.Entry, Source: mark.Source, Taken: mark.Taken, Key: string(mark.Key), Path: string(mark.Path)}
		k.seed, k.resume.from = mark.Seed, &timeline.Slot{Item: item, Lap: mark.Lap, Number: mark.Number}
		k.resolve()
	}
}

// opening returns the first slot of a run.
func (k *Kiosk) opening(plan timeline.Plan) (timeline.Slot, bool) {
	from := k.resume.from
	if from == nil {
		return plan.First()
	}
	if items := k.snapshot.Items; !slices.ContainsFunc(items, func(it timeline.Item) bool { return it.Is(&from.Item) }) {
		// The playlist may have been edited meanwhile.
		if i := slices.IndexFunc(items, func(it timeline.Item) bool { return it.Path == from.Item.Path }); i >= 0 && from.Item.Path != "" {
			from.Item = items[i]
		}
	}
	return plan.From(*from)
}

// mark saves the place at the first change of scene, and then once in a while.
func (k *Kiosk) mark(now time.Time, leaving bool) {
	r := &k.resume
	if r.file == nil || k.place == nil || *k.place == r.saved || !leaving && (k.played < 2 || now.Sub(r.savedAt).Abs() < saveEvery) {
		return
	}
	r.saved, r.savedAt = *k.place, now
	it := r.saved.Item
	r.file.Save(bookmark{k.plan.Seed, r.saved.Lap, r.saved.Number, it.Entry, it.Source, it.Taken, []byte(it.Key), []byte(it.Path)})
}
