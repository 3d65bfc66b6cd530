//go:build unix

package service

import (
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"
)

// The signals that steer a kiosk, as they do feh.
var (
	Next     os.Signal = syscall.SIGUSR1
	Previous os.Signal = syscall.SIGUSR2
)

// A kiosk plays on whether or not systemd is listening, so errors are dropped.

func notify(state string) { _, _ = daemon.SdNotify(false, state) }

func watchdogInterval() time.Duration {
	interval, _ := daemon.SdWatchdogEnabled(false)
	return interval
}

// endWithChildren makes a command that is cancelled take along what it started.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
