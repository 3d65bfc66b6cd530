package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/output/dialog"
)

// fxdemo.exe is a console program, since a shell waits for no other kind. For a double-click, its manifest has
// Windows 11 24H2 and later open no console, and on earlier ones it closes the console at once.

// alertTime lets a scheduled task that fails end, though nobody is there.
const alertTime = 10 * time.Minute

// prepare returns what main is to run, which shows its error in a box if there is no other way.
func prepare() func() error {
	unheard, carryOut, args := leaveConsole(), run, options.Typed()
	if self, _ := os.Executable(); strings.EqualFold(filepath.Ext(self), ".scr") {
		carryOut = runScreensaver
	} else if unheard && len(args) == 0 {
		args = []string{"-loop"} // as from the menu on Linux
	}
	return func() error {
		err := carryOut(args)
		if err != nil && unheard {
			ctx, cancel := context.WithTimeout(context.Background(), alertTime)
			defer cancel()
			dialog.Alert(ctx, err.Error())
		}
		return err
	}
}

var (
	kernel32         = windows.NewLazySystemDLL("kernel32.dll")
	consoleProcesses = kernel32.NewProc("GetConsoleProcessList")
	freeConsole      = kernel32.NewProc("FreeConsole")

	// left keeps the collector from closing the console's handles, whose numbers are given out again.
	left []*os.File
)

// leaveConsole closes one that was opened for this program alone, and reports whether messages go nowhere.
func leaveConsole() (unheard bool) {
	isConsole := func(f *os.File) bool { return windows.GetConsoleMode(windows.Handle(f.Fd()), new(uint32)) == nil }
	if !isConsole(os.Stderr) {
		kind, _ := windows.GetFileType(windows.Handle(os.Stderr.Fd()))
		return kind == windows.FILE_TYPE_UNKNOWN
	}
	var ids [2]uint32
	var startup windows.StartupInfo
	count, _, _ := consoleProcesses.Call(uintptr(unsafe.Pointer(&ids)), uintptr(len(ids)))
	_ = windows.GetStartupInfo(&startup) // it cannot fail
	// A terminal may run a program with no shell, but only the desktop says how its window is to show.
	if count != 1 || startup.Flags&windows.STARTF_USESHOWWINDOW == 0 {
		return false
	}
	for id, stream := range map[uint32]**os.File{
		windows.STD_INPUT_HANDLE: &os.Stdin, windows.STD_OUTPUT_HANDLE: &os.Stdout, windows.STD_ERROR_HANDLE: &os.Stderr,
	} {
		if isConsole(*stream) {
			left, *stream = append(left, *stream), nil // which refuses every call
			_ = windows.SetStdHandle(id, 0)
		}
	}
	_, _, _ = freeConsole.Call()
	return true
}
