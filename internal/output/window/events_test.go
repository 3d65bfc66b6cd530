package window

import (
	"testing"

	"github.com/veandco/go-sdl2/sdl"
)

func TestKeysOnOtherLayouts(t *testing.T) {
	key := func(at sdl.Scancode, sym sdl.Keycode, mod uint16, typed rune) stroke {
		return stroke{Keysym: sdl.Keysym{Scancode: at, Sym: sym, Mod: mod}, typed: typed}
	}
	for name, c := range map[string]struct {
		stroke stroke
		latin  bool
		code   sdl.Keycode
		shift  bool
	}{
		"Russian F":        {key(sdl.SCANCODE_F, 'а', 0, 'а'), false, sdl.K_f, false},
		"Greek Q":          {key(sdl.SCANCODE_Q, ';', 0, ';'), false, sdl.K_q, false},
		"AZERTY period":    {key(sdl.SCANCODE_COMMA, ';', sdl.KMOD_LSHIFT, '.'), true, sdl.K_PERIOD, false},
		"AZERTY minus":     {key(sdl.SCANCODE_6, '6', 0, '-'), true, sdl.K_MINUS, false},
		"AZERTY A":         {key(sdl.SCANCODE_Q, 'a', 0, 'a'), true, sdl.K_a, false},
		"US Shift, period": {key(sdl.SCANCODE_PERIOD, '.', sdl.KMOD_LSHIFT, '>'), true, sdl.K_PERIOD, true},
		"Dvorak quote":     {key(sdl.SCANCODE_Q, '\'', 0, '\''), true, sdl.K_QUOTE, false},
	} {
		if code, shift := c.stroke.meaning(c.latin); code != c.code || shift != c.shift {
			t.Errorf("%s means %q, with Shift %v", name, code, shift)
		}
	}
}
