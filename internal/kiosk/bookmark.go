package kiosk

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
)

// saveEvery spares an SD card.
const saveEvery = time.Minute

// A place is a slot of a show, as it is saved. Names need not be UTF-8.
type place struct {
	Seed   int    `json:"seed"`
	Lap    int64  `json:"lap"`
	Number int64  `json:"number"`
	Entry  int    `json:"entry"`
	Source int    `json:"source"`
	Taken  int64  `json:"taken"`
	Key    []byte `json:"key"`
	Path   []byte `json:"path"`
}

func placeOf(seed int, s timeline.Slot) *place {
	it := s.Item
	return &place{seed, s.Lap, s.Number, it.Entry, it.Source, it.Taken, []byte(it.Key), []byte(it.Path)}
}

func (p *place) slot() *timeline.Slot {
	it := timeline.Item{Entry: p.Entry, Source: p.Source, Taken: p.Taken, Key: string(p.Key), Path: string(p.Path)}
	return &timeline.Slot{Item: it, Lap: p.Lap, Number: p.Number}
}

// A bookmark keeps a kiosk's place from one run to the next.
type bookmark struct {
	file    *state.File[*place] // nil without -resume
	saved   *timeline.Slot
	savedAt time.Time
}

// save writes a place that is new, unless the last was written within some time.
func (b *bookmark) save(seed int, s *timeline.Slot, now time.Time, within time.Duration) {
	if b.file != nil && s != nil && s != b.saved && now.Sub(b.savedAt).Abs() >= within {
		b.saved, b.savedAt = s, now
		b.file.SaveLater(placeOf(seed, *s))
	}
}
