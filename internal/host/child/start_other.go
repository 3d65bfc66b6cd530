//go:build !linux

package child

import (
	"os"
	"os/exec"
)

// start leaves a child that outlives us to end at its next write.
func start(cmd *exec.Cmd) error { return cmd.Start() }

func confine(int) {}

// Widen does nothing: only Linux lets a pipe hold more.
func Widen(*os.File) {}

// Ticks returns -1: how much processor time the program has used is not known.
func (*Process) Ticks() int64 { return -1 }
