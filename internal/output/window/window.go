// Package window shows frames through SDL, and turns its events into plain ones. It is the one place that runs
// SDL's video for the program.
package window

import (
	"cmp"
	"fmt"
	"image"
	"runtime"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/output/player"
)

// A Window is a player.Window. It shows frames turned by -rotate. Its sizes and points are those
// before the turn, so nothing else in the player knows of it.
type Window struct {
	sdl            *sdl.Window
	screen         screen
	desktop        desktop
	rotation       picture.Orientation
	windowed       image.Rectangle // its place when it is not fullscreen
	fullscreen     bool
	size           image.Point // in pixels, of which a HiDPI display has several to a point
	refresh        time.Duration
	shown, foreign bool

	hints   player.Hints
	events  []player.Event
	drop    player.Drop // so far
	display *Display
	opened  image.Point // its size then
	scale   float64
}

// Open returns a window of some size, or as much as there is room for. It shows when its State is first asked for.
func (d *Display) Open(stage options.Stage, frame image.Point) (_ *Window, err error) {
	w := &Window{rotation: picture.Clockwise(stage.Rotate), fullscreen: d.asked.Fullscreen}
	w.hints = player.Hints{Pointer: true, MaySleep: d.asked.Screensaver}
	size := picture.Shrunk(w.rotation.Turned(frame), d.bounds.Size())
	if w.fullscreen && stage.Size == (image.Point{}) {
		size = picture.Shrunk(size, d.usable.Size().Mul(2).Div(3))
	}
	w.display, w.opened = d, size
	margin := d.usable.Size().Sub(size).Div(2)
	w.windowed = image.Rectangle{Max: size}.Add(d.usable.Min.Add(image.Pt(max(0, margin.X), max(0, margin.Y))))

	// With no window manager fullscreen does not
	// resize, so it starts at the display's size.
	place, flags := sdlRect(w.windowed), uint32(sdl.WINDOW_HIDDEN|sdl.WINDOW_RESIZABLE)
	if w.fullscreen {
		place, flags = sdlRect(d.bounds), flags|sdl.WINDOW_FULLSCREEN_DESKTOP
	}
	if d.host != 0 {
		return w, w.adopt(d.host, stage.Rotate)
	}
	if d.asked.Screensaver && runtime.GOOS == "windows" { // xscreensaver starts one for each display
		d.blankOthers()
	}
	accelerated := wantRenderer()
	if accelerated {
		flags |= sdl.WINDOW_ALLOW_HIGHDPI
	}
	w.sdl, err = sdl.CreateWindow("fxdemo", place.X, place.Y, place.W, place.H, flags)
	if err != nil {
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	w.screen = &surfaceScreen{window: w.sdl, degrees: stage.Rotate}
	if accelerated {
		if renderer, err := sdl.CreateRenderer(w.sdl, -1, sdl.RENDERER_PRESENTVSYNC); err == nil {
			w.screen = &rendererScreen{renderer: renderer, degrees: stage.Rotate}
		}
	}
	w.desktop = desktopOf(w.sdl)
	w.measure()
	return w, nil
}

// adopt draws in another program's window.
func (w *Window) adopt(id uint64, degrees int) (err error) {
	sdl.SetHint(sdl.HINT_FRAMEBUFFER_ACCELERATION, "0") // its visual need not suit OpenGL
	w.sdl, err = foreignWindow(id)
	if err != nil {
		return err
	}
	w.desktop = desktopOf(w.sdl)
	w.screen, w.shown, w.foreign = &surfaceScreen{window: w.sdl, degrees: degrees}, true, true
	w.measure()
	return nil
}

// measure is called when the window may have changed size or display.
func (w *Window) measure() {
	width, height := w.sdl.GetSize()
	if s, ok := w.screen.(*rendererScreen); ok {
		width, height, _ = s.renderer.GetOutputSize()
	}
	w.size = w.rotation.Turned(image.Pt(max(1, int(width)), max(1, int(height))))
	index, _ := w.sdl.GetDisplayIndex()
	points, _ := w.sdl.GetSize()
	w.scale = float64(width) / float64(max(1, points)) * scaleOf(index)
	mode, _ := sdl.GetCurrentDisplayMode(index)
	hertz := cmp.Or(mode.RefreshRate, 60)
	if w.screen.accelerated() {
		hertz++ // so that vsync sets the pace if it works, though 59.94 reads as 59
	}
	w.refresh = time.Second / time.Duration(hertz)
}

// point returns where a pixel of the real window is before the turn.
func (w *Window) point(x, y int32) image.Point {
	width, _ := w.sdl.GetSize()
	return w.rotation.Source(image.Pt(int(x), int(y)).Mul(w.rotation.Turned(w.size).X).Div(max(1, int(width))), w.size)
}

// State is as in player.Window.
func (w *Window) State() player.WindowState {
	if !w.shown { // its size may change as it is mapped
		w.sdl.Show()
		w.measure()
		w.shown = true
	}
	return player.WindowState{
		Size: w.size, Scale: w.scale, Refresh: w.refresh, Fullscreen: w.fullscreen,
		Scales: w.screen.accelerated(), Foreign: w.foreign,
	}
}

// Memory is as in player.Window.
func (w *Window) Memory(size image.Point, all bool) (image.RGBA, bool) {
	return w.screen.memory(size, all)
}

// Send is as in player.Window.
func (w *Window) Send(frame *image.RGBA, changed []image.Rectangle, all bool) error {
	if frame == nil {
		return w.screen.send(changed, all)
	}
	return w.screen.draw(frame, changed, all, w.size)
}

// Flip is as in player.Window.
func (w *Window) Flip() { w.screen.flip() }

// Copy puts text on the clipboard, if there is one.
func (*Window) Copy(text string) { _ = sdl.SetClipboardText(text) }

// Paste returns the clipboard's text or its files' paths, if it has any.
func (w *Window) Paste() string { return w.desktop.paste() }

// SetHints passes on those that have changed.
func (w *Window) SetHints(h player.Hints) {
	if h.Roomy && !w.hints.Roomy {
		w.grow()
	}
	if h.Title != w.hints.Title && !w.foreign {
		w.desktop.setTitle(h.Title)
	}
	if h.Pointer != w.hints.Pointer && !w.foreign {
		_, _ = sdl.ShowCursor(map[bool]int{true: sdl.ENABLE, false: sdl.DISABLE}[h.Pointer])
	}
	if h.MaySleep != w.hints.MaySleep {
		w.desktop.letSleep(h.MaySleep)
	}
	w.hints = h
}

// grow gives the studio its usual room, around the window's middle.
func (w *Window) grow() {
	width, height := w.sdl.GetSize()
	size := w.display.ForStudio(image.Point{})
	if w.fullscreen || image.Pt(int(width), int(height)) != w.opened || w.opened.X >= size.X && w.opened.Y >= size.Y {
		return
	}
	size = image.Pt(max(size.X, w.opened.X), max(size.Y, w.opened.Y))
	x, y := w.sdl.GetPosition()
	corner, room := image.Pt(int(x), int(y)).Sub(size.Sub(w.opened).Div(2)), w.display.usable
	corner.X = max(room.Min.X, min(corner.X, room.Max.X-size.X))
	corner.Y = max(room.Min.Y, min(corner.Y, room.Max.Y-size.Y))
	w.move(image.Rectangle{corner, corner.Add(size)})
	w.measure()
}

// ToggleFullscreen leaves it to a window manager to put the window back, since
// a place that SDL reports is off by the title bar when it is set again.
func (w *Window) ToggleFullscreen() error {
	defer w.measure()
	w.fullscreen = !w.fullscreen
	if !w.fullscreen {
		err := w.sdl.SetFullscreen(0)
		if !w.windowed.Empty() {
			w.move(w.windowed)
		}
		return err
	}
	w.windowed = (image.Rectangle{})
	if w.desktop.unmanaged() {
		x, y := w.sdl.GetPosition()
		w.windowed = image.Rectangle{Max: w.rotation.Turned(w.size)}.Add(image.Pt(int(x), int(y)))
		index, _ := w.sdl.GetDisplayIndex()
		bounds, err := sdl.GetDisplayBounds(index)
		if err != nil {
			return err
		}
		w.move(rectangle(bounds))
	}
	return w.sdl.SetFullscreen(sdl.WINDOW_FULLSCREEN_DESKTOP)
}

func (w *Window) move(to image.Rectangle) {
	place := sdlRect(to)
	w.sdl.SetSize(place.W, place.H)
	w.sdl.SetPosition(place.X, place.Y)
}

// Close destroys the window.
func (w *Window) Close() {
	w.screen.close()
	_ = w.sdl.Destroy() // nothing can be done about it
}
