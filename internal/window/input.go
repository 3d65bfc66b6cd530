package window

import (
	"image"
	"unicode/utf8"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/effect"
	"github.com/fxdemo/fxdemo/internal/show"
)

func (p *player) handleEvents() {
	var pending *stroke // waits for the text that follows it
	flush := func() {
		if pending != nil {
			p.press(*pending)
		}
		pending = nil
	}
	defer flush()
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		p.stirred = p.now
		switch e := event.(type) {
		case *sdl.TextInputEvent:
			if pending != nil {
				pending.typed, _ = utf8.DecodeRuneInString(e.GetText())
			}
		case *sdl.KeyboardEvent:
			key := *e // a key's action may pump events
			if flush(); key.Type == sdl.KEYDOWN && key.Keysym.Mod&(sdl.KMOD_CTRL|sdl.KMOD_LALT|sdl.KMOD_GUI) == 0 {
				pending = &stroke{Keysym: key.Keysym, repeat: key.Repeat != 0}
			}
		default:
			p.handle(event, flush)
		}
	}
}

func (p *player) handle(event sdl.Event, flush func()) {
	switch e := event.(type) {
	case *sdl.QuitEvent:
		p.do(show.Command{Verb: show.Quit})
	case *sdl.RenderEvent: // the GPU has lost its textures
		p.window.screen.reset()
		p.dirty = true
	case *sdl.WindowEvent:
		p.window.measure()
		p.pointing, p.dirty = p.pointing && e.Event != sdl.WINDOWEVENT_LEAVE, true
		if e.Event == sdl.WINDOWEVENT_CLOSE {
			p.do(show.Command{Verb: show.Quit})
		}
	case *sdl.MouseButtonEvent:
		button := *e
		if flush(); button.Button == sdl.BUTTON_LEFT {
			p.click(p.window.point(button.X, button.Y), button.State == sdl.PRESSED)
		}
	case *sdl.MouseMotionEvent:
		p.point(p.window.point(e.X, e.Y))
	case *sdl.MouseWheelEvent:
		p.adjust("focal", int(e.Y))
	}
}

func (p *player) toggleFullscreen() {
	if err := p.window.toggleFullscreen(); err != nil {
		p.say(err.Error())
	}
	p.window.measure()
}

// What the mouse button is holding.
type grip int

const (
	nothing grip = iota
	timeline
	object
)

func (p *player) click(at image.Point, down bool) {
	p.pointer, p.dragging = at, nothing
	_, draggable := p.status.Settings.Effect.(effect.Draggable)
	switch {
	case !down:
	case p.open && at.In(p.bar):
		p.dragging = timeline
		p.point(at)
	case draggable:
		p.dragging = object
	}
}

func (p *player) point(at image.Point) {
	moved := at.Sub(p.pointer)
	p.pointer, p.pointing, p.dirty = at, true, p.dirty || p.open
	switch p.dragging {
	case timeline:
		p.seek(float64(at.X-p.track.Min.X) / float64(max(1, p.track.Dx())))
	case object:
		degrees := 180 / float64(p.place.Dy())
		name, value := p.status.Settings.Effect.(effect.Draggable).Drag(float64(moved.X)*degrees, float64(moved.Y)*degrees, p.status.T)
		p.set(string(p.status.Settings.Mode)+"."+name, value)
	case nothing:
	}
}
