// Package show says what a show is, and makes those that are fixed in advance:
// a fade, an effect and the demo. The kiosk is the other kind.
package show

import (
	"errors"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// A Show is a scene that can be steered. Only one goroutine may use it at a time.
type Show interface {
	scene.Scene
	// Tick comes before drawing a moment, and at least once a second. It reports
	// whether the scene has become another, which must be drawn afresh. In a window
	// it never waits or fails; for an export it waits until the moment is ready.
	Tick(Moment) (changed bool, err error)
	// Facts describes the show as of the last Tick, at the moment t.
	Facts(t time.Duration) Facts
	// Do obeys a command that is not the clock's. It never waits.
	Do(Command) error
	// Configure asks for other settings or another view, which a later Tick brings.
	Configure(live options.Layer, view pixels.View)
	// Contents lists the files that can be played.
	Contents() Contents
	// Notes returns what the user has not yet been told on screen.
	Notes() []string
	Close()
}

// ErrAgain is Tick's word to an export that the show is not as long as it said,
// so the export must start again.
var ErrAgain = errors.New("the show has changed")

// A Moment is a time within a show, and the time of day at which it is shown.
type Moment struct {
	T      time.Duration
	Now    time.Time
	Paused bool
}

// Facts are what a session or an export needs to know of a show.
type Facts struct {
	Options   *options.Options // with no live layer
	View      pixels.View
	Scalable  bool            // it has no size of its own
	Resizable bool            // nor a shape
	Length    time.Duration   // 0 if it never ends
	Circular  bool            // its end is its start
	Steps     timing.Rate     // its own frames
	Step      string          // what one of them is called
	Filmed    timing.Rate     // of its clip, if it is a fade that has one
	Fade      *scene.Fade     // the one that t is in or comes after; may be nil
	Choice    transition.Spec // in a gallery
	Blank     bool            // it has nothing to draw yet
	Dark      bool            // it is night, though the screen may still be saying so
	Sound     bool            // some of its scenes may be a scene.Audible
	Busy      bool            // it is not yet as it was configured

	// Start and End bound the moments that can be drawn, if End is not 0.
	Start, End time.Duration
	State
}

// A State is what a remote shows of a show.
type State struct {
	Scene  string // a picture's file name, or an effect's name
	Count  int    // of scenes in a lap
	Asleep bool   // the screen is all black for the night
	Night  Night  // zero unless it is going or has gone to sleep

	Path    string // of the file that is showing, if it is one
	Partner string // and of the other, if it is a pair
	Look    Look   // of the scene that is showing
	Empty   bool   // it has no file that it can play
	Message string
	Audible bool // it has music, or scenes that may have sound
	Volume  int
	Edition int    // changes with the Contents and the settings
	Unsaved string // why a change that has taken effect would not outlast a restart
}

// A Night is why a screen sleeps, and until when.
type Night struct {
	ByHours bool   // and not because someone asked
	Until   string // such as "07:00" or "Monday 07:00"; empty if only waking it ends it
}

// A Look is what a remote can change of a scene, as it comes out of all the layers.
type Look struct {
	Hold           time.Duration
	Zoom           float64
	Caption, Clock bool
}

// Contents are a show's files. The caller must change none of it.
type Contents struct {
	Files    []string // in natural order, the hidden ones too
	Hidden   *hidden.Set
	Skipped  []Skip
	Replaced map[string]string // has the file that plays in the place of each of some others
	Outdated []string          // have a replacement that was made for another picture
	Looks    []Look            // of each entry of the playlist

	LeftOut      []Skip // the first of what is in its folders and does not play
	LeftOutTotal int
}

// A Skip is a file or a scene that does not play.
type Skip struct{ Name, Reason string }

// Local returns the moment of the show that is on screen after t.
func (f Facts) Local(t time.Duration) time.Duration {
	switch {
	case f.Length == 0 || f.Circular:
		return t
	case f.Options.Loops():
		return t % f.Length
	}
	return min(t, f.Length)
}

// FrameRate returns that of an export: a clip's own, unless another was asked for.
func (f Facts) FrameRate() timing.Rate {
	if o := f.Options; f.Filmed.Steps == 0 || o.Given("fps") || o.Target() == options.GIF {
		return timing.Hertz(o.FPS)
	}
	return f.Filmed
}

// Ends reports whether the show comes to rest at its Length.
func (f Facts) Ends() bool { return f.Length > 0 && !f.Circular && !f.Options.Loops() }

// Chosen returns the moment that -frame or -at chose, or 0.
func (f Facts) Chosen() (time.Duration, error) {
	t := max(f.Options.At, f.Steps.Start(int64(f.Options.Frame)))
	if f.Ends() && t > f.Length {
		return 0, options.Misusef("that is past the end, which is -at %v or -frame %d", f.Length, f.Steps.Step(f.Length))
	}
	return t, nil
}
