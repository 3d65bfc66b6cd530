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
		for event := sdl.PollEvent(); event != nil || pending != nil; event = sdl.PollEvent() {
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
		if !w.desktop.follow(w) {
			w.events = append(w.events, player.Closing{})
		}
		slices.Values(w.events)(yield)
	}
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
		return w.gather(e)
	case *sdl.MouseButtonEvent:
		return player.Button{At: w.point(e.X, e.Y), Down: e.State == sdl.PRESSED, Primary: e.Button == sdl.BUTTON_LEFT}
	case *sdl.MouseMotionEvent:
		return player.Motion(w.point(e.X, e.Y))
	case *sdl.MouseWheelEvent:
		return player.Wheel(e.Y)
	}
	return nil
}

// gather returns a drop once all of its files have come. SDL does not say where it was, and has seen no motion
// during the drag.
func (w *Window) gather(e *sdl.DropEvent) player.Event {
	switch e.Type {
	case sdl.DROPFILE:
		w.drop.Paths = append(w.drop.Paths, e.File)
	case sdl.DROPTEXT:
		w.drop.Text += e.File + "\n"
	case sdl.DROPCOMPLETE:
		drop := w.drop
		w.drop, drop.At = player.Drop{}, image.Pt(-1, -1)
		if x, y, known := w.desktop.pointer(); known {
			drop.At = w.point(x, y)
		}
		return drop
	}
	return nil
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
