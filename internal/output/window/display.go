package window

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"strconv"
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/output/player"
)

// A Display is the screen that the user chose, with SDL's video running.
type Display struct {
	bounds, usable image.Rectangle
	asked          options.Window
	host           uint64 // another program's window to draw in, or 0
}

func rectangle(r sdl.Rect) image.Rectangle {
	return image.Rect(int(r.X), int(r.Y), int(r.X+r.W), int(r.Y+r.H))
}

func sdlRect(r image.Rectangle) sdl.Rect {
	return sdl.Rect{X: int32(r.Min.X), Y: int32(r.Min.Y), W: int32(r.Dx()), H: int32(r.Dy())}
}

// OpenDisplay starts SDL's video. It and all that follows must be called from
// the main goroutine.
func OpenDisplay(o options.Window) (*Display, error) {
	number := o.Display
	if o.Screensaver {
		sdl.SetHint(sdl.HINT_VIDEO_ALLOW_SCREENSAVER, "1")
	}
	id, err := host(o)
	if err != nil {
		return nil, err
	}
	if id != 0 && runtime.GOOS != "windows" {
		_ = os.Setenv("SDL_VIDEODRIVER", "x11")
	}
	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1")
	sdl.SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")        // the first drag counts, coming from another window
	sdl.SetHint(sdl.HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0") // as SDL does by itself from 2.0.14
	sdl.SetHint("SDL_RENDER_BATCHING", "1")                 // as it is unless SDL_RENDER_DRIVER is set
	sdl.SetHint(sdl.HINT_RENDER_SCALE_QUALITY, "linear")
	// SDL's search for a display complains of Wayland on stderr, where there is none.
	if os.Getenv("XDG_RUNTIME_DIR") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		_ = os.Setenv("XDG_RUNTIME_DIR", "/nonexistent")
	}
	err = sdl.Init(sdl.INIT_VIDEO)
	// With no display SDL falls back to drivers that show nothing.
	driver, _ := sdl.GetCurrentVideoDriver()
	if err == nil && os.Getenv("SDL_VIDEODRIVER") == "" && (driver == "offscreen" || driver == "dummy") {
		err = errors.New("no X11, Wayland or console display answered")
	}
	if err != nil {
		return nil, fmt.Errorf("no display (%w): write a file instead with -o, as in -o out.gif", err)
	}
	bounds, err := sdl.GetDisplayBounds(number)
	if err != nil {
		return nil, options.Misusef("there is no display %d: choose from %s", number, listDisplays())
	}
	usable, _ := sdl.GetDisplayUsableBounds(number)
	return &Display{rectangle(bounds), withinFrame(cmp.Or(rectangle(usable), rectangle(bounds))), o, id}, nil
}

func listDisplays() string {
	count, _ := sdl.GetNumVideoDisplays()
	var list []string
	for i := range count {
		name, _ := sdl.GetDisplayName(i)
		bounds, _ := sdl.GetDisplayBounds(i)
		list = append(list, fmt.Sprintf("%d (%s, %dx%d)", i, name, bounds.W, bounds.H))
	}
	return strings.Join(list, ", ")
}

// Close stops SDL's video. To stop all of SDL would wait for a sound device that blocks.
func (*Display) Close() { sdl.QuitSubSystem(sdl.INIT_VIDEO) }

// View returns where a show is to be drawn on this display, given its own size.
func (d *Display) View(stage options.Stage, natural image.Point) pixels.View {
	whole := picture.Clockwise(stage.Rotate).Turned(d.bounds.Size())
	if !d.asked.Fullscreen {
		whole = picture.Shrunk(natural, whole)
	}
	return stage.View(cmp.Or(stage.Size, whole), true)
}

// ForStudio returns the size of a window that has the studio around a stage, as far as the desktop has room.
func (d *Display) ForStudio(stage image.Point) image.Point {
	size, room := player.StudioSize(stage, scaleOf(d.asked.Display)), d.usable.Size()
	// Some window managers would push the controls off the screen to show the title bar.
	const titleBar, least = 48, 600
	return image.Pt(min(size.X, room.X), min(size.Y, room.Y, max(least, room.Y-titleBar)))
}

// blankOthers covers every other display with black, as far as it can, until Close.
func (d *Display) blankOthers() {
	count, _ := sdl.GetNumVideoDisplays()
	for i := range count {
		b, err := sdl.GetDisplayBounds(i)
		if err != nil || i == d.asked.Display {
			continue
		}
		const flags = sdl.WINDOW_BORDERLESS | sdl.WINDOW_ALWAYS_ON_TOP | sdl.WINDOW_SKIP_TASKBAR
		if cover, err := sdl.CreateWindow("", b.X, b.Y, b.W, b.H, flags); err == nil {
			_, _ = cover.GetSurface() // which starts black
			_ = cover.UpdateSurface()
		}
	}
}

// host returns the window that a screensaver is to draw in, or 0. Xscreensaver
// may add words after its number.
func host(o options.Window) (uint64, error) {
	given := cmp.Or(o.Host, os.Getenv("XSCREENSAVER_WINDOW"))
	if given == "" || !o.Screensaver {
		return 0, nil
	}
	number, _, _ := strings.Cut(strings.TrimSpace(given), " ")
	if id, err := strconv.ParseUint(number, 0, 32); err == nil && id != 0 {
		return id, nil
	}
	return 0, options.Misusef("%q is not an X window's number, such as 0x1a00007", given)
}
