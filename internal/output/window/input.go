package window

import (
	"image"
	"time"
	"unicode/utf8"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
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
		if p.rouses(event) {
			continue
		}
		switch e := event.(type) {
		case *sdl.TextInputEvent:
			if pending != nil {
				pending.typed, _ = utf8.DecodeRuneInString(e.GetText())
			}
		case *sdl.KeyboardEvent:
			key := *e // a key's action may pump events
			flush()
			if key.Type == sdl.KEYDOWN && key.Keysym.Mod&(sdl.KMOD_CTRL|sdl.KMOD_LALT|sdl.KMOD_GUI) == 0 {
				pending = &stroke{Keysym: key.Keysym, repeat: key.Repeat != 0}
			}
		default:
			p.handle(event, flush)
		}
	}
}

const (
	wakeFor  = 5 * time.Minute // after a key or a tap at night
	pauseFor = time.Minute     // after a tap in the middle
	nudge    = 8               // pixels that a pointer may wander by itself
)

// rouses takes a key or the pointer as a sign that someone is there, where that
// comes first. It reports whether the event is used up.
func (p *player) rouses(event sdl.Event) bool {
	var pressed, moved, quits bool
	switch e := event.(type) {
	case *sdl.KeyboardEvent:
		pressed, quits = e.Type == sdl.KEYDOWN, e.Keysym.Sym == sdl.K_ESCAPE || e.Keysym.Sym == sdl.K_q
		p.left = p.left || pressed && asksForConsole(e.Keysym)
	case *sdl.MouseButtonEvent:
		pressed = e.State == sdl.PRESSED
	case *sdl.MouseWheelEvent:
		pressed = true
	case *sdl.MouseMotionEvent:
		if at := image.Pt(int(e.X), int(e.Y)); p.resting == nil {
			p.resting = &at
		} else {
			moved = !at.In(image.Rectangle{Min: *p.resting, Max: *p.resting}.Inset(-nudge))
		}
	}
	switch {
	case p.left, p.status.Settings.Screensaver && (pressed || moved) && !p.window.foreign:
		return p.do(show.Command{Verb: show.Quit})
	case pressed && !quits && p.status.Dark:
		return p.do(show.Command{Verb: show.Wake, For: wakeFor})
	}
	return false
}

// tap goes back on the left third of a kiosk, forward on the right, and pauses between.
func (p *player) tap(at image.Point) {
	switch third := 3 * at.X / p.window.size.X; {
	case third != 1:
		if !p.status.Settings.Synced() {
			p.stepOrSkip(third - 1)
		}
	case p.status.Paused:
		p.do(show.Command{Verb: show.Play})
	default:
		p.do(show.Command{Verb: show.Pause, For: pauseFor})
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
		flush()
		if button.Button == sdl.BUTTON_LEFT {
			p.click(p.window.point(button.X, button.Y), button.State == sdl.PRESSED)
		}
	case *sdl.MouseMotionEvent:
		p.point(p.window.point(e.X, e.Y))
	case *sdl.MouseWheelEvent:
		notches := int(e.Y)
		flush()
		switch {
		case p.browsing():
			p.chooseTile(show.ByPage, -notches)
		case p.draggable():
			p.adjust("focal", notches)
		case p.zoomable():
			p.zoom(notches)
		}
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
	magnified
)

func (p *player) draggable() bool {
	_, ok := p.status.Settings.Effect.(effect.Draggable)
	return ok
}

// zoomable keeps a stray wheel from leaving a kiosk magnified.
func (p *player) zoomable() bool { return p.open || p.status.Settings.Mode != options.Kiosk }

func (p *player) click(at image.Point, down bool) {
	p.pointer, p.dragging = at, nothing
	switch {
	case !down:
	case p.browsing():
		if p.pointAtTile() {
			p.inspectChoice()
		}
	case p.open && at.In(p.bar):
		p.dragging = timeline
		p.point(at)
	case p.status.Settings.Mode == options.Kiosk && !p.open:
		p.tap(at)
	case p.lens.doublings > 0:
		p.dragging = magnified
	case p.draggable():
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
		dragged := p.status.Settings.Effect.(effect.Draggable)
		right, down := float64(moved.X)*degrees, float64(moved.Y)*degrees
		name, value := dragged.Drag(right, down, p.status.T, p.status.Settings.For)
		p.set(string(p.status.Settings.Mode)+"."+name, value)
	case magnified:
		p.lens, p.dirty = p.lens.panned(moved, p.place.Size(), true), true
	case nothing:
		if p.browsing() && moved != (image.Point{}) {
			p.pointAtTile()
		}
	}
}
