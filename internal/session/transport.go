package session

import (
	"cmp"
	"math"
	"time"

	"github.com/fxdemo/fxdemo/internal/show"
)

// This file moves the clock for the user.

// local returns the time within the show.
func (s *Session) local(facts show.Facts) time.Duration {
	if s.clock.paused && s.clock.position == facts.Length {
		return facts.Length // the end of a loop, not the start of the next
	}
	return facts.Local(s.clock.position)
}

func (s *Session) atEnd(facts show.Facts) bool {
	return facts.Ends() && s.clock.position >= facts.Length
}

// span returns the moments at the two ends of the timeline. An endless scene's
// timeline turns like a page.
func (s *Session) span(facts show.Facts) (start, end time.Duration) {
	if facts.End > 0 {
		return facts.Start, facts.End
	}
	page := cmp.Or(s.base.Show.For, 20*time.Second)
	start = s.clock.position.Truncate(page)
	return start, start + page - 1
}

// seek pauses on one of the scene's own frames.
func (s *Session) seek(facts show.Facts, step int64) {
	t := facts.Steps.Start(step)
	if facts.End > 0 {
		t = min(max(t, facts.Start), facts.End)
	}
	s.clock.position, s.clock.paused, s.clock.stopsAt, s.held = t, true, 0, false
	s.stepped = s.now
}

func (s *Session) seekFraction(facts show.Facts, fraction float64) {
	start, end := s.span(facts)
	s.seek(facts, facts.Steps.Step(start+time.Duration(math.Round(min(1, max(0, fraction))*float64(end-start)))))
	// Neither end need be the start of a step.
	s.clock.position = max(s.clock.position, start)
	if fraction >= 1 {
		s.clock.position = end
	}
}

// finishFade lets a kiosk's clock run on through a pause, unless it is inspected.
func (s *Session) finishFade(facts show.Facts, inspected bool) {
	s.clock.stopsAt = 0
	if s.held && facts.Circular && !inspected {
		s.clock.stopsAt = min(facts.Fade.Start+facts.Fade.Over, facts.End)
	}
}

func (s *Session) play(facts show.Facts) {
	if s.clock.paused && s.atEnd(facts) {
		s.clock.position = 0
	}
	s.clock.paused, s.held = false, false
}
