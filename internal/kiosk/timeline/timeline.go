// Package timeline says what a kiosk plays when. It opens no file, starts no
// goroutine and reads no clock.
package timeline

import (
	"cmp"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/calendar"
)

// Endless is a hold that no show outlasts, and that can still be added to.
const Endless = 150 * 365 * 24 * time.Hour

// A Pace is how the items of one entry are timed. Over+Hold is positive.
type Pace struct {
	Over, Hold time.Duration
	Cuts       bool // Hold is for videos too, which otherwise hold until they end
	Schedule   calendar.Schedule
	Drifts     bool // pictures move for as long as their slots last
}

// A Slot is one turn of an item: its fade in, and then its hold.
type Slot struct {
	Item              Item
	Lap               int64
	Number            int64 // how many slots came before it
	Start, Over, Hold time.Duration
	Age               time.Duration // the scene's own time at Start
}

// End returns when the next slot's fade starts.
func (s Slot) End() time.Duration { return s.Start + s.Over + s.Hold }

// A Plan plays items lap after lap. Copies of it share what they have worked
// out, so only one goroutine may use them.
type Plan struct {
	Paces   []Pace // by entry
	Shuffle bool
	Seed    int
	Ends    time.Duration    // how long the show takes to come out of black, and to go back
	Repeat  bool             // every lap has the order of the first
	Out     func(*Item) bool // if not nil, says which items are left out

	items []Item
	draws *[]draw
}

// NewPlan returns a plan of items that are in natural order, and will not change.
func NewPlan(items []Item) Plan { return Plan{items: items, draws: new([]draw)} }

// Slot returns an item's slot, with no place in the show yet.
func (p Plan) Slot(it Item) Slot {
	pace := p.Paces[it.Entry]
	if p.playsOut(it) {
		pace.Hold = max(0, it.Length-pace.Over)
	}
	return Slot{Item: it, Over: pace.Over, Hold: pace.Hold}
}

func (p Plan) playsOut(it Item) bool { return it.Length > 0 && !p.Paces[it.Entry].Cuts }

// Lasts reports whether an item can stay for ever. One that runs out plays again.
func (p Plan) Lasts(it Item) bool {
	return !p.playsOut(it) && (it.Path == "" || it.Length > 0 || !p.Paces[it.Entry].Drifts)
}

// Hasten returns a slot with a fade that is no longer than over. A video still
// plays to its end, and a drift starts as far on as it would have come.
func (p Plan) Hasten(s Slot, over time.Duration) Slot {
	saved := max(0, s.Over-over)
	switch s.Over -= saved; {
	case p.playsOut(s.Item):
		s.Hold += saved
	case !p.Lasts(s.Item):
		s.Age += saved
	}
	return s
}

// opening returns the very first slot. A video's own time runs through the Ends.
func (p Plan) opening(it Item) Slot {
	slot := p.Hasten(p.Slot(it), 0)
	if !p.playsOut(it) {
		slot.Hold += p.Ends
	}
	return slot
}

// Film returns how long one lap is as a video: until it has gone to black or,
// with no Ends, until it has faded back to its first item.
func (p Plan) Film() time.Duration {
	first, ok := p.First()
	if !ok {
		return 0
	}
	return p.Length() - first.End() + p.opening(first.Item).Hold + cmp.Or(p.Ends, first.Over)
}

// Length returns how long a lap takes, with the fade back to its start.
func (p Plan) Length() (length time.Duration) {
	for i := range p.items {
		if it := &p.items[i]; !p.isOut(it) {
			length = min(Endless, length+p.Slot(*it).End())
		}
	}
	return length
}

// At returns the slot that t, which is not negative, falls in. The show opens
// with no fade. It reports false if nothing plays.
func (p Plan) At(t time.Duration) (Slot, bool) {
	items := p.Lap(0)
	if len(items) == 0 {
		return Slot{}, false
	}
	opening := p.opening(*items[0])
	skipped := p.Slot(opening.Item).End() - opening.Hold
	if len(items) == 1 && p.Lasts(opening.Item) {
		opening.Hold = Endless
	}
	if t < opening.Hold {
		return opening, true
	}
	length := p.Length()
	lap := int64((t + skipped) / length)
	slot, start := opening, time.Duration(lap)*length-skipped
	for i, it := range p.Lap(lap) {
		slot = p.Slot(*it)
		slot.Lap, slot.Number, slot.Start = lap, lap*int64(len(items))+int64(i), start
		if start = slot.End(); start > t {
			break
		}
	}
	return slot, true
}

// After returns the slot that follows one, whose item need not be in the plan
// any more. It reports false if nothing plays.
func (p Plan) After(s Slot) (Slot, bool) {
	next, ok := p.step(s, 1)
	next.Start = s.End()
	return next, ok
}

// Before undoes After.
func (p Plan) Before(s Slot) (Slot, bool) {
	previous, ok := p.step(s, -1)
	previous.Start = s.Start - previous.Over - previous.Hold
	return previous, ok
}

func (p Plan) step(s Slot, direction int) (Slot, bool) {
	lap, items := s.Lap, p.Lap(s.Lap)
	if len(items) == 0 {
		return Slot{}, false
	}
	i, found := p.locate(items, s.Item, lap)
	if found || direction < 0 {
		i += direction
	}
	if i < 0 || i == len(items) {
		lap += int64(cmp.Compare(i, 0))
		items, i = p.Lap(lap), (i+len(items))%len(items)
	}
	next := p.Slot(*items[i])
	next.Lap, next.Number = lap, s.Number+int64(direction)
	return next, true
}

// First returns the first item's slot, with its fade.
func (p Plan) First() (Slot, bool) {
	if items := p.Lap(0); len(items) > 0 {
		return p.Slot(*items[0]), true
	}
	return Slot{}, false
}

// From returns a slot's own item as the plan now has it, or else the next.
func (p Plan) From(s Slot) (Slot, bool) {
	return p.step(s, 0)
}
