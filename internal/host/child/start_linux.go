package child

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

func start(cmd *exec.Cmd, output *os.File) error {
	// In a group of its own, it misses the terminal's signals, and is killed with its children.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	Widen(output)
	// A sandbox may refuse these, and the child works without them. The last
	// makes it the one to go when the machine runs out of memory.
	_ = unix.Prlimit(cmd.Process.Pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: maxMemory, Max: maxMemory}, nil)
	_ = unix.Prlimit(cmd.Process.Pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
	if attributes, err := unix.SchedGetAttr(cmd.Process.Pid, 0); err == nil {
		attributes.Policy, attributes.Nice = unix.SCHED_BATCH, min(19, attributes.Nice+5) // it gives way to the drawing
		_ = unix.SchedSetAttr(cmd.Process.Pid, attributes, 0)
	}
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", cmd.Process.Pid), []byte("1000"), 0)
	return nil
}

// Widen lets a pipe hold more, if it may, so that a frame takes fewer turns to pass.
func Widen(pipe *os.File) { _, _ = unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, 1<<20) }
