package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/child"
)

var errNoFFmpeg = errors.New("video needs " + child.Absent("ffmpeg") + ", or write a .gif or a PNG sequence")

// before6 reports whether ffmpeg is older than version 6. If it cannot say, it will fail as an encoder too.
func before6(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, idleLimit)
	defer cancel()
	ffmpeg, err := child.Start(ctx, nil, nil, "ffmpeg", "-version")
	if err != nil {
		return false
	}
	versions, _ := io.ReadAll(ffmpeg)
	_, _ = ffmpeg.Wait()
	return regexp.MustCompile(`(?m)^libavformat +5\d\.`).Match(versions)
}

// An encoder has hung if it is waited for and uses no processor for idleLimit, or takes nothing for busyLimit.
// A slow machine may well spend minutes on the frames that it holds. Tests shorten these.
var idleLimit, busyLimit = 30 * time.Second, 20 * time.Minute

// An encoder is ffmpeg making a file. What is written goes to its standard input.
type encoder struct {
	input  *os.File
	ffmpeg *child.Process
	ctx    context.Context
	stop   context.CancelCauseFunc
	turns  atomic.Int64 // odd while it is waited for
}

func startEncoder(ctx context.Context, path string, args []string) (*encoder, error) {
	// Without -xerror, some versions end with status 0 on a full disk.
	// "file:" keeps a name with a colon or a leading dash a name.
	args = append(append(strings.Fields("-nostdin -loglevel error -xerror"), args...), "file:"+path)
	childsEnd, input, err := child.Pipe()
	if err != nil {
		return nil, err
	}
	defer childsEnd.Close()
	e := &encoder{input: input}
	e.ctx, e.stop = context.WithCancelCause(ctx)
	e.ffmpeg, err = child.StartTrusted(e.ctx, childsEnd, "ffmpeg", args...)
	if err != nil {
		e.stop(nil)
		_ = input.Close() // nothing was written
		if errors.Is(err, exec.ErrNotFound) {
			err = errNoFFmpeg
		}
		return nil, err
	}
	go e.watch()
	return e, nil
}

// watch counts its own ticks and not the time, so that an export can be suspended.
func (e *encoder) watch() {
	const ticksIdle = 30
	var turn, used int64
	var waited, idle time.Duration
	for tick := idleLimit / ticksIdle; idle < idleLimit && waited < busyLimit; waited, idle = waited+tick, idle+tick {
		select {
		case <-e.ctx.Done():
			return
		case <-time.After(tick):
		}
		if now := e.turns.Load(); now != turn || now%2 == 0 {
			turn, waited, idle = now, 0, 0
		}
		if now := e.ffmpeg.Ticks(); now != used || now < 0 {
			used, idle = now, 0
		}
	}
	e.stop(fmt.Errorf("ffmpeg has hung: it did nothing for %v", waited.Round(time.Second)))
}

func (e *encoder) Write(data []byte) (int, error) {
	e.turns.Add(1)
	defer e.turns.Add(1)
	return e.input.Write(data)
}

// finish ends the input, and waits for the file.
func (e *encoder) finish() error {
	defer e.stop(nil)
	e.turns.Add(1)
	_ = e.input.Close() // if ffmpeg has gone, Wait says why
	switch messages, err := e.ffmpeg.Wait(); {
	case err == nil:
		return nil
	case e.ctx.Err() != nil:
		return context.Cause(e.ctx)
	default:
		lines := strings.Split(strings.TrimSpace(messages), "\n")
		return fmt.Errorf("ffmpeg failed: %s", cmp.Or(strings.Join(lines[:min(3, len(lines))], "; "), err.Error()))
	}
}
