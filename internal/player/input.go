package player

import (
	"image"
	"slices"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/effect"
)

// A Command is something that keys and signals can both ask for.
type Command int

// The commands.
const (
	Next Command = iota
	Previous
	Reload
)

func (p *player) obey(command Command) {
	switch live := p.show.Live; {
	case live == nil:
	case command == Reload:
		live.Reload()
	default:
		live.Skip(command == Next, p.clock.paused)
	}
}

// A Key is a line of the key list.
type Key struct {
	Label, Help string
	codes       []sdl.Keycode
	repeats     bool
	// do is told which of the codes was pressed, and whether with Shift.
	do func(p *player, which int, shift bool)
}

// Keys lists the keys.
func Keys() []Key {
	type codes = []sdl.Keycode
	plain := func(do func(*player)) func(*player, int, bool) { return func(p *player, _ int, _ bool) { do(p) } }
	// A pair of keys goes down and up by one step, or by ten with Shift.
	pair := func(do func(*player, int)) func(*player, int, bool) {
		return func(p *player, which int, shift bool) { do(p, (which%2*2-1)*map[bool]int{false: 1, true: 10}[shift]) }
	}
	cycle := func(do func(*player, int)) func(*player, int, bool) {
		return func(p *player, _ int, shift bool) { do(p, map[bool]int{false: 1, true: -1}[shift]) }
	}
	change := func(name string) func(*player, int, bool) {
		return cycle(func(p *player, steps int) { p.adjust(name, steps) })
	}
	return []Key{
		{"Esc, Q", "quit", codes{sdl.K_ESCAPE, sdl.K_q}, false, plain(func(p *player) { p.quit = true })},
		{"F", "fullscreen or window", codes{sdl.K_f}, false, plain((*player).toggleFullscreen)},
		{"Space", "pause or play", codes{sdl.K_SPACE}, false, plain((*player).togglePause)},
		{"Left, Right", "step (ten with Shift); in a kiosk, change scene", codes{sdl.K_LEFT, sdl.K_RIGHT}, true, pair((*player).stepOrSkip)},
		{"Comma, Period", "step, in a kiosk too", codes{sdl.K_COMMA, sdl.K_PERIOD}, true, pair((*player).step)},
		{"Home, End", "go to the start or the end", codes{sdl.K_HOME, sdl.K_END}, false, func(p *player, which int, _ bool) { p.seekFraction(float64(which)) }},
		{"-, +", "play slower or faster", codes{sdl.K_MINUS, sdl.K_EQUALS, sdl.K_KP_MINUS, sdl.K_KP_PLUS, sdl.K_UNDERSCORE, sdl.K_PLUS}, false, pair((*player).changePace)},
		{"S", "save a screenshot", codes{sdl.K_s}, false, plain((*player).screenshot)},
		{"I", "open or close the inspector", codes{sdl.K_i}, false, plain(func(p *player) { p.open = !p.open })},
		{"Tab", "choose a setting (back with Shift)", codes{sdl.K_TAB}, true, cycle((*player).choose)},
		{"Down, Up", "change it (by ten with Shift)", codes{sdl.K_DOWN, sdl.K_UP}, true, pair((*player).adjustChosen)},
		{"V", "view: result, alpha, schema, from, to", codes{sdl.K_v}, false, change("view")},
		{"L", "law: classic or smooth", codes{sdl.K_l}, false, change("smooth")},
		{"N", "invert the schema", codes{sdl.K_n}, false, change("invert")},
		{"B", "next built-in schema (back with Shift)", codes{sdl.K_b}, true, change("schema")},
		{"D", "3D hidden faces: depth, sort, none", codes{sdl.K_d}, false, change("hidden")},
		{"Drag, wheel", "3D: turn the object, change the focal distance", nil, false, nil},
		{"C", "print and copy the command for this picture", codes{sdl.K_c}, false, plain(func(p *player) { p.commandWanted = true })},
		{"H, ?", "list the keys", codes{sdl.K_h, sdl.K_QUESTION, sdl.K_SLASH, sdl.K_F1}, false, plain(func(p *player) { p.help = !p.help })},
	}
}

func (p *player) handleEvents() {
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		p.stirred = p.clock.read
		switch e := event.(type) {
		case *sdl.QuitEvent:
			p.quit = true
		case *sdl.WindowEvent:
			p.window.measure()
			p.pointing = p.pointing && e.Event != sdl.WINDOWEVENT_LEAVE
			p.quit = p.quit || e.Event == sdl.WINDOWEVENT_CLOSE
			p.dirty = true
		case *sdl.KeyboardEvent:
			if e.Type == sdl.KEYDOWN && e.Keysym.Mod&(sdl.KMOD_CTRL|sdl.KMOD_LALT|sdl.KMOD_GUI) == 0 {
				p.press(e.Keysym.Sym, e.Keysym.Mod&sdl.KMOD_SHIFT != 0, e.Repeat != 0)
			}
		case *sdl.MouseButtonEvent:
			if e.Button == sdl.BUTTON_LEFT {
				p.click(p.window.point(e.X, e.Y), e.State == sdl.PRESSED)
			}
		case *sdl.MouseMotionEvent:
			p.point(p.window.point(e.X, e.Y))
		case *sdl.MouseWheelEvent:
			p.adjust("focal", int(e.Y))
		}
	}
}

func (p *player) press(code sdl.Keycode, shift, repeat bool) {
	for _, key := range Keys() {
		if which := slices.Index(key.codes, code); which >= 0 && (key.repeats || !repeat) {
			key.do(p, which, shift)
			p.dirty = true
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
)

func (p *player) click(at image.Point, down bool) {
	p.pointer, p.dragging = at, nothing
	_, draggable := p.options.Effect.(effect.Draggable)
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
		p.seekFraction(float64(at.X-p.track.Min.X) / float64(max(1, p.track.Dx())))
	case object:
		degrees := 180 / float64(p.place.Dy())
		name, value := p.options.Effect.(effect.Draggable).Drag(float64(moved.X)*degrees, float64(moved.Y)*degrees, p.moment())
		p.set(string(p.options.Mode)+"."+name, value)
	case nothing:
	}
}
