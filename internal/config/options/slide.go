package options

import (
	"cmp"
	"image/color"
	"path/filepath"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/beat"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A Slide says how a scene is made and timed: all of a fixed show, or one scene of a playlist.
type Slide struct {
	Kind   *effect.Kind  // nil unless it is an effect
	Effect effect.Effect // that effect's settings

	Transitions []transition.Spec // as written, for Resolve; exactly one for a fade
	Keys        transition.Spec   // holds the default keys, which flags give
	Smooth      setting.Optional[bool]
	Speed       int // of the classic law

	View             scene.View
	Fit              picture.Fit
	Background, Logo string
	SquarePixels     bool
	Framing          scene.Framing

	Hold, Over time.Duration
	HoldMusic  bool
	Beats      int // that it lasts, in place of the hold; or 0
	Schedule   calendar.Schedule
	Prefer     calendar.Occasions

	Clips, Pairs bool
	Exclude      []string
	Order        Order

	Sound      bool
	Gain       float64 // in decibels
	Overlap    setting.Optional[bool]
	Start, End time.Duration // of the part of a clip that plays; an End of 0 is its own

	Caption, Clock                   setting.Optional[bool]
	CaptionFormat, ClockFormat, Font string
	Title                            text.Look
}

// An Order is how a scene's files are sorted.
type Order string

// The orders.
const (
	ByName Order = "name"
	ByDate Order = "date"
	Newest Order = "newest"
)

// Resolve returns a transition with the default keys that it lacks and can take. Unless those choose the
// smooth law, a schema then gets the classic one where that is the default.
func (s *Slide) Resolve(spec transition.Spec) transition.Spec {
	if !s.Smooth.Or(true) { // the classic law was asked for, so it comes first
		spec = spec.WithLaw(s.Speed)
	}
	spec = spec.Inherit(s.Keys)
	if !s.Smooth.Value {
		spec = spec.WithLaw(s.Speed)
	}
	return spec
}

// BackgroundColour returns the background, unless it is a picture. It is black by default.
func (s *Slide) BackgroundColour() (color.RGBA, bool) {
	return setting.ParseColour(cmp.Or(s.Background, "black"))
}

// Moves reports whether a file may be played as a clip.
func (s *Slide) Moves(path string) bool {
	return filetype.IsVideo(path) || s.Clips && strings.EqualFold(filepath.Ext(path), ".gif")
}

// Rules returns which of a folder's files play.
func (s *Slide) Rules(problem func(error)) folder.Rules {
	rules := folder.Rules{Exclude: s.Exclude, Problem: problem}
	if s.Effect == nil { // an object's faces are only pictures
		rules.Clips, rules.PDFs = s.Clips, folder.MatchedPDFs
	}
	return rules
}

// ShowsClock reports whether there is a clock. A format turns it on, unless it was turned off.
func (s *Slide) ShowsClock() bool { return s.Clock.Or(s.ClockFormat != "") }

// Overlaps reports whether a clip plays on through its fade out. Its sound turns that on, unless it was turned off
// or beats say where the clip ends.
func (s *Slide) Overlaps() bool { return s.Overlap.Or(s.Sound && s.Beats == 0) }

// Pulses reports whether it is an effect that has a value written A~B.
func (s *Slide) Pulses() bool { return s.Effect != nil && effect.Pulses(s.Effect) }

// NeedsBeats reports whether it keeps time with the music.
func (s *Slide) NeedsBeats() bool { return s.Beats > 0 || s.Pulses() }

// With returns a copy whose effect follows a pulse.
func (s Slide) With(pulse *beat.Pulse) *Slide {
	s.Effect = effect.With(s.Effect, pulse)
	return &s
}

// Trimmed returns how much of a video of some length plays, which is 0 if it has ended before the start.
func (s *Slide) Trimmed(length time.Duration) time.Duration {
	return max(0, min(length, cmp.Or(s.End, length))-s.Start)
}
