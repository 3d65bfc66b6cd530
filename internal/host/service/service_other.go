//go:build !unix

package service

import (
	"os"
	"os/exec"
	"time"
)

// The signals that steer a kiosk, which this system lacks.
var Next, Previous os.Signal

func notify(string) {}

func watchdogInterval() time.Duration { return 0 }

func endWithChildren(*exec.Cmd) {}
