package timeline

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// An Item is one scene of a lap: a file, a page of one, or an entry's effect.
type Item struct {
	Entry, Source int              // indices into the playlist's entries, and that entry's pictures
	Key, Path     string           // Key sorts as people expect names to; both are empty for an effect
	Partner       string           // the picture that shares the stage with it, if any
	Page          int              // of a PDF, from 1
	Taken         int64            // in seconds, if the order is by date; negated if the newest come first
	Days          [2]calendar.Date // on which it and its partner were taken, if its entry prefers some
	Length        time.Duration    // of a video
}

// Compare is the natural order of items.
func (a Item) Compare(b Item) int {
	if order := cmp.Or(a.Entry-b.Entry, cmp.Compare(a.Taken, b.Taken), a.Source-b.Source); order != 0 {
		return order
	}
	if order := cmp.Compare(a.Key, b.Key); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Path, b.Path), a.Page-b.Page)
}

// lot is an item's place in a shuffled lap. Sorting by a hash is a fair shuffle
// that other items do not disturb. What is hashed is a promise, since a seed
// must give the same order in every release and wherever the files are mounted.
func (p Plan) lot(it *Item, lap int64) uint64 {
	ticket := fmt.Append(make([]byte, 0, 256), p.Seed, lap, it.Entry, it.Source, it.Key, filepath.Base(it.Path))
	if it.Page > 0 {
		ticket = fmt.Append(ticket, it.Page)
	}
	sum := sha256.Sum256(ticket)
	return binary.BigEndian.Uint64(sum[:])
}

// A draw is all the items in the order of one lap's lots.
type draw struct {
	seed  int
	lap   int64
	items []*Item
}

// drawn returns all the items in the order of a lap's lots. The caller must not change them.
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
	return (*p.draws)[i].items
}

// firstIn returns the first of some items that is not out.
func (p Plan) firstIn(items iter.Seq2[int, *Item]) *Item {
	for _, it := range items {
		if !p.isOut(it) {
			return it
		}
	}
	return nil
}

func (p Plan) isOut(it *Item) bool { return p.Out != nil && p.Out(it) }

// ordered returns each item that is in, in a lap's order.
func (p Plan) ordered(lap int64) []*Item {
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
	items := slices.DeleteFunc(slices.Clone(p.drawn(lap)), p.isOut)
	switch last := len(items) - 1; {
	case last < 2:
		return slices.DeleteFunc(slices.Clone(p.drawn(0)), p.isOut)
	case lap > 0 && items[0] == p.firstIn(slices.Backward(p.drawn(lap-1))):
		items[0], items[1] = items[1], items[0]
	case lap < 0 && items[last] == p.firstIn(slices.All(p.drawn(lap+1))):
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
func (a Item) Is(b *Item) bool {
	return a.Entry == b.Entry && a.Source == b.Source && a.Path == b.Path && a.Page == b.Page
}
