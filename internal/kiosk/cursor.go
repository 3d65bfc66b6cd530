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
	// replan forgets what was worked out from the library as it was.
	replan(on *stage)
}

// A cue is a slot, or a notice that takes the place of one.
type cue struct {
	timeline.Slot
	notice *deck.Notice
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
