package kiosk

import (
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A stage is what is on the screen: a fade between two slides, under their labels.
type stage struct {
	previous, current *deck.Slide
	slot              timeline.Slot // the current one's
	fade              scene.Fade
	wings             scene.Wings
	layered           scene.Layered

	clocks  [2]string   // as the previous and the current slide show the time
	above   *image.RGBA // a message, or nil
	changed bool        // since the last Tick
}

// begin fades to a slide. The screen shows the moment t.
func (s *stage) begin(next *deck.Slide, slot timeline.Slot, t time.Duration) {
	from, age, outgoing := s.fade.To, s.slot.Age+slot.Start-s.slot.Start, s.current
	switch {
	case s.current == nil || s.current.View != next.View:
		from, outgoing = next.Scene, nil
		slot.Over, slot.Hold = 0, slot.Over+slot.Hold
		s.current.Close()
	case t < s.slot.Start+s.slot.Over: // going on from the very picture on screen makes no jump
		frozen := next.View.Canvas()
		s.fade.Draw(frozen, timing.Never, t)
		from = &scene.Still{Picture: frozen}
	}
	s.previous.Close()
	s.previous, s.fade = outgoing, scene.Fade{From: from, FromAge: age}
	s.install(next, slot)
}

// replace shows the current slide as it has been made again.
func (s *stage) replace(again *deck.Slide, slot timeline.Slot) {
	if s.current.Close(); s.current.View != again.View || s.previous == nil {
		s.previous.Close()
		s.previous, s.fade.From = nil, again.Scene
	}
	s.install(again, slot)
}

func (s *stage) install(slide *deck.Slide, slot timeline.Slot) {
	s.fade = scene.Fade{
		From: s.fade.From, FromAge: s.fade.FromAge, To: slide.Scene, Transition: slide.Transition,
		ToAge: slot.Age, Start: slot.Start, Over: slot.Over, Look: slide.Entry.Options.View, Wings: &s.wings,
	}
	slide.Transition = nil // its megabytes are not needed once the slide is the previous one
	s.current, s.slot, s.changed = slide, slot, true
}

// dress lays the labels and the clock over the fade. What goes has gone by the
// middle of it, before anything comes, and what both slides have stays.
func (s *stage) dress(m show.Moment) {
	if m.T >= s.slot.Start+s.slot.Over {
		s.previous.Close()
	}
	clocks := [2]string{s.previous.Time(m.Now), s.current.Time(m.Now)}
	if !s.changed && clocks == s.clocks {
		return
	}
	s.clocks, s.changed = clocks, true
	half := s.slot.Over / 2
	leaving, coming := &scene.Ramp{Start: s.slot.Start, Length: half}, &scene.Ramp{Start: s.slot.Start + half, Length: s.slot.Over - half}
	old, now := labels(s.previous, clocks[0]), labels(s.current, clocks[1])
	s.layered.Scene, s.layered.Layers = &s.fade, nil
	for _, label := range old {
		if !hasLabel(now, label) {
			s.layered.Layers = append(s.layered.Layers, scene.Layer{Picture: label.Picture, Out: leaving})
		}
	}
	for _, label := range now {
		layer := scene.Layer{Picture: label.Picture}
		if !hasLabel(old, label) {
			layer.In = coming
		}
		s.layered.Layers = append(s.layered.Layers, layer)
	}
	if s.above != nil {
		s.layered.Layers = append(s.layered.Layers, scene.Layer{Picture: s.above})
	}
}

func hasLabel(labels []deck.Label, label deck.Label) bool {
	return slices.ContainsFunc(labels, func(other deck.Label) bool { return other.Says == label.Says })
}

func labels(slide *deck.Slide, clock string) []deck.Label {
	switch {
	case slide == nil:
		return nil
	case clock == "":
		return slide.Labels
	}
	return append(slices.Clip(slide.Labels), slide.Clock(clock))
}
