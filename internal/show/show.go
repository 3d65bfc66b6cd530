// Package show says what a show is, and makes those that are fixed in advance: a fade, an effect, a stinger
// and the demo. The kiosk and the gallery are the other kinds.
package show

import (
	"errors"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// A Show is a scene that can be steered. Only one goroutine may use it at a time.
type Show interface {
	scene.Scene
	// Tick comes before drawing a moment, and at least once a second. It reports whether the scene has
	// become another, which must be drawn afresh. For an export it waits until the moment is ready, and an
	// error ends that. In a window it never waits, and an error is only news for the user.
	Tick(Moment) (changed bool, err error)
	// Facts describes the show as of the last Tick, at the moment t.
	Facts(t time.Duration) Facts
	// Do obeys a command that is not the clock's. It never waits.
	Do(Command) error
	// Configure asks for other settings or another view, which a later Tick brings.
	Configure(live options.Layer, view pixels.View)
	Close()
}

// ErrAgain is Tick's word to an export that the show is not as long as it said, so the export must start again.
var ErrAgain = errors.New("the show has changed")

// A Moment is a time within a show, and the time of day at which it is shown.
type Moment struct {
	T      time.Duration
	Now    time.Time
	Paused bool
}

// Facts are what a session or an export needs to know of a show.
type Facts struct {
	Timeline
	Options  *options.Options // with no live layer
	View     pixels.View
	Sizing   Sizing
	Fade     *scene.Fade     // the one that t is in or comes after; may be nil
	Choice   transition.Spec // that a fade plays, or that is chosen in a gallery, without the flags
	Choosing bool            // it offers several transitions, and obeys Choose
	Blank    bool            // it has nothing to draw yet
	Busy     bool            // it is not yet as it was configured
	Trouble  error           // why it cannot be, so that the last good picture stays
	Sound    bool            // some of its scenes may be a scene.Audible
}

// A Sizing is how much of its view a show leaves to the window.
type Sizing int

// The sizings.
const (
	OwnSize Sizing = iota
	OwnShape
	AnyShape
)

// A Timeline is how a show runs.
type Timeline struct {
	Length   time.Duration // 0 if it never ends
	Loops    bool          // it starts again after that
	Circular bool          // it goes round by itself, as a kiosk does
	Steps    timing.Rate   // its own frames
	Step     string        // what one of them is called
	Filmed   bool          // they are a clip's
	// Start and End bound the moments that can be drawn, if End is not 0.
	Start, End time.Duration
}

// Local returns the moment of the show that is on screen after t.
func (l Timeline) Local(t time.Duration) time.Duration {
	switch {
	case l.Length == 0 || l.Circular:
		return t
	case l.Loops:
		return t % l.Length
	}
	return min(t, l.Length)
}

// Ends reports whether the show comes to rest at its Length.
func (l Timeline) Ends() bool { return l.Length > 0 && !l.Circular && !l.Loops }

// Chosen returns the moment that -frame or -at chose, or 0.
func (l Timeline) Chosen(s options.Show) (time.Duration, error) {
	t := max(s.At, l.Steps.Start(int64(s.Frame)))
	if l.Ends() && t > l.Length {
		return 0, options.Misusef("that is past the end, which is -at %v or -frame %d", l.Length, l.Steps.Step(l.Length))
	}
	return t, nil
}
