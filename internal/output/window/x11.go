//go:build unix && !darwin

package window

/*
#cgo pkg-config: sdl2
#include <SDL_syswm.h>

typedef unsigned long XID;

// displayOf does not use the bindings, whose SysWMInfo is smaller than SDL's.
static void *displayOf(void *window, XID *id) {
#ifdef SDL_VIDEO_DRIVER_X11
	SDL_SysWMinfo info;
	SDL_VERSION(&info.version);
	if (SDL_GetWindowWMInfo(window, &info) && info.subsystem == SDL_SYSWM_X11) {
		*id = info.info.x11.window;
		return info.info.x11.display;
	}
#endif
	return 0;
}

static int hasManager(void *internAtom, void *getSelectionOwner, void *display) {
	XID selection = ((XID (*)(void *, const char *, int))internAtom)(display, "WM_S0", 0);
	return ((XID (*)(void *, XID))getSelectionOwner)(display, selection) != 0;
}

static void geometry(void *getGeometry, void *display, XID window, XID *root, unsigned *width, unsigned *height) {
	int x, y;
	unsigned border, depth;
	((int (*)(void *, XID, XID *, int *, int *, unsigned *, unsigned *, unsigned *, unsigned *))getGeometry)(
		display, window, root, &x, &y, width, height, &border, &depth);
}

static void resize(void *resizeWindow, void *display, XID window, unsigned width, unsigned height) {
	((int (*)(void *, XID, unsigned, unsigned))resizeWindow)(display, window, width, height);
}

static void suspend(void *screenSaverSuspend, void *display, int suspended) {
	((void (*)(void *, int))screenSaverSuspend)(display, suspended);
}

static void setText(void *internAtom, void *changeProperty, void *display, XID window, const char *name,
	_GoString_ text) {
	XID (*atom)(void *, const char *, int) = internAtom;
	((int (*)(void *, XID, XID, XID, int, int, const char *, int))changeProperty)(
		display, window, atom(display, name, 0), atom(display, "UTF8_STRING", 0), 8, 0,
		_GoStringPtr(text), _GoStringLen(text));
}

static void setTitle(void *internAtom, void *changeProperty, void *display, XID window, _GoString_ title) {
	setText(internAtom, changeProperty, display, window, "WM_NAME", title);
	setText(internAtom, changeProperty, display, window, "_NET_WM_NAME", title);
}

static void pointer(void *queryPointer, void *display, XID window, int *x, int *y) {
	XID root, child;
	int rootX, rootY;
	unsigned mask;
	((int (*)(void *, XID, XID *, XID *, int *, int *, int *, int *, unsigned *))queryPointer)(
		display, window, &root, &child, &rootX, &rootY, x, y, &mask);
}

static int ignore(void *display, void *error) { return 0; }

// exists asks on a connection of its own, since Xlib ends the program on a wrong window.
static int exists(void *open, void *close, void *setErrorHandler, void *getGeometry, XID window) {
	void *display = ((void *(*)(const char *))open)(0);
	void *handler = ((void *(*)(void *))setErrorHandler)(ignore);
	unsigned width = 0, height;
	XID root;
	if (display) {
		geometry(getGeometry, display, window, &root, &width, &height);
		((int (*)(void *))close)(display);
	}
	((void *(*)(void *))setErrorHandler)(handler);
	return width > 0;
}

static double desktopDPI(void *open, void *close, void *getDefault) {
	void *display = ((void *(*)(const char *))open)(0);
	if (!display) {
		return 0;
	}
	const char *text = ((const char *(*)(void *, const char *, const char *))getDefault)(display, "Xft", "dpi");
	double dpi = text ? SDL_atof(text) : 0;
	((int (*)(void *))close)(display);
	return dpi;
}

static void *adopt(XID window) { return SDL_CreateWindowFrom((const void *)window); }
*/
import "C"

import (
	"cmp"
	"fmt"
	"image"
	"sync"
	"time"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"
)

// An x11 asks the X server what SDL does not say. Xlib is loaded as SDL loads
// it, so that the program needs nothing more to build or to run elsewhere.
type x11 struct {
	plain
	xlib    sdl.SharedObject
	display unsafe.Pointer
	window  C.XID
	root    image.Point // its size, as last seen
	polled  time.Time
}

func desktopOf(w *sdl.Window) desktop {
	var id C.XID
	display := C.displayOf(unsafe.Pointer(w), &id)
	if display == nil {
		return plain{w}
	}
	x := &x11{plain: plain{w}, xlib: sdl.LoadObject("libX11.so.6"), display: display, window: id}
	if x.xlib == 0 {
		return x.plain
	}
	return x
}

func (x *x11) unmanaged() bool {
	return C.hasManager(x.xlib.LoadFunction("XInternAtom"), x.xlib.LoadFunction("XGetSelectionOwner"), x.display) == 0
}

// screenSize returns the root window's size as it is now. SDL keeps the first.
func (x *x11) screenSize() image.Point {
	var root C.XID
	var width, height C.unsigned
	C.geometry(x.xlib.LoadFunction("XGetGeometry"), x.display, x.window, &root, &width, &height)
	C.geometry(x.xlib.LoadFunction("XGetGeometry"), x.display, root, &root, &width, &height)
	return image.Pt(int(width), int(height))
}

// follow does a window manager's job, where there is none, when the display's mode changes. SDL would not resize
// a fullscreen window.
func (x *x11) follow(w *Window) bool {
	if !w.fullscreen || w.foreign || time.Since(x.polled) < time.Second {
		return true
	}
	x.polled, x.root = time.Now(), cmp.Or(x.root, w.display.bounds.Size())
	if size := x.screenSize(); size != x.root && w.rotation.Turned(w.size) == x.root && x.unmanaged() {
		x.root = size
		C.resize(x.xlib.LoadFunction("XResizeWindow"), x.display, x.window, C.unsigned(size.X), C.unsigned(size.Y))
	}
	return true
}

// setTitle does what SDL does only for a title that the C locale can hold, which in a Go program is Latin-1.
func (x *x11) setTitle(title string) {
	C.setTitle(x.xlib.LoadFunction("XInternAtom"), x.xlib.LoadFunction("XChangeProperty"), x.display, x.window, title)
}

// pointer asks the server, since SDL's answer is an old one unless a real mouse has moved.
func (x *x11) pointer() (int32, int32, bool) {
	var left, top C.int
	C.pointer(x.xlib.LoadFunction("XQueryPointer"), x.display, x.window, &left, &top)
	return int32(left), int32(top), true
}

// letSleep resumes X's own screensaver, which SDL suspends for good where D-Bus has no such service.
func (x *x11) letSleep(may bool) {
	if x.plain.letSleep(may); !may {
		return
	}
	if xss := sdl.LoadObject("libXss.so.1"); xss != 0 {
		defer xss.Unload()
		C.suspend(xss.LoadFunction("XScreenSaverSuspend"), x.display, 0)
	}
}

// scaleOf goes by the desktop's setting. On Wayland a window's units are points already.
func scaleOf(int) float64 {
	if driver, _ := sdl.GetCurrentVideoDriver(); driver != "x11" {
		return 1
	}
	return scaleAt(x11DPI())
}

var x11DPI = sync.OnceValue(desktopDPI)

// withinFrame leaves it to a window manager to keep the frame in sight.
func withinFrame(room image.Rectangle) image.Rectangle { return room }

// desktopDPI returns the density that the desktop is set to, or 0. SDL gives the panel's.
func desktopDPI() float64 {
	xlib := sdl.LoadObject("libX11.so.6")
	if xlib == 0 {
		return 0
	}
	return float64(C.desktopDPI(xlib.LoadFunction("XOpenDisplay"), xlib.LoadFunction("XCloseDisplay"),
		xlib.LoadFunction("XGetDefault")))
}

func foreignWindow(id uint64) (*sdl.Window, error) {
	xlib := sdl.LoadObject("libX11.so.6")
	if xlib == 0 || C.exists(xlib.LoadFunction("XOpenDisplay"), xlib.LoadFunction("XCloseDisplay"),
		xlib.LoadFunction("XSetErrorHandler"), xlib.LoadFunction("XGetGeometry"), C.XID(id)) == 0 {
		return nil, fmt.Errorf("there is no X window %#x to draw in", id)
	}
	if w := (*sdl.Window)(C.adopt(C.XID(id))); w != nil {
		return w, nil
	}
	return nil, fmt.Errorf("cannot draw in the X window %#x: %w", id, sdl.GetError())
}
