package dialog

import (
	"errors"
	"runtime"

	"golang.org/x/sys/windows"
)

// ownThread puts the goroutine in a single-threaded apartment, which the shell's dialogs are made for. In the one
// that zenity would choose, Wine's list no files.
func ownThread() (release func()) {
	runtime.LockOSThread()
	err := windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED|windows.COINIT_DISABLE_OLE1DDE)
	return func() {
		if err == nil || errors.Is(err, windows.Errno(windows.S_FALSE)) {
			windows.CoUninitialize()
		}
		runtime.UnlockOSThread()
	}
}
