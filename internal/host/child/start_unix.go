//go:build unix

package child

import "os/exec"

var find = exec.LookPath

// A group is a child and that child's own.
type group struct{}

func (*group) close() {}

func crashed(exit *exec.ExitError) bool { return !exit.Exited() }
