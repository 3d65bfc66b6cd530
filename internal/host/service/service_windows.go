package service

import (
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// The signals that steer a kiosk, which this system lacks.
var Next, Previous os.Signal

func notify(string) {}

func watchdogInterval() time.Duration { return 0 }

// endWithChildren only keeps a console from opening over the show.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
