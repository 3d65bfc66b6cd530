package player

import (
	"image"
	"path/filepath"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/output/ui"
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
			moved = !near(at, *p.resting)
		}
	}
	if moved {
		p.moved = p.now
	}
	p.touched = p.touched || pressed && !p.status.Settings.Unattended()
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

// What the pointer's button is holding on the stage.
type grip int

const (
	nothing   grip = iota
	stillness      // it has not moved yet, and so may be a click
	object
	magnified
)

var nowhere = image.Pt(-1<<20, -1<<20)

type pointing struct {
	pointer, pressed image.Point
	resting          *image.Point // where the pointer was first seen
	moved            time.Time
	touched          bool // by a key or a click, after which the window stays
	dragging         grip
}

func near(a, b image.Point) bool { return a.In(image.Rectangle{Min: b, Max: b}.Inset(-nudge)) }

// handle offers an event to the controls, and else takes it for the stage.
func (p *player) handle(event Event) {
	p.stirred, p.screen = p.now, p.window.State()
	if p.wakes(event) {
		return
	}
	switch e := event.(type) {
	case Closing:
		p.closing = e.Err
		p.quit()
	case Exposure:
		p.dirty = true
	case Departure:
		if !p.ui.Busy() {
			p.pointer = nowhere
		}
	case KeyPress:
		p.press(e)
	case Typed:
		if p.ui.Typing() {
			p.compose(ui.Input{Typed: string(e)})
		}
	case Drop:
		p.drop(e)
	case Button:
		if p.pointer = e.At; e.Primary && !p.compose(ui.Input{Pressed: e.Down, Released: !e.Down}) {
			p.click(e.Down)
		}
	case Motion:
		p.point(image.Point(e))
	case Wheel:
		switch notches := int(e); {
		case p.compose(ui.Input{Wheel: notches}), p.open && !p.pointer.In(p.room):
		case p.status.Choosing:
			p.chooseTile(show.ByPage, -notches)
		case p.draggable():
			p.adjust("focal", notches)
		case p.zoomable():
			p.zoom(notches)
		}
	}
}

// quit asks first if that would lose an export.
func (p *player) quit() {
	quit := func() { p.do(show.Command{Verb: show.Quit}) }
	if p.job == nil || p.prompt != nil && p.prompt.title == quitTitle {
		quit()
		return
	}
	p.confirm(quitTitle, filepath.Base(p.job.path)+" is not finished, and would not be written.", "Quit", quit)
}

const quitTitle = "Stop the export and quit?"

func (p *player) toggleFullscreen() {
	if err := p.window.ToggleFullscreen(); err != nil {
		p.complain(err)
	}
}

func (p *player) draggable() bool {
	_, ok := p.status.Settings.Slide.Effect.(effect.Draggable)
	return ok
}

// zoomable keeps a stray wheel from leaving a kiosk magnified.
func (p *player) zoomable() bool { return p.open || !p.status.Circular }

func (p *player) click(down bool) {
	was := p.dragging
	p.pressed, p.dragging = p.pointer, nothing
	switch {
	case !down && was == stillness:
		p.togglePause()
	case !down || !p.pointer.In(p.room):
	case p.status.Choosing:
		if p.pointAtTile() {
			p.takeChoice()
		}
	case p.status.Circular && !p.open:
		p.tap(p.pointer)
	case p.open || !p.status.Settings.Unattended() || p.draggable():
		p.dragging = stillness
	}
}

func (p *player) point(at image.Point) {
	moved := at.Sub(p.pointer)
	if p.pointer = at; p.dragging == stillness && !near(at, p.pressed) {
		moved, p.dragging = at.Sub(p.pressed), nothing
		if p.magnifier.doublings > 0 {
			p.dragging = magnified
		} else if p.draggable() {
			p.dragging = object
			p.ui.Gesture++
		}
	}
	switch p.dragging {
	case object:
		degrees := 180 / float64(p.place.Dy())
		dragged := p.status.Settings.Slide.Effect.(effect.Draggable)
		right, down := float64(moved.X)*degrees, float64(moved.Y)*degrees
		name, value := dragged.Drag(right, down, p.status.T, p.status.Settings.Show.For)
		p.set(options.Layer{p.status.Settings.Slide.Kind.Name + "." + name: value})
	case magnified:
		p.magnifier = p.magnifier.panned(moved, p.place.Size(), true)
	case nothing, stillness:
		if p.status.Choosing && p.prompt == nil && moved != (image.Point{}) {
			p.pointAtTile()
		}
	}
}
