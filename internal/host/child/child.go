// Package child runs the programs that decode files, so that one can crash,
// hang or grow without taking fxdemo along, and none is left behind.
package child

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/transient"
)

const (
	maxMemory = 3 << 30 // what a child may allocate on Linux and Windows, in bytes
	pipeSize  = 1 << 20
)

// A Process is a running program. Reading it gives its standard output.
type Process struct {
	io.Reader
	output   *os.File
	ended    chan struct{}
	err      error
	messages excerpt
	ctx      context.Context
	cmd      *exec.Cmd
	group    group
}

// Start runs a program until it ends or ctx does. Its input may be nil, and its
// environment is ours, plus env. The caller must call Wait.
func Start(ctx context.Context, input io.Reader, env []string, name string, args ...string) (*Process, error) {
	return launch(ctx, input, env, true, name, args)
}

// StartTrusted is Start for a program that reads no stranger's file, and so may take the memory that it needs.
func StartTrusted(ctx context.Context, input io.Reader, name string, args ...string) (*Process, error) {
	return launch(ctx, input, nil, false, name, args)
}

func launch(
	ctx context.Context, input io.Reader, env []string, confined bool, name string, args []string,
) (*Process, error) {
	path, err := Find(name)
	if err != nil {
		return nil, err
	}
	output, childsEnd, err := Pipe()
	if err != nil {
		return nil, err
	}
	defer childsEnd.Close()
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Args[0] = name
	p := &Process{Reader: output, output: output, ended: make(chan struct{}), ctx: ctx, cmd: cmd}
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
		defer p.group.close()
		err := p.group.start(cmd, confined)
		started <- err
		if err == nil {
			// What it has left running, such as its console under Wine, may hold its messages' pipe.
			if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
				p.err = err
			}
			close(p.ended)
		}
	}()
	if err := <-started; err != nil {
		return nil, errors.Join(err, output.Close())
	}
	return p, nil
}

// Wait stops reading, waits for the program's end, and returns an excerpt of what it wrote to its standard
// error. A failure is transient unless the program's input is to blame.
func (p *Process) Wait() (messages string, err error) {
	_ = p.output.Close() // nothing is lost
	<-p.ended
	messages, name := strings.ReplaceAll(p.messages.String(), "\r\n", "\n"), p.cmd.Args[0]
	switch exit, _ := errors.AsType[*exec.ExitError](p.err); {
	case exit == nil:
		return messages, p.err
	case crashed(exit):
		return messages, transient.Mark(fmt.Errorf("%s crashed or ran out of memory: %w", name, p.err))
	case name == "ffmpeg" && exit.ExitCode() == 255: // it catches SIGINT and SIGTERM
		return messages, transient.Mark(errors.New("ffmpeg was told to stop"))
	case versionFlags[name] != "" && !works(p.ctx, name):
		first, _, _ := strings.Cut(strings.TrimSpace(messages), "\n")
		return messages, transient.Mark(fmt.Errorf("%s cannot run: %s", name, cmp.Or(first, p.err.Error())))
	}
	return messages, p.err
}

// versionFlags make the programs do something that needs no file.
var versionFlags = map[string]string{
	"ffmpeg": "-version", "ffprobe": "-version", "vips": "--version", "pdfinfo": "-v", "pdftoppm": "-v",
}

// works tells a program that has refused a file from one that is broken, as by a missing library.
func works(ctx context.Context, name string) bool {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	p, err := Start(ctx, nil, nil, name, versionFlags[name])
	if err != nil {
		return false
	}
	defer p.output.Close()
	<-p.ended
	return p.err == nil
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
