package kiosk

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	firstWait = 4 * time.Second        // for a first picture, before a notice says why
	laterWait = 500 * time.Millisecond // for one that ends the night, or replaces a hidden one
)

// standIn keeps a slow disk from leaving the screen blank, dark or on a hidden
// picture. It shows the scene from before the night if it can, or else a notice.
func (k *Kiosk) standIn(m show.Moment) {
	on, wait := &k.stage, laterWait
	switch {
	case on.current == nil:
		wait = firstWait
	case k.dark || !on.shows(deck.Night) && on.standing != evicted:
		k.waiting = time.Time{}
		return
	}
	if k.waiting.IsZero() {
		k.waiting = k.now
	}
	if k.now.Sub(k.waiting).Abs() < wait {
		return
	}
	slide, slot := deck.Looking.Slide(k.request(cue{notice: deck.Looking}), nil), timeline.Slot{}
	if last := on.previous; on.shows(deck.Night) && k.mayReturn(last) {
		last.Transition, slide, slot = slide.Transition, last, k.library.plan.Slot(last.Item)
		slot.Lap, slot.Number = last.Lap, last.Number
	}
	slot.Start, slot.Over = m.T, skipFade
	on.enter(slide, slot)
	if m.Paused {
		on.finishFade()
	}
}

// dropHidden cuts a fade that would linger on a hidden picture.
func (k *Kiosk) dropHidden(m show.Moment) {
	on := &k.stage
	if on.previous != nil && on.fading(m.T) && (m.Paused || on.slot.Over > jumpFade) && k.library.hides(on.previous) {
		on.finishFade()
	}
}

// mayReturn reports whether a slide that has left the stage is still fit for it.
func (k *Kiosk) mayReturn(s *deck.Slide) bool {
	l := k.library
	if s == nil || s.Notice != nil || s.View != k.view || !l.has(s.Item) || l.hides(s) {
		return false
	}
	o := l.entries[s.Item.Entry].Options
	return o == s.Entry.Options && o.Slide.Schedule.Due(k.now) && !o.Slide.Moves(s.Entry.Source(s.Item.Path))
}
