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
	when        func(*player) bool // nil for always
	// do is told which of the codes was pressed, and whether with Shift.
	do func(p *player, which int, shift bool)
}

func plain(do func(*player)) func(*player, int, bool) {
	return func(p *player, _ int, _ bool) { do(p) }
}

// cycle goes on by one step, or back with Shift.
func cycle(do func(*player, int)) func(*player, int, bool) {
	return func(p *player, _ int, shift bool) {
		if shift {
			do(p, -1)
		} else {
			do(p, 1)
		}
	}
}

// Keys lists the keys.
func Keys() []Key {
	type codes = []sdl.Keycode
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
	change := func(name string) func(*player, int, bool) {
		return cycle(func(p *player, steps int) { p.adjust(name, steps) })
	}
	mode := func(modes ...options.Mode) func(*player) bool {
		return func(p *player) bool { return slices.Contains(modes, p.status.Settings.Mode) }
	}
	fading, kiosk := mode(options.Demo, options.Fade, options.Kiosk), mode(options.Kiosk)
	return []Key{
		{Label: "Esc, Q", Help: "quit", codes: codes{sdl.K_ESCAPE, sdl.K_q}, do: (*player).leave},
		{Label: "F", Help: "fullscreen or window", codes: codes{sdl.K_f}, do: plain((*player).toggleFullscreen)},
		{Label: "Space", Help: "pause or play", codes: codes{sdl.K_SPACE}, do: plain((*player).togglePause)},
		{Label: "Left, Right", Help: "step (ten with Shift); in a kiosk, change scene",
			codes: codes{sdl.K_LEFT, sdl.K_RIGHT}, repeats: true, do: pair((*player).stepOrSkip)},
		{Label: "Comma, Period", Help: "step, in a kiosk too",
			codes: codes{sdl.K_COMMA, sdl.K_PERIOD}, repeats: true, do: pair((*player).step)},
		{Label: "Home, End", Help: "go to the start or the end",
			codes: codes{sdl.K_HOME, sdl.K_END}, do: func(p *player, which int, _ bool) { p.seek(float64(which)) }},
		{Label: "-, +", Help: "play slower or faster", do: pair((*player).changePace),
			codes: codes{sdl.K_MINUS, sdl.K_EQUALS, sdl.K_KP_MINUS, sdl.K_KP_PLUS, sdl.K_UNDERSCORE, sdl.K_PLUS}},
		{Label: "S", Help: "save a screenshot", codes: codes{sdl.K_s}, do: plain((*player).screenshot)},
		{Label: "I", Help: "open or close the inspector",
			codes: codes{sdl.K_i}, do: plain(func(p *player) { p.open = !p.open })},
		{Label: "Tab", Help: "choose a setting (back with Shift)",
			codes: codes{sdl.K_TAB}, repeats: true, do: cycle((*player).choose)},
		{Label: "Down, Up", Help: "change it (by ten with Shift)",
			codes: codes{sdl.K_DOWN, sdl.K_UP}, repeats: true, do: pair((*player).adjustChosen)},
		{Label: "Z, wheel", Help: "zoom around the pointer; drag to move about", when: (*player).zoomable,
			codes: codes{sdl.K_z}, do: cycle((*player).cycleZoom)},
		{Label: "V", Help: "next view: the result, the alpha, the schema and more", when: fading,
			codes: codes{sdl.K_v}, do: change("view")},
		{Label: "L", Help: "law: classic or smooth", when: fading, codes: codes{sdl.K_l}, do: change("smooth")},
		{Label: "N", Help: "invert the schema", when: fading, codes: codes{sdl.K_n}, do: change("invert")},
		{Label: "B", Help: "next built-in schema, then your own again (back with Shift)",
			when: mode(options.Fade, options.Kiosk), codes: codes{sdl.K_b}, repeats: true, do: change("schema")},
		{Label: "PageUp, PageDown", Help: "the previous or the next schema in its folder", when: mode(options.Fade),
			codes: codes{sdl.K_PAGEUP, sdl.K_PAGEDOWN}, repeats: true, do: pair((*player).leaf)},
		{Label: "D", Help: "3D hidden faces: depth, sort, none", when: (*player).draggable,
			codes: codes{sdl.K_d}, do: change("hidden")},
		{Label: "Drag, wheel", Help: "3D: turn the object, change the focal distance", when: (*player).draggable},
		{Label: "C", Help: "print and copy the command for this picture",
			codes: codes{sdl.K_c}, do: plain(func(p *player) { p.commandWanted = true })},
		{Label: "R", Help: "show or hide the code that pairs a phone with -remote", when: kiosk,
			codes: codes{sdl.K_r}, do: plain((*player).toggleCard)},
		{Label: "Tap, click", when: kiosk,
			Help: "in a kiosk: back, pause for a minute or forward, by the third of the screen"},
		{Label: "H, ?", Help: "list the keys", do: plain(func(p *player) { p.help = !p.help }),
			codes: codes{sdl.K_h, sdl.K_QUESTION, sdl.K_SLASH, sdl.K_F1}},
	}
}

// keys lists those that do something now.
func (p *player) keys() []Key {
	if p.browsing() {
		return GalleryKeys()
	}
	return slices.DeleteFunc(Keys(), func(key Key) bool { return key.when != nil && !key.when(p) })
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
	isSign := s.typed != 0 && sdl.Keycode(s.typed) != code && !unicode.IsLetter(s.typed)
	switch {
	case isSign && slices.ContainsFunc(Keys(), isBound):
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
	for _, key := range p.keys() {
		if which := slices.Index(key.codes, code); which >= 0 && (key.repeats || !s.repeat) {
			key.do(p, which, shift)
			p.dirty = true
		}
	}
}

// leave quits, unless Esc has a gallery to go back to.
func (p *player) leave(which int, _ bool) {
	if which != 0 || !p.comeBack() {
		p.do(show.Command{Verb: show.Quit})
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
