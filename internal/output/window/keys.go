package window

import (
	"cmp"
	"fmt"
	"slices"
	"unicode"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/show"
)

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
		return func(p *player, which int, shift bool) {
			amount := which%2*2 - 1
			if shift {
				amount *= 10
			}
			do(p, amount)
		}
	}
	cycle := func(do func(*player, int)) func(*player, int, bool) {
		return func(p *player, _ int, shift bool) {
			if shift {
				do(p, -1)
			} else {
				do(p, 1)
			}
		}
	}
	change := func(name string) func(*player, int, bool) {
		return cycle(func(p *player, steps int) { p.adjust(name, steps) })
	}
	return []Key{
		{"Esc, Q", "quit", codes{sdl.K_ESCAPE, sdl.K_q}, false, plain(func(p *player) { p.do(show.Command{Verb: show.Quit}) })},
		{"F", "fullscreen or window", codes{sdl.K_f}, false, plain((*player).toggleFullscreen)},
		{"Space", "pause or play", codes{sdl.K_SPACE}, false, plain((*player).togglePause)},
		{"Left, Right", "step (ten with Shift); in a kiosk, change scene", codes{sdl.K_LEFT, sdl.K_RIGHT}, true, pair((*player).stepOrSkip)},
		{"Comma, Period", "step, in a kiosk too", codes{sdl.K_COMMA, sdl.K_PERIOD}, true, pair((*player).step)},
		{"Home, End", "go to the start or the end", codes{sdl.K_HOME, sdl.K_END}, false, func(p *player, which int, _ bool) { p.seek(float64(which)) }},
		{"-, +", "play slower or faster", codes{sdl.K_MINUS, sdl.K_EQUALS, sdl.K_KP_MINUS, sdl.K_KP_PLUS, sdl.K_UNDERSCORE, sdl.K_PLUS}, false, pair((*player).changePace)},
		{"S", "save a screenshot", codes{sdl.K_s}, false, plain((*player).screenshot)},
		{"I", "open or close the inspector", codes{sdl.K_i}, false, plain(func(p *player) { p.open = !p.open })},
		{"Tab", "choose a setting (back with Shift)", codes{sdl.K_TAB}, true, cycle((*player).choose)},
		{"Down, Up", "change it (by ten with Shift)", codes{sdl.K_DOWN, sdl.K_UP}, true, pair((*player).adjustChosen)},
		{"V", "view: result, alpha, schema, from, to", codes{sdl.K_v}, false, change("view")},
		{"L", "law: classic or smooth", codes{sdl.K_l}, false, change("smooth")},
		{"N", "invert the schema", codes{sdl.K_n}, false, change("invert")},
		{"B", "next built-in schema, then your own again (back with Shift)", codes{sdl.K_b}, true, change("schema")},
		{"D", "3D hidden faces: depth, sort, none", codes{sdl.K_d}, false, change("hidden")},
		{"Drag, wheel", "3D: turn the object, change the focal distance", nil, false, nil},
		{"C", "print and copy the command for this picture", codes{sdl.K_c}, false, plain(func(p *player) { p.commandWanted = true })},
		{"R", "show or hide the code that pairs a phone with -remote", codes{sdl.K_r}, false, plain((*player).toggleCard)},
		{"Tap, click", "in a kiosk: back, pause for a minute or forward, by the third of the screen", nil, false, nil},
		{"H, ?", "list the keys", codes{sdl.K_h, sdl.K_QUESTION, sdl.K_SLASH, sdl.K_F1}, false, plain(func(p *player) { p.help = !p.help })},
	}
}

// A stroke is a key going down, and the character that it typed, if any.
type stroke struct {
	sdl.Keysym
	repeat bool
	typed  rune
}

// meaning returns the code that a stroke stands for on any layout.
func (s stroke) meaning(latin bool) (code sdl.Keycode, shift bool) {
	code, shift = s.Sym, s.Mod&sdl.KMOD_SHIFT != 0
	isBound := func(key Key) bool { return slices.Contains(key.codes, sdl.Keycode(s.typed)) }
	switch {
	case s.typed != 0 && sdl.Keycode(s.typed) != code && !unicode.IsLetter(s.typed) && slices.ContainsFunc(Keys(), isBound):
		return sdl.Keycode(s.typed), false // such as AZERTY's period, which needs Shift
	case latin:
	case s.Scancode >= sdl.SCANCODE_A && s.Scancode <= sdl.SCANCODE_Z: // by the Latin letters on the caps
		code = sdl.K_a + sdl.Keycode(s.Scancode-sdl.SCANCODE_A)
	case s.Scancode == sdl.SCANCODE_COMMA:
		code = sdl.K_COMMA
	case s.Scancode == sdl.SCANCODE_PERIOD:
		code = sdl.K_PERIOD
	}
	return code, shift
}

func (p *player) press(s stroke) {
	probe := sdl.GetKeyFromScancode(sdl.SCANCODE_F) // a letter on every Latin layout
	code, shift := s.meaning(probe >= sdl.K_a && probe <= sdl.K_z)
	for _, key := range Keys() {
		if which := slices.Index(key.codes, code); which >= 0 && (key.repeats || !s.repeat) {
			key.do(p, which, shift)
			p.dirty = true
		}
	}
}

func (p *player) togglePause() {
	verb := show.Pause
	if p.status.Paused {
		verb = show.Play
	}
	p.do(show.Command{Verb: verb})
}

func (p *player) step(steps int) { p.do(show.Command{Verb: show.Step, Amount: float64(steps)}) }

func (p *player) stepOrSkip(steps int) {
	switch {
	case p.status.Settings.Mode != options.Kiosk:
		p.step(steps)
	case steps > 0:
		p.do(show.Command{Verb: show.Next})
	default:
		p.do(show.Command{Verb: show.Previous})
	}
}

func (p *player) seek(fraction float64) { p.do(show.Command{Verb: show.Seek, Amount: fraction}) }

func (p *player) changePace(steps int) {
	p.do(show.Command{Verb: show.Pace, Amount: float64(cmp.Compare(steps, 0))})
	p.say("playback " + p.pace())
}

func (p *player) pace() string {
	if p.status.Doubling < 0 {
		return fmt.Sprintf("×1/%d", 1<<-p.status.Doubling)
	}
	return fmt.Sprintf("×%d", 1<<p.status.Doubling)
}
