package kiosk

import (
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A standing is whether the current slide still shows what it should.
type standing int

const (
	fresh   standing = iota
	stale            // its files have changed
	evicted          // it shows a hidden picture, and must go at once
)

// A stage is what is on the screen: a slide, the fade into it, and the layers
// above. Darkness is the slide of the notice Night.
type stage struct {
	previous, current *deck.Slide
	slot              timeline.Slot // the current one's
	standing          standing
	message           message

	fade       scene.Fade
	offscreens scene.Offscreens
	layered    scene.Layered
	words      words // as last composed
	entered    bool  // a slide has, since then
}

// words are the layers that change while a slide stays.
type words struct {
	previousClock, clock string
	message              *image.RGBA
}

func (s *stage) shows(notice *deck.Notice) bool {
	return s.current != nil && s.current.Notice == notice
}

// playing reports whether it has a scene, and not a notice.
func (s *stage) playing() bool { return s.shows(nil) }

func (s *stage) cue() cue { return cue{Slot: s.slot, notice: s.current.Notice} }

func (s *stage) has(c cue) bool {
	return s.shows(c.notice) && s.slot.Start == c.Start && s.slot.Item == c.Item && s.slot.Number == c.Number
}

func (s *stage) fading(t time.Duration) bool { return t < s.slot.Start+s.slot.Over }

// enter fades to a slide.
func (s *stage) enter(next *deck.Slide, slot timeline.Slot) {
	from, age, outgoing := s.fade.To, s.slot.Age+slot.Start-s.slot.Start, s.current
	switch {
	case s.current == nil || s.current.View != next.View:
		from, outgoing = next.Scene, nil
		slot.Over, slot.Hold = 0, slot.Over+slot.Hold
		s.current.Close()
	case slot.Start >= s.slot.Start && s.fading(slot.Start): // going on from the very picture on screen makes no jump
		frozen := next.View.Canvas()
		s.fade.Draw(frozen, timing.Never, slot.Start)
		from = &scene.Still{Picture: frozen}
	}
	s.previous.Close()
	s.previous, s.fade = outgoing, scene.Fade{From: from, FromAge: age}
	s.install(next, slot)
}

// replace shows the current slide as it has been made again.
func (s *stage) replace(again *deck.Slide) {
	s.current.Close()
	if s.current.View != again.View || s.previous == nil {
		s.previous.Close()
		s.previous, s.fade.From = nil, again.Scene
	}
	s.install(again, s.slot)
}

func (s *stage) install(slide *deck.Slide, slot timeline.Slot) {
	s.fade = scene.Fade{
		From: s.fade.From, FromAge: s.fade.FromAge, To: slide.Scene, Transition: slide.Transition,
		ToAge: slot.Age, Start: slot.Start, Over: slot.Over, View: slide.Entry.Slide().View, Offscreens: &s.offscreens,
	}
	slide.Transition = nil // its megabytes are not needed once the slide is the previous one
	s.current, s.slot, s.standing, s.entered = slide, slot, fresh, true
}

// finishFade cuts to the current slide.
func (s *stage) finishFade() { s.slot.Over, s.fade.Over, s.entered = 0, 0, true }

// compose lays the labels, the clock and any message over the fade, and reports
// whether all must be drawn afresh. What goes has gone by the middle of the fade,
// before anything comes, and what both slides have stays.
func (s *stage) compose(m show.Moment) (changed bool) {
	if s.current == nil {
		return false
	}
	if !s.fading(m.T) {
		s.previous.Close()
	}
	w := words{s.previous.Time(m.Now), s.current.Time(m.Now), s.message.picture(s.current, m.Now)}
	if !s.entered && w == s.words {
		return false
	}
	s.words, s.entered = w, false
	half := s.slot.Over / 2
	leaving := &scene.Ramp{Start: s.slot.Start, Length: half}
	coming := &scene.Ramp{Start: s.slot.Start + half, Length: s.slot.Over - half}
	old, now := labels(s.previous, w.previousClock), labels(s.current, w.clock)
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
	if w.message != nil {
		s.layered.Layers = append(s.layered.Layers, scene.Layer{Picture: w.message})
	}
	return true
}

// black reports whether nothing at all is lit at t.
func (s *stage) black(t time.Duration) bool {
	return s.shows(deck.Night) && !s.fading(t) && !s.message.greeting && s.words.message == nil
}

func (s *stage) close() {
	s.previous.Close()
	s.current.Close()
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
