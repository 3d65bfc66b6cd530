package window

import (
	"github.com/veandco/go-sdl2/sdl"
)

// A desktop does for a window what SDL does wrongly or not at all on some system. Each system's file also has
// desktopOf, foreignWindow, scaleOf and withinFrame.
type desktop interface {
	setTitle(title string)
	// pointer returns where it is in the window, if that can be known.
	pointer() (x, y int32, known bool)
	paste() string
	// letSleep is about the display.
	letSleep(may bool)
	// unmanaged reports whether no window manager is there to size a fullscreen window.
	unmanaged() bool
	// follow keeps a window in step with what it is in, and reports whether that is still there.
	follow(w *Window) bool
}

// plain is a desktop on which SDL needs no help.
type plain struct{ sdl *sdl.Window }

func (p plain) setTitle(title string) { p.sdl.SetTitle(title) }
func (plain) unmanaged() bool         { return false }
func (plain) follow(*Window) bool     { return true }

func (p plain) pointer() (x, y int32, known bool) {
	driver, _ := sdl.GetCurrentVideoDriver()
	x, y, _ = sdl.GetGlobalMouseState()
	left, top := p.sdl.GetPosition()
	return x - left, y - top, driver != "wayland"
}

func (plain) paste() string {
	text, _ := sdl.GetClipboardText()
	return text
}

func (plain) letSleep(may bool) {
	if may {
		sdl.EnableScreenSaver()
	} else {
		sdl.DisableScreenSaver()
	}
}

// scaleAt returns how many of a window's own units make a point of text, on a desktop that is set to some density.
func scaleAt(dpi float64) float64 { return min(4, max(1, dpi/96)) }
