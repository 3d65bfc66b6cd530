//go:build !linux

package child

import (
	"os"
	"os/exec"
)

// start sets no limits. A child that outlives us ends at its next write.
func start(cmd *exec.Cmd, _ *os.File) error { return cmd.Start() }

// Widen does nothing: only Linux lets a pipe hold more.
func Widen(*os.File) {}
