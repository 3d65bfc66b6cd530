package player

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	wakeFor  = 5 * time.Minute // after a key or a tap at night
	pauseFor = time.Minute     // after a tap in the middle
	nudge    = 8               // pixels that a pointer may wander by itself
)

// wakes takes a key or the pointer as a sign that someone is there, where that comes first. It reports whether
// the event is used up.
func (p *player) wakes(event Event) bool {
	var pressed, moved, quits bool
	switch e := event.(type) {
	case KeyPress:
		pressed, quits = true, e.Name == "Escape" || e.Name == "q"
	case Button:
		pressed = e.Down
	case Wheel:
		pressed = true
	case Motion:
		if at := image.Point(e); p.resting == nil {
			p.resting = &at
		} else {
			moved = !at.In(image.Rectangle{Min: *p.resting, Max: *p.resting}.Inset(-nudge))
		}
	}
	switch {
	case p.status.Settings.Window.Screensaver && (pressed || moved) && !p.screen.Foreign:
		return p.do(show.Command{Verb: show.Quit})
	case pressed && !quits && p.status.Dark:
		return p.do(show.Command{Verb: show.Wake, For: wakeFor})
	}
	return false
}

// tap goes back on the left third of a kiosk, forward on the right, and pauses between.
func (p *player) tap(at image.Point) {
	switch third := 3 * at.X / p.screen.Size.X; {
	case third != 1:
		if !p.status.Settings.Show.Synced {
			p.stepOrSkip(third - 1)
		}
	case p.status.Paused:
		p.do(show.Command{Verb: show.Play})
	default:
		p.do(show.Command{Verb: show.Pause, For: pauseFor})
	}
}

func (p *player) handle(event Event) {
	p.stirred, p.screen = p.now, p.window.State()
	if p.wakes(event) {
		return
	}
	switch e := event.(type) {
	case Closing:
		p.closing = e.Err
		p.do(show.Command{Verb: show.Quit})
	case Exposure:
		p.dirty = true
	case Departure:
		p.pointing, p.dirty = false, true
	case KeyPress:
		p.press(e)
	case Button:
		if e.Primary {
			p.click(e.At, e.Down)
		}
	case Motion:
		p.point(image.Point(e))
	case Wheel:
		switch notches := int(e); {
		case p.status.Choosing:
			p.chooseTile(show.ByPage, -notches)
		case p.draggable():
			p.adjust("focal", notches)
		case p.zoomable():
			p.zoom(notches)
		}
	}
}

func (p *player) toggleFullscreen() {
	if err := p.window.ToggleFullscreen(); err != nil {
		p.say(err.Error())
	}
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
	_, ok := p.status.Settings.Slide.Effect.(effect.Draggable)
	return ok
}

// zoomable keeps a stray wheel from leaving a kiosk magnified.
func (p *player) zoomable() bool { return p.open || !p.status.Circular }

func (p *player) click(at image.Point, down bool) {
	p.pointer, p.dragging = at, nothing
	switch {
	case !down:
	case p.status.Choosing:
		if p.pointAtTile() {
			p.inspectChoice()
		}
	case p.open && at.In(p.bar):
		p.dragging = timeline
		p.point(at)
	case p.status.Circular && !p.open:
		p.tap(at)
	case p.magnifier.doublings > 0:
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
		dragged := p.status.Settings.Slide.Effect.(effect.Draggable)
		right, down := float64(moved.X)*degrees, float64(moved.Y)*degrees
		name, value := dragged.Drag(right, down, p.status.T, p.status.Settings.Show.For)
		p.set(options.Layer{p.status.Settings.Slide.Kind.Name + "." + name: value})
	case magnified:
		p.magnifier, p.dirty = p.magnifier.panned(moved, p.place.Size(), true), true
	case nothing:
		if p.status.Choosing && moved != (image.Point{}) {
			p.pointAtTile()
		}
	}
}
