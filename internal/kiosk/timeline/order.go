package timeline

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

// An Item is one scene of a lap: a file, or an entry's effect.
type Item struct {
	Entry, Source int           // indices into the playlist's entries, and that entry's pictures
	Key, Path     string        // Key sorts as people expect names to; both are empty for an effect
	Partner       string        // the picture that shares the stage with it, if any
	Taken         int64         // in seconds, if the order is by date
	Length        time.Duration // of a video
}

// Compare is the natural order of items.
func (a Item) Compare(b Item) int {
	if order := cmp.Or(a.Entry-b.Entry, cmp.Compare(a.Taken, b.Taken), a.Source-b.Source); order != 0 {
		return order
	}
	if order := cmp.Compare(a.Key, b.Key); order != 0 {
		return order
	}
	return cmp.Compare(a.Path, b.Path)
}

// lot is an item's place in a shuffled lap. Sorting by a hash is a fair shuffle
// that other items do not disturb. What is hashed is a promise, since a seed
// must give the same order in every release and wherever the files are mounted.
func (p Plan) lot(it *Item, lap int64) uint64 {
	var ticket [256]byte
	sum := sha256.Sum256(fmt.Append(ticket[:0], p.Seed, lap, it.Entry, it.Source, it.Key, filepath.Base(it.Path)))
	return binary.BigEndian.Uint64(sum[:])
}

// A draw is all the items in the order of one lap's lots.
type draw struct {
	seed  int
	lap   int64
	items []*Item
}

// drawn returns the items that are in, in the order of a lap's lots.
func (p Plan) drawn(lap int64) []*Item {
	i := slices.IndexFunc(*p.draws, func(d draw) bool { return d.seed == p.Seed && d.lap == lap })
	if i < 0 {
		type ticket struct {
			lot  uint64
			item *Item
		}
		tickets, items := make([]ticket, len(p.items)), make([]*Item, len(p.items))
		for i := range tickets {
			tickets[i] = ticket{p.lot(&p.items[i], lap), &p.items[i]}
		}
		slices.SortFunc(tickets, func(a, b ticket) int { return cmp.Compare(a.lot, b.lot) })
		for i := range items {
			items[i] = tickets[i].item
		}
		*p.draws = append((*p.draws)[max(0, len(*p.draws)-3):], draw{p.Seed, lap, items})
		i = len(*p.draws) - 1
	}
	return slices.DeleteFunc(slices.Clone((*p.draws)[i].items), p.isOut)
}

func (p Plan) isOut(it *Item) bool { return p.Out != nil && p.Out(it) }

// Lap returns the items of a lap in the order in which they play.
func (p Plan) Lap(lap int64) []*Item {
	if !p.Shuffle {
		items := make([]*Item, len(p.items))
		for i := range items {
			items[i] = &p.items[i]
		}
		return slices.DeleteFunc(items, p.isOut)
	}
	if p.Repeat {
		lap = 0
	}
	// No item comes twice running. Two must take turns, and with more, the lap
	// that is farther from lap 0 gives way.
	items := p.drawn(lap)
	switch last := len(items) - 1; {
	case last < 2:
		return p.drawn(0)
	case lap > 0 && items[0] == p.drawn(lap - 1)[last]:
		items[0], items[1] = items[1], items[0]
	case lap < 0 && items[last] == p.drawn(lap + 1)[0]:
		items[last], items[last-1] = items[last-1], items[last]
	}
	return items
}

// locate returns where an item is in a lap, or where it would be.
func (p Plan) locate(items []*Item, it Item, lap int64) (_ int, found bool) {
	if i := slices.IndexFunc(items, it.Is); i >= 0 {
		return i, true
	}
	i, _ := slices.BinarySearchFunc(items, it, func(other *Item, it Item) int {
		if p.Shuffle {
			return cmp.Compare(p.lot(other, lap), p.lot(&it, lap))
		}
		return other.Compare(it)
	})
	return i, false
}

// Is reports whether two items are the same scene, whatever is known of each.
func (a Item) Is(b *Item) bool { return a.Entry == b.Entry && a.Source == b.Source && a.Path == b.Path }
