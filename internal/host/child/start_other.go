//go:build unix && !linux

package child

import (
	"os"
	"os/exec"
)

// start leaves a child that outlives us to end at its next write.
func (*group) start(cmd *exec.Cmd, _ bool) error { return cmd.Start() }

// Pipe is os.Pipe, which this system cannot widen.
func Pipe() (r, w *os.File, err error) { return os.Pipe() }

// Ticks returns -1: how much processor time the program has used is not known.
func (*Process) Ticks() int64 { return -1 }
