//go:build windows

package window

/*
#include <windows.h>

// copiedFiles writes a line for each file that was copied in Explorer. The caller frees it.
static WCHAR *copiedFiles(void) {
	if (!IsClipboardFormatAvailable(CF_HDROP) || !OpenClipboard(NULL)) {
		return NULL;
	}
	HDROP drop = GetClipboardData(CF_HDROP);
	UINT count = drop ? DragQueryFileW(drop, -1, NULL, 0) : 0, room = 1, at = 0;
	for (UINT i = 0; i < count; i++) {
		room += DragQueryFileW(drop, i, NULL, 0) + 1;
	}
	WCHAR *lines = calloc(room, sizeof *lines);
	for (UINT i = 0; lines && i < count; i++) {
		at += DragQueryFileW(drop, i, lines + at, room - at);
		lines[at++] = '\n';
	}
	CloseClipboard();
	return lines;
}

static RECT frame(void) {
	RECT around = {0};
	AdjustWindowRectEx(&around, WS_OVERLAPPEDWINDOW, FALSE, 0);
	return around;
}

static void *childOf(UINT_PTR parent) {
	RECT client;
	WNDCLASSW class = {.lpfnWndProc = DefWindowProcW, .lpszClassName = L"fxdemo"};
	if (!GetClientRect((HWND)parent, &client) || !RegisterClassW(&class)) {
		return NULL;
	}
	return CreateWindowW(class.lpszClassName, NULL, WS_CHILD | WS_VISIBLE | WS_DISABLED, 0, 0,
		client.right, client.bottom, (HWND)parent, NULL, NULL, NULL);
}
*/
import "C"

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"
	"golang.org/x/sys/windows"
)

type win32 struct{ plain }

func desktopOf(w *sdl.Window) desktop { return win32{plain{w}} }

// scaleOf goes by the display's scale in Settings, which is what SDL calls its DPI here.
func scaleOf(display int) float64 {
	_, dpi, _, _ := sdl.GetDisplayDPI(display)
	return scaleAt(float64(dpi))
}

// withinFrame leaves room for the title bar and the borders, which Windows would let go off the screen.
func withinFrame(room image.Rectangle) image.Rectangle {
	f := C.frame()
	return image.Rect(room.Min.X-int(f.left), room.Min.Y-int(f.top), room.Max.X-int(f.right), room.Max.Y-int(f.bottom))
}

func (d win32) paste() string {
	if lines := C.copiedFiles(); lines != nil {
		defer C.free(unsafe.Pointer(lines))
		return windows.UTF16PtrToString((*uint16)(lines))
	}
	return d.plain.paste()
}

// letSleep keeps the machine awake behind a dark display, so that a kiosk can wake in the morning.
func (d win32) letSleep(may bool) {
	if d.plain.letSleep(may); may {
		C.SetThreadExecutionState(C.ES_CONTINUOUS | C.ES_SYSTEM_REQUIRED)
	}
}

// follow ends a screensaver's preview. Nothing else does: its window merely goes with the one that it is in.
func (win32) follow(w *Window) bool {
	return !w.foreign || windows.IsWindow(windows.HWND(w.display.host))
}

// foreignWindow fills another program's window with one of ours, since Windows does not share its messages.
func foreignWindow(id uint64) (*sdl.Window, error) {
	child := C.childOf(C.UINT_PTR(id))
	if child == nil {
		return nil, fmt.Errorf("there is no window %#x to draw in", id)
	}
	return sdl.CreateWindowFrom(child)
}
