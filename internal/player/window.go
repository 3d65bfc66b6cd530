package player

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"strings"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/picture"
)

// A Display is the screen that the user chose, with SDL's video running.
type Display struct {
	bounds, usable image.Rectangle
}

func rectangle(r sdl.Rect) image.Rectangle {
	return image.Rect(int(r.X), int(r.Y), int(r.X+r.W), int(r.Y+r.H))
}

func sdlRect(r image.Rectangle) sdl.Rect {
	return sdl.Rect{X: int32(r.Min.X), Y: int32(r.Min.Y), W: int32(r.Dx()), H: int32(r.Dy())}
}

// OpenDisplay starts SDL's video. It and all that follows must be called from
// the main goroutine.
func OpenDisplay(number int) (*Display, error) {
	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1")
	sdl.SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1") // the first drag counts, coming from another window
	sdl.SetHint(sdl.HINT_RENDER_SCALE_QUALITY, "linear")
	// SDL's search for a display complains of Wayland on stderr, where there is none.
	if os.Getenv("XDG_RUNTIME_DIR") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		_ = os.Setenv("XDG_RUNTIME_DIR", "/nonexistent")
	}
	err := sdl.Init(sdl.INIT_VIDEO)
	// With no display SDL falls back to drivers that show nothing.
	if driver, _ := sdl.GetCurrentVideoDriver(); err == nil && os.Getenv("SDL_VIDEODRIVER") == "" && (driver == "offscreen" || driver == "dummy") {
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
	return &Display{rectangle(bounds), cmp.Or(rectangle(usable), rectangle(bounds))}, nil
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

// Close stops SDL.
func (*Display) Close() { sdl.Quit() }

// Stage returns the stage's size on this display, given the mode's own.
func (d *Display) Stage(o *options.Options, natural image.Point) image.Point {
	whole := picture.Clockwise(o.Rotate).Turned(d.bounds.Size())
	switch {
	case o.Given("size"):
		return o.Size
	case o.Fullscreen:
		return whole
	}
	return picture.Shrunk(natural, whole)
}

// A window shows frames turned by -rotate. Its sizes and points are those
// before the turn, so nothing else in the player knows of it.
type window struct {
	sdl        *sdl.Window
	screen     screen
	rotation   picture.Orientation
	windowed   image.Rectangle // its place when it is not fullscreen
	fullscreen bool
	size       image.Point
	refresh    time.Duration
	shown      bool
}

func (d *Display) open(o *options.Options, stage image.Point) (_ *window, err error) {
	w := &window{rotation: picture.Clockwise(o.Rotate), fullscreen: o.Fullscreen}
	size := picture.Shrunk(w.rotation.Turned(stage), d.bounds.Size())
	if o.Fullscreen && !o.Given("size") {
		size = picture.Shrunk(size, d.usable.Size().Mul(2).Div(3))
	}
	margin := d.usable.Size().Sub(size).Div(2)
	w.windowed = image.Rectangle{Max: size}.Add(d.usable.Min.Add(image.Pt(max(0, margin.X), max(0, margin.Y))))

	// Hidden until it has a picture. With no window manager fullscreen does not
	// resize, so it starts at the display's size.
	place, flags := sdlRect(w.windowed), uint32(sdl.WINDOW_HIDDEN|sdl.WINDOW_RESIZABLE)
	if o.Fullscreen {
		place, flags = sdlRect(d.bounds), flags|sdl.WINDOW_FULLSCREEN_DESKTOP
	}
	accelerated := wantRenderer()
	if w.sdl, err = sdl.CreateWindow("fxdemo", place.X, place.Y, place.W, place.H, flags); err != nil {
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	w.screen = &surfaceScreen{window: w.sdl, rotation: w.rotation}
	if accelerated {
		if renderer, err := sdl.CreateRenderer(w.sdl, -1, sdl.RENDERER_PRESENTVSYNC); err == nil {
			w.screen = &rendererScreen{renderer: renderer, degrees: o.Rotate}
		}
	}
	w.measure()
	return w, nil
}

// measure is called when the window may have changed size or display.
func (w *window) measure() {
	width, height := w.sdl.GetSize()
	w.size = w.rotation.Turned(image.Pt(max(1, int(width)), max(1, int(height))))
	index, _ := w.sdl.GetDisplayIndex()
	mode, _ := sdl.GetCurrentDisplayMode(index)
	hertz := cmp.Or(mode.RefreshRate, 60)
	if w.screen.accelerated() {
		hertz++ // so that vsync sets the pace if it works, though 59.94 reads as 59
	}
	w.refresh = time.Second / time.Duration(hertz)
}

// point returns where a pixel of the real window is before the turn.
func (w *window) point(x, y int32) image.Point {
	return w.rotation.Source(image.Pt(int(x), int(y)), w.size)
}

func (w *window) toggleFullscreen() error {
	w.fullscreen = !w.fullscreen
	if !w.fullscreen {
		err := w.sdl.SetFullscreen(0)
		w.move(w.windowed)
		return err
	}
	x, y := w.sdl.GetPosition()
	w.windowed = image.Rectangle{Max: w.rotation.Turned(w.size)}.Add(image.Pt(int(x), int(y)))
	index, _ := w.sdl.GetDisplayIndex()
	bounds, err := sdl.GetDisplayBounds(index)
	if err != nil {
		return err
	}
	w.move(rectangle(bounds)) // for want of a window manager
	return w.sdl.SetFullscreen(sdl.WINDOW_FULLSCREEN_DESKTOP)
}

func (w *window) move(to image.Rectangle) {
	place := sdlRect(to)
	w.sdl.SetSize(place.W, place.H)
	w.sdl.SetPosition(place.X, place.Y)
}

func (w *window) close() {
	w.screen.close()
	_ = w.sdl.Destroy() // nothing can be done about it
}
