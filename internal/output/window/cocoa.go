//go:build darwin

package window

import (
	"errors"
	"image"

	"github.com/veandco/go-sdl2/sdl"
)

func desktopOf(w *sdl.Window) desktop { return plain{w} }

// scaleOf returns 1, since a window's units are points.
func scaleOf(int) float64 { return 1 }

func withinFrame(room image.Rectangle) image.Rectangle { return room }

func foreignWindow(uint64) (*sdl.Window, error) {
	return nil, errors.New("macOS does not let one program draw in another's window")
}
