package player

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/output/ui"
	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A loop rests on its last picture, and then on its first.
const restOnTo, restOnFrom = 700 * time.Millisecond, 400 * time.Millisecond

type transport struct {
	looping       bool
	rests         time.Time // until which a loop does; zero if it is not resting
	commandWanted bool
}

func (p *player) keepLooping(before session.Status) {
	atEnd := p.status.Ends() && p.status.T >= p.status.Length
	switch {
	case !p.looping || !p.status.Paused:
		p.rests = time.Time{}
	case atEnd && !before.Paused && !p.status.Held:
		p.rests = p.now.Add(restOnTo)
	case p.rests.IsZero() || p.now.Before(p.rests):
	case p.status.T > 0:
		p.do(show.Command{Verb: show.Seek})
		p.rests = p.now.Add(restOnFrom)
	default:
		p.do(show.Command{Verb: show.Play})
	}
}

func (p *player) playing() bool { return !p.status.Paused || !p.rests.IsZero() }

func (p *player) toggleLoop() {
	if p.looping = !p.looping; p.looping && !p.playing() {
		p.togglePause()
	}
}

// steer sends a command of the clock's, which ends a loop's rest.
func (p *player) steer(verb show.Verb, amount float64) {
	p.rests = time.Time{}
	p.do(show.Command{Verb: verb, Amount: amount})
}

func (p *player) togglePause() {
	if p.playing() {
		p.steer(show.Pause, 0)
	} else {
		p.steer(show.Play, 0)
	}
}

func (p *player) step(steps int) { p.steer(show.Step, float64(steps)) }

func (p *player) stepOrSkip(steps int) {
	switch {
	case !p.status.Circular:
		p.step(steps)
	case steps > 0:
		p.steer(show.Next, 0)
	default:
		p.steer(show.Previous, 0)
	}
}

func (p *player) seek(fraction float64) { p.steer(show.Seek, fraction) }

func (p *player) changePace(steps int) {
	if p.do(show.Command{Verb: show.Pace, Amount: float64(cmp.Compare(steps, 0))}) && !p.open {
		p.say("playback " + paceOf(p.status.Doubling))
	}
}

func paceOf(doubling int) string {
	if doubling < 0 {
		return fmt.Sprintf("×1/%d", 1<<-doubling)
	}
	return fmt.Sprintf("×%d", 1<<doubling)
}

func (p *player) playButton() ui.Button {
	if p.playing() {
		return ui.Button{Icon: "pause", Hint: "Pause", Key: "Space"}
	}
	return ui.Button{Icon: "play", Hint: "Play", Key: "Space"}
}

// drawTransport draws the timeline, over the buttons that move along it.
func (p *player) drawTransport(area image.Rectangle) {
	u, s := &p.ui, &p.status
	u.Fill(area, 0, ui.Panel)
	area = ui.Pad(area, u.Units(0.9), u.Units(0.5))
	track := ui.CutTop(&area, u.Units(1.7))
	u.Hint(track, "Drag to scrub", "Home, End")
	if share, dragged := u.Slider("timeline", track, float64(s.T-s.Start)/float64(max(1, s.End-s.Start))); dragged {
		p.seek(share)
	}
	button := func(b ui.Button) bool { return u.Button(ui.CutLeft(&area, u.ButtonWidth(b)), b) }
	what := s.Step
	if s.Circular {
		what = "scene"
	}
	if button(ui.Button{Icon: "back", Hint: "One " + what + " back", Key: "Left"}) {
		p.stepOrSkip(-1)
	}
	if button(p.playButton()) {
		p.togglePause()
	}
	if button(ui.Button{Icon: "on", Hint: "One " + what + " on", Key: "Right"}) {
		p.stepOrSkip(1)
	}
	if loop := (ui.Button{Icon: "loop", Hint: "Loop", Key: "O"}); s.Ends() {
		if p.looping {
			loop.Look = ui.Lit
		}
		if button(loop) {
			p.toggleLoop()
		}
	}

	if p.button(ui.CutRight(&area, u.Units(2.4)), ui.Button{Icon: "full", Key: "F"}) {
		p.toggleFullscreen()
	}
	list := func(ems float64) image.Rectangle {
		ui.CutRight(&area, u.Units(0.4))
		return ui.Pad(ui.CutRight(&area, u.Units(ems)), 0, u.Units(0.15))
	}
	if view := p.control("view"); view != nil {
		box := list(7)
		u.Hint(box, "The view: "+view.Help, "V")
		u.List("view", box, view.Get(), view.Choices, func(i int) { p.set(view.Change(view.Choices[i])) })
	}
	var paces []string
	for doubling := session.Slowest; doubling <= session.Fastest; doubling++ {
		paces = append(paces, paceOf(doubling))
	}
	box := list(5.2)
	u.Hint(box, "Play slower or faster", "-, +")
	u.List("pace", box, paceOf(s.Doubling), paces, func(i int) {
		p.do(show.Command{Verb: show.Pace, Amount: float64(session.Slowest + i - s.Doubling)})
	})

	moment, step := fmt.Sprintf("%.2f s", s.T.Seconds()), fmt.Sprintf("%s %d", s.Step, s.Steps.Step(s.T))
	if s.Length > 0 {
		moment, step = fmt.Sprintf("%.2f / %.2f s", s.T.Seconds(), s.End.Seconds()), fmt.Sprintf("%s / %d", step,
			s.Steps.Step(s.End))
	}
	ui.CutLeft(&area, u.Units(0.8))
	u.Text(ui.CutLeft(&area, u.Width(moment, u.Plain())+u.Em), u.Plain(), moment)
	if u.Width(step, u.Small()) <= area.Dx() {
		u.Text(area, u.Small().In(ui.Faint), step)
	}
}
