// Package child runs the programs that decode files, so that one can crash,
// hang or grow without taking fxdemo along, and none is left behind.
package child

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"
)

// maxMemory is what a child may allocate on Linux, in bytes.
const maxMemory = 3 << 30

// A Process is a running program. Reading it gives its standard output.
type Process struct {
	io.Reader
	output   *os.File
	ended    chan struct{}
	err      error
	messages excerpt
}

// Start runs a program until it ends or ctx does. Its input may be nil, and its
// environment is ours, plus env. The caller must call Wait.
func Start(ctx context.Context, input io.Reader, env []string, name string, args ...string) (*Process, error) {
	output, childsEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childsEnd.Close()
	p := &Process{Reader: output, output: output, ended: make(chan struct{})}
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = input, childsEnd, &p.messages, time.Second
	// Messages are read, so they must be there, in English and without colours.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "VIPS_WARNING=") || strings.HasPrefix(setting, "FFREPORT=")
	})
	cmd.Env = slices.Concat(cmd.Env, []string{"LC_ALL=C", "AV_LOG_FORCE_NOCOLOR=1"}, env)
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // the child dies with the thread that started it
		defer runtime.UnlockOSThread()
		err := start(cmd, childsEnd)
		started <- err
		if err == nil {
			p.err = cmd.Wait()
			close(p.ended)
		}
	}()
	if err := <-started; err != nil {
		return nil, errors.Join(err, output.Close())
	}
	return p, nil
}

// Wait stops reading, waits for the program's end, and returns an excerpt of what
// it wrote to its standard error.
func (p *Process) Wait() (messages string, err error) {
	_ = p.output.Close() // nothing is lost
	<-p.ended
	return p.messages.String(), p.err
}

// Killed reports whether Wait's error is that of a program ended by a signal.
func Killed(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && !exit.Exited()
}

// An excerpt keeps the first lines that are written to it, and the last. A cause
// may come before a flood of warnings or after it.
type excerpt struct {
	start, end []byte
	gap        bool
}

func (e *excerpt) Write(data []byte) (int, error) {
	const most = 16 << 10
	first := min(len(data), most-len(e.start))
	e.start, e.end = append(e.start, data[:first]...), append(e.end, data[first:]...)
	if len(e.end) > most {
		e.end, e.gap = e.end[len(e.end)-most:], true
	}
	return len(data), nil
}

func (e *excerpt) String() string {
	start, end := e.start, e.end
	if e.gap { // leave no broken lines beside it
		start, end = start[:bytes.LastIndexByte(start, '\n')+1], end[bytes.IndexByte(end, '\n')+1:]
	}
	return string(start) + string(end)
}
