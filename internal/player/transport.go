package player

import (
	"cmp"
	"fmt"
	"math"
	"time"
)

// This file moves the clock for the user.

// span returns the moments at the two ends of the timeline. An endless scene's
// timeline turns like a page.
func (p *player) span() (start, end time.Duration) {
	switch {
	case p.show.Live != nil:
		return p.show.Live.Span()
	case p.show.Length > 0:
		return 0, p.show.Length
	}
	page := cmp.Or(p.options.For, 20*time.Second)
	start = p.clock.position.Truncate(page)
	return start, start + page - 1
}

// seek pauses on one of the scene's own frames.
func (p *player) seek(step int64) {
	t := p.show.Steps.Start(step)
	if start, end := p.span(); p.show.Live != nil || p.show.Length > 0 {
		t = min(max(t, start), end)
	}
	p.clock.position, p.clock.paused, p.dirty = t, true, true
}

func (p *player) step(steps int) { p.seek(p.show.Steps.Step(p.moment()) + int64(steps)) }

func (p *player) stepOrSkip(steps int) {
	switch {
	case p.show.Live == nil:
		p.step(steps)
	case steps > 0:
		p.obey(Next)
	default:
		p.obey(Previous)
	}
}

func (p *player) seekFraction(fraction float64) {
	start, end := p.span()
	p.seek(p.show.Steps.Step(start + time.Duration(math.Round(min(1, max(0, fraction))*float64(end-start)))))
	// Neither end need be the start of a step.
	if p.clock.position = max(p.clock.position, start); fraction >= 1 {
		p.clock.position = end
	}
}

func (p *player) togglePause() {
	if p.clock.paused && p.atEnd() {
		p.clock.position = 0
	}
	p.clock.paused = !p.clock.paused
}

func (p *player) changePace(steps int) {
	p.clock.doubling = min(3, max(-5, p.clock.doubling+cmp.Compare(steps, 0)))
	p.say("playback " + p.pace())
}

func (p *player) pace() string {
	if p.clock.doubling < 0 {
		return fmt.Sprintf("×1/%d", 1<<-p.clock.doubling)
	}
	return fmt.Sprintf("×%d", 1<<p.clock.doubling)
}
