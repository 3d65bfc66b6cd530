package window

import (
	"image"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/output/player"
)

// Events turns SDL's into plain ones.
func (w *Window) Events() iter.Seq[player.Event] {
	return func(yield func(player.Event) bool) {
		w.events = w.events[:0]
		var pending *stroke // waits for the text that follows it
		// In sdl2-compat the ends of a drop have a stray pointer, which the bindings would follow. All of its files
		// come at once, so they are not needed.
		sdl.PumpEvents()
		sdl.FlushEvents(sdl.DROPBEGIN, sdl.DROPCOMPLETE)
		for event := next(); event != nil || pending != nil; event = next() {
			if text, ok := event.(*sdl.TextInputEvent); ok && pending != nil {
				pending.typed, _ = utf8.DecodeRuneInString(text.GetText())
			}
			if pending != nil {
				w.events, pending = append(w.events, pending.event()), nil
			}
			if key, ok := event.(*sdl.KeyboardEvent); ok && key.Type == sdl.KEYDOWN {
				pending = &stroke{Keysym: key.Keysym, repeat: key.Repeat != 0}
			} else if plain := w.translate(event); plain != nil {
				w.events = append(w.events, plain)
			}
		}
		if w.drop.Paths != nil || w.drop.Text != "" {
			w.events = append(w.events, w.takeDrop())
		}
		if !w.desktop.follow(w) {
			w.events = append(w.events, player.Closing{})
		}
		slices.Values(w.events)(yield)
	}
}

// next is sdl.PollEvent, but fetches no more from the system.
func next() sdl.Event {
	var one [1]sdl.Event
	_, _ = sdl.PeepEvents(one[:], sdl.GETEVENT, sdl.FIRSTEVENT, sdl.LASTEVENT) // or else it stays nil
	return one[0]
}

func (w *Window) translate(event sdl.Event) player.Event {
	switch e := event.(type) {
	case *sdl.QuitEvent:
		return player.Closing{}
	case *sdl.RenderEvent: // the GPU has lost its textures
		w.screen.reset()
		return player.Exposure{}
	case *sdl.WindowEvent:
		switch e.Event {
		case sdl.WINDOWEVENT_CLOSE:
			return player.Closing{}
		case sdl.WINDOWEVENT_LEAVE:
			return player.Departure{}
		}
		w.measure()
		return player.Exposure{}
	case *sdl.TextInputEvent:
		return player.Typed(e.GetText())
	case *sdl.DropEvent:
		switch e.Type {
		case sdl.DROPFILE:
			w.drop.Paths = append(w.drop.Paths, e.File)
		case sdl.DROPTEXT:
			w.drop.Text += e.File + "\n"
		}
	case *sdl.MouseButtonEvent:
		return player.Button{At: w.point(e.X, e.Y), Down: e.State == sdl.PRESSED, Primary: e.Button == sdl.BUTTON_LEFT}
	case *sdl.MouseMotionEvent:
		return player.Motion(w.point(e.X, e.Y))
	case *sdl.MouseWheelEvent:
		return player.Wheel(e.Y)
	}
	return nil
}

// takeDrop returns what has been dropped. SDL does not say where that was, and has seen no motion during the drag.
func (w *Window) takeDrop() player.Drop {
	drop := w.drop
	w.drop, drop.At = player.Drop{}, image.Pt(-1, -1)
	if x, y, known := w.desktop.pointer(); known {
		drop.At = w.point(x, y)
	}
	return drop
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
	switch {
	case sdl.Keycode(s.typed) != code && strings.ContainsRune(player.Signs, s.typed):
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

func (s stroke) event() player.Event {
	if asksForConsole(s.Keysym) {
		return player.Closing{Err: ErrLeft}
	}
	probe := sdl.GetKeyFromScancode(sdl.SCANCODE_F) // a letter on every Latin layout
	code, shift := s.meaning(probe >= sdl.K_a && probe <= sdl.K_z)
	name := sdl.GetKeyName(code)
	if code > sdl.K_SPACE && code < sdl.K_DELETE {
		name = string(rune(code))
	}
	ctrl := s.Mod&sdl.KMOD_CTRL != 0 && s.Mod&sdl.KMOD_RALT == 0 // Windows sends AltGr as those two
	return player.KeyPress{
		Name: name, Shift: shift, Ctrl: ctrl, Other: s.Mod&(sdl.KMOD_LALT|sdl.KMOD_GUI) != 0,
		Repeat: s.repeat,
	}
}
