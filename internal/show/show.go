package show

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/pace"
)

// A Show is a scene, and what a player or an exporter needs to know of it.
type Show struct {
	Scene    Scene
	Stage    *Stage        // the show's own: close it with the show
	Length   time.Duration // 0 if it never ends
	Steps    pace.Rate     // its own frames
	Step     string        // what one of them is called
	View     options.View
	Loop     bool
	Scalable bool     // it can be drawn on a canvas of any size
	Live     Live     // nil unless it is a kiosk
	Notes    []string // what the user should be told

	// FadeAt, if not nil, returns the fade that t is in or comes after.
	FadeAt func(t time.Duration) *Fade
}

// A Live scene takes its course as it plays, so its time only goes back within
// Span. Its methods are called from the goroutine that draws.
type Live interface {
	// Tick comes before any drawing at t, and at least once a second. It reports
	// whether the picture has changed sooner than Until said.
	Tick(t time.Duration, now time.Time) bool
	// Skip goes to the next or the previous scene, with no fade if cut is set.
	Skip(forward, cut bool)
	Reload()
	// Span returns the times of the scene that is showing.
	Span() (start, end time.Duration)
	// Asleep reports whether the screen may sleep.
	Asleep() bool
}

// A Source makes the show, and makes it again when options or files change.
// Only one goroutine may use it at a time.
type Source interface {
	Build(o *options.Options, size image.Point) (*Show, error)
	// Stale reports whether a file has changed since the last Build.
	Stale() bool
}

// Local returns the moment of the show that is on screen after t.
func (s *Show) Local(t time.Duration) time.Duration {
	switch {
	case s.Length == 0:
		return t
	case s.Loop:
		return t % s.Length
	}
	return min(t, s.Length)
}

// Frame returns the picture at the moment t, as Scene.Frame does.
func (s *Show) Frame(scratch *Canvas, t time.Duration) *Canvas {
	if s.View != options.Result && s.FadeAt != nil {
		return s.FadeAt(t).view(s.View, scratch, t)
	}
	return s.Scene.Frame(scratch, t)
}

// Moment returns the moment that -frame or -at chose, or 0.
func (s *Show) Moment(o *options.Options) (time.Duration, error) {
	t := max(o.At, s.Steps.Start(int64(o.Frame)))
	if s.Length > 0 && t > s.Length && !s.Loop && s.Live == nil {
		return 0, options.Misusef("that is past the end, which is -at %v or -frame %d", s.Length, s.Steps.Step(s.Length))
	}
	return t, nil
}
