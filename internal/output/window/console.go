package window

import (
	"errors"

	"github.com/veandco/go-sdl2/sdl"
)

// ErrLeft is returned when the user asks for another console. SDL holds the
// keyboard and the screen, so the only way to let them have it is to leave.
var ErrLeft = errors.New("left for the console")

// asksForConsole reports whether a key is Ctrl+Alt with F1 to F12, with no desktop to see to it.
func asksForConsole(key sdl.Keysym) bool {
	driver, _ := sdl.GetCurrentVideoDriver()
	return driver == "KMSDRM" && key.Mod&sdl.KMOD_CTRL != 0 && key.Mod&sdl.KMOD_ALT != 0 &&
		key.Sym >= sdl.K_F1 && key.Sym <= sdl.K_F12
}
