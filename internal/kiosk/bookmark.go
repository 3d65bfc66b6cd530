package kiosk

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
)

// saveEvery spares an SD card.
const saveEvery = time.Minute

// A place is a slot of a show, as it is saved.
type place struct {
	Seed   int   `json:"seed"`
	Lap    int64 `json:"lap"`
	Number int64 `json:"number"`
	savedItem
	Follows savedItem `json:"follows,omitzero"`
}

// A savedItem's names need not be UTF-8.
type savedItem struct {
	Entry  int    `json:"entry"`
	Source int    `json:"source"`
	Taken  int64  `json:"taken"`
	Key    []byte `json:"key"`
	Path   []byte `json:"path"`
	Page   int    `json:"page,omitempty"`
}

func saveItem(it timeline.Item) savedItem {
	if it == (timeline.Item{}) {
		return savedItem{}
	}
	return savedItem{it.Entry, it.Source, it.Taken, []byte(it.Key), []byte(it.Path), it.Page}
}

func (s savedItem) item() timeline.Item {
	return timeline.Item{
		Entry: s.Entry, Source: s.Source, Taken: s.Taken, Key: string(s.Key), Path: string(s.Path), Page: s.Page,
	}
}

func placeOf(seed int, s timeline.Slot) *place {
	return &place{seed, s.Lap, s.Number, saveItem(s.Item), saveItem(s.Follows)}
}

func (p *place) slot() *timeline.Slot {
	return &timeline.Slot{Item: p.item(), Follows: p.Follows.item(), Lap: p.Lap, Number: p.Number}
}

// A bookmark keeps a kiosk's place from one run to the next.
type bookmark struct {
	cursor  *free // nil without -resume
	file    *state.File[*place]
	saved   *timeline.Slot
	savedAt time.Time
}

// save writes a place that is new, unless the last was written within some time.
func (b *bookmark) save(now time.Time, within time.Duration) {
	f := b.cursor
	if f != nil && f.place != nil && f.place != b.saved && now.Sub(b.savedAt).Abs() >= within {
		b.saved, b.savedAt = f.place, now
		b.file.SaveLater(placeOf(f.library.plan.Seed, *f.place))
	}
}
