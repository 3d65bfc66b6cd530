package child

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func (*group) start(cmd *exec.Cmd, confined bool) error {
	// In a group of its own, it misses the terminal's signals, and is killed with its children.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	err := cmd.Start()
	if err == nil && confined {
		confine(cmd.Process.Pid)
	}
	return err
}

// confine sets a child's limits. A sandbox may refuse them, and the child works without. The last makes it
// the one to go when the machine runs out of memory.
func confine(pid int) {
	_ = unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: maxMemory, Max: maxMemory}, nil)
	_ = unix.Prlimit(pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
	if attributes, err := unix.SchedGetAttr(pid, 0); err == nil {
		attributes.Policy, attributes.Nice = unix.SCHED_BATCH, min(19, attributes.Nice+5) // it gives way to the drawing
		_ = unix.SchedSetAttr(pid, attributes, 0)
	}
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", pid), []byte("1000"), 0)
}

// Pipe is os.Pipe with more room, if it may have it, so that a frame takes fewer turns to pass.
func Pipe() (r, w *os.File, err error) {
	if r, w, err = os.Pipe(); err == nil {
		_, _ = unix.FcntlInt(w.Fd(), unix.F_SETPIPE_SZ, pipeSize)
	}
	return r, w, err
}

// Ticks returns how much processor time the program has used, in some unit, or -1 if that is not known.
func (p *Process) Ticks() int64 {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.cmd.Process.Pid))
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if err != nil || len(fields) < 15 {
		return -1
	}
	var sum int64
	for _, field := range fields[11:15] { // in user and system mode, and the same of its children that have ended
		ticks, _ := strconv.ParseInt(field, 10, 64)
		sum += ticks
	}
	return sum
}
