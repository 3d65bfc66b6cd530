package kiosk

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
)

// lead is how much hold must follow a fade for loading to leave that fade alone.
const lead = 5 * time.Second

// A cursor is the place in the library's plan. It reads no file and no clock.
type cursor interface {
	// next returns what the stage is to get next, and how soon.
	next(on *stage, m show.Moment) (cue, urgency)
	// pass moves beyond the cue that next returned, which the stage has got.
	pass(c cue)
	// replan follows a change to the library.
	replan(on *stage)
	// steer obeys Next, Previous, Jump or Arrive.
	steer(c show.Command, on *stage, now time.Time) error
	// hurry ends the scene that is showing, unless the time decides that.
	hurry(h heading, longestFade time.Duration)
}

// A heading is which slot a cursor takes from its place.
type heading int

const (
	onward heading = iota // as it was going
	back
	same
)

// A cue is a slot, or a notice that takes the place of one.
type cue struct {
	timeline.Slot
	notice *deck.Notice
	// planned is the slot on beats that its slide is made for, if that differs. It stays the same while a cursor
	// waits for the slide.
	planned timeline.Slot
}

// An urgency is how soon a cue is wanted.
type urgency int

const (
	unneeded urgency = iota
	ahead            // it should be loaded now
	due
	awaited // someone is waiting for it
)

// mayLoad reports whether it is time to load what follows a slot.
func mayLoad(s timeline.Slot, t time.Duration) bool { return t >= min(s.Start+s.Over, s.End()-lead) }
