// Package timeline says what a kiosk plays when. It opens no file, starts no
// goroutine and reads no clock.
package timeline

import (
	"cmp"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/beat"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// Endless is a hold that no show outlasts, and that can still be added to.
const Endless = 150 * 365 * 24 * time.Hour

// A Pace is how the items of one entry are timed. Over+Hold is positive.
type Pace struct {
	Over, Hold time.Duration
	Beats      int  // if not 0, they take the place of Hold in a plan that has a Grid
	Cuts       bool // Hold is for videos too, which otherwise hold until they end
	Overlaps   bool // a video ends with the next fade, and not before it
	Shares     bool // Hold is a share of the music: see FitMusic
	Schedule   calendar.Schedule
	Drifts     bool               // pictures move for as long as their slots last
	Prefer     calendar.Occasions // pictures from such days come more often
}

// A Slot is one turn of an item: its fade in, and then its hold.
type Slot struct {
	Item              Item
	Follows           Item // if Item is a preferred one, the ordinary one before it, which holds its place
	Lap               int64
	Number            int64 // how many slots came before it
	Start, Over, Hold time.Duration
	Age               time.Duration // the scene's own time at Start
	// These are zero unless the plan is OnBeats.
	Beats [2]int64      // on which its fade in and its fade out have their middles
	Out   time.Duration // the length of its fade out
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
	Closes  bool             // a Film does not fade back to its start, even with no Ends
	Repeat  bool             // every lap has the order of the first
	Grid    *beat.Grid       // nil if the beats are not known
	Out     func(*Item) bool // if not nil, says which items are left out

	today calendar.Date // as of which pictures are preferred; none are until Due sets it
	items []Item
	draws *[]draw
}

// NewPlan returns a plan of items that are in natural order, and will not change.
func NewPlan(items []Item) Plan { return Plan{items: items, draws: new([]draw)} }

// Slot returns an item's slot, with no place in the show yet.
func (p Plan) Slot(it Item) Slot {
	over, hold := p.timing(&it)
	return Slot{Item: it, Over: over, Hold: hold}
}

func (p Plan) timing(it *Item) (over, hold time.Duration) {
	pace := &p.Paces[it.Entry]
	if p.playsOut(*it) {
		return pace.Over, max(0, it.Length-pace.Over-p.overlap(it))
	}
	return pace.Over, pace.Hold
}

func (p Plan) playsOut(it Item) bool { return it.Length > 0 && !p.Paces[it.Entry].Cuts }

// Lasts reports whether an item can stay for ever. One that runs out plays again.
func (p Plan) Lasts(it Item) bool {
	return !p.playsOut(it) && (it.Path == "" || it.Length > 0 || it.Page > 0 || !p.Paces[it.Entry].Drifts)
}

// Shorten returns a slot with a fade that is no longer than over. A video still
// plays to its end, and a drift starts as far on as it would have come.
func (p Plan) Shorten(s Slot, over time.Duration) Slot {
	saved := max(0, s.Over-over)
	s.Over -= saved
	switch {
	case p.playsOut(s.Item):
		s.Hold += saved
	case !p.Lasts(s.Item):
		s.Age += saved
	}
	return s
}

// Opening returns the very first slot. A video's own time runs through the Ends.
func (p Plan) Opening(it Item) Slot {
	slot := p.Shorten(p.Slot(it), 0)
	if !p.playsOut(it) {
		slot.Hold += p.Ends
	}
	return slot
}

// Length returns how long a lap takes, with the fade back to its start.
func (p Plan) Length() (length time.Duration) {
	if p.OnBeats() {
		return p.lastTurn()
	}
	unshuffled := p // every lap has the same items
	unshuffled.Shuffle = false
	for _, it := range unshuffled.Lap(0) {
		over, hold := p.timing(it)
		length = min(Endless, length+over+hold)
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
	opening := p.Opening(*items[0])
	skipped := p.Slot(opening.Item).End() - opening.Hold
	if len(items) == 1 && p.Lasts(opening.Item) {
		opening.Hold = Endless
	}
	if p.OnBeats() {
		slot := p.atBeat(t)
		if opening.Hold == Endless {
			slot = p.atBeat(0)
			slot.Hold = Endless
		}
		return slot, true
	}
	if t < opening.Hold {
		return opening, true
	}
	length := p.Length()
	number := int64((t + skipped) / length)
	l, start, count := p.lap(number), time.Duration(number)*length-skipped, number*int64(len(items))
	for seat := 0; ; seat = l.next(seat) {
		over, hold := p.timing(l.seated(seat))
		if start+over+hold > t || l.next(seat) == l.seats() {
			slot := p.slotAt(l, seat)
			slot.Number, slot.Start = count, start
			return slot, true
		}
		start, count = start+over+hold, count+1
	}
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
	l := p.lap(s.Lap)
	if l.seats() == 0 {
		return Slot{}, false
	}
	i, found := p.locate(l.ordinary, cmp.Or(s.Follows, s.Item), s.Lap)
	seat := 2 * i
	switch {
	case !found && direction >= 0:
		// The next ordinary item has taken that seat.
	case found && s.Follows != Item{}:
		seat += 1 + direction
	case found:
		seat += direction
	default:
		seat -= 2
	}
	if seat < 0 {
		l = p.lap(l.number - 1)
		seat += l.seats()
	}
	if seat < l.seats() && l.seated(seat) == nil {
		seat += cmp.Or(direction, 1)
	}
	if seat == l.seats() {
		l, seat = p.lap(l.number+1), 0
	}
	next := p.slotAt(l, seat)
	next.Number = s.Number + int64(direction)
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
