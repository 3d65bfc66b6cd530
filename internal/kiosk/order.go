package kiosk

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
)

// An item is one scene of a lap: a picture, or an entry's effect.
type item struct {
	entry, source int // indices into the playlist's entries, and that entry's pictures
	file              // empty for an effect
}

func (a item) compare(b item) int {
	if order := cmp.Or(a.entry-b.entry, a.source-b.source); order != 0 {
		return order
	}
	return a.file.compare(b.file)
}

// An order deals each item once a lap, while items come and go.
type order struct {
	shuffle bool
	seed    int

	items  []item // in natural order
	queue  []item // the rest of this lap
	dealt  map[item]bool
	latest item
	lap    int
}

// update takes the items as they now are, in natural order.
func (o *order) update(items []item) {
	o.items, o.queue = items, items
	switch {
	case o.shuffle:
		// Sorting by a hash is a fair shuffle that other items do not disturb.
		type drawn struct {
			item
			lot uint64
		}
		var lots []drawn
		var ticket []byte
		for _, it := range items {
			if !o.dealt[it] {
				ticket = fmt.Append(ticket[:0], o.seed, o.lap, it.entry, it.source, it.key, filepath.Base(it.path))
				sum := sha256.Sum256(ticket)
				lots = append(lots, drawn{it, binary.BigEndian.Uint64(sum[:])})
			}
		}
		slices.SortFunc(lots, func(a, b drawn) int { return cmp.Compare(a.lot, b.lot) })
		o.queue = make([]item, len(lots))
		for i, d := range lots {
			o.queue[i] = d.item
		}
	case len(o.dealt) > 0:
		i, stillThere := slices.BinarySearchFunc(items, o.latest, item.compare)
		if stillThere {
			i++
		}
		o.queue = items[i:]
	}
}

// startLap must be followed by update.
func (o *order) startLap() {
	o.lap++
	o.dealt = nil
}

// next deals an item, or reports that the lap is over. A shuffle leaves the item
// that is showing for later in the lap.
func (o *order) next(showing item) (item, bool) {
	if len(o.queue) == 0 {
		return item{}, false
	}
	if o.shuffle && len(o.queue) > 1 && o.queue[0] == showing {
		o.queue[0], o.queue[1] = o.queue[1], o.queue[0]
	}
	o.latest, o.queue = o.queue[0], o.queue[1:]
	if o.dealt == nil || !o.shuffle { // natural order only needs to know that the lap has begun
		o.dealt = map[item]bool{}
	}
	o.dealt[o.latest] = true
	return o.latest, true
}

// before returns the item that precedes one in natural order, going round.
func (o *order) before(it item) item {
	i, _ := slices.BinarySearchFunc(o.items, it, item.compare)
	return o.items[(i+len(o.items)-1)%len(o.items)]
}
