package timeline

import "slices"

// A lap is a row of seats. Each ordinary item has an even one, and the preferred
// items are spread over the odd ones, so no two of those come running.
type lap struct {
	number    int64
	ordinary  []*Item
	preferred []*Item // once for each time that they play
}

// Lap returns the items of a lap in the order in which they play. Only those that
// are preferred come more than once.
func (p Plan) Lap(number int64) []*Item {
	l := p.lap(number)
	if l.preferred == nil {
		return l.ordinary
	}
	items := make([]*Item, 0, len(l.ordinary)+len(l.preferred))
	for seat := 0; seat < l.seats(); seat = l.next(seat) {
		items = append(items, l.seated(seat))
	}
	return items
}

func (p Plan) lap(number int64) lap {
	all := p.ordered(number)
	if p.today == 0 {
		return lap{number: number, ordinary: all}
	}
	// This pass is in natural order, since it is slow to fetch a large library's items in any other.
	occasion, natural, isPreferred := p.today.Occasions(), []*Item{}, map[*Item]bool{}
	for i := range p.items {
		it := &p.items[i]
		if (occasion(it.Days[0])|occasion(it.Days[1]))&p.Paces[it.Entry].Prefer != 0 && !p.isOut(it) {
			natural, isPreferred[it] = append(natural, it), true
		}
	}
	// When most are preferred, they could be kept apart only by playing them less.
	if len(natural) == 0 || 2*len(natural) > len(all) {
		return lap{number: number, ordinary: all}
	}
	l := lap{number: number, ordinary: all[:0]}
	for _, it := range all {
		if isPreferred[it] {
			l.preferred = append(l.preferred, it)
		} else {
			l.ordinary = append(l.ordinary, it)
		}
	}
	// The turns that are left over go to the same items in every lap, so that all laps are as long.
	turns := max(len(natural), (len(l.ordinary)+1)/2)
	l.preferred = append(slices.Repeat(l.preferred, turns/len(natural)), natural[:turns%len(natural)]...)
	return l
}

func (l lap) seats() int { return 2 * len(l.ordinary) }

// seated returns the item in a seat, or nil if it is empty.
func (l lap) seated(seat int) *Item {
	i := seat / 2
	if seat%2 == 0 {
		return l.ordinary[i]
	}
	before := func(i int) int64 { return int64(i) * int64(len(l.preferred)) / int64(len(l.ordinary)) }
	if before(i) == before(i+1) {
		return nil
	}
	return l.preferred[before(i)]
}

// next returns the next seat that is taken, or else the number of seats.
func (l lap) next(seat int) int {
	if seat%2 == 0 && l.seated(seat+1) == nil {
		return seat + 2
	}
	return seat + 1
}

// slotAt returns the slot of a seat that is taken, with no number and no start.
func (p Plan) slotAt(l lap, seat int) Slot {
	slot := p.Slot(*l.seated(seat))
	slot.Lap = l.number
	if seat%2 == 1 {
		slot.Follows = *l.seated(seat - 1)
	}
	return slot
}
