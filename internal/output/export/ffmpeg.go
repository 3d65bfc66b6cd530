package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/fxdemo/fxdemo/internal/host/child"
)

var errNoFFmpeg = errors.New("video needs ffmpeg, which is not installed: " +
	"install it (apt install ffmpeg), or write a .gif or a PNG sequence")

// An encoder is ffmpeg making a file. What is written goes to its standard input.
type encoder struct {
	io.WriteCloser
	ffmpeg   *exec.Cmd
	messages bytes.Buffer
}

func startEncoder(ctx context.Context, path string, args []string) (_ *encoder, err error) {
	// Without -xerror, some versions end with status 0 on a full disk.
	// "file:" keeps a name with a colon or a leading dash a name.
	args = append(append(strings.Fields("-nostdin -loglevel error -xerror"), args...), "file:"+path)
	e := &encoder{ffmpeg: exec.CommandContext(ctx, "ffmpeg", args...)}
	e.ffmpeg.Stderr = &e.messages
	e.WriteCloser, err = e.ffmpeg.StdinPipe()
	if pipe, ok := e.WriteCloser.(*os.File); ok {
		child.Widen(pipe)
	}
	if err == nil {
		err = e.ffmpeg.Start()
	}
	if errors.Is(err, exec.ErrNotFound) {
		err = errNoFFmpeg
	}
	return e, err
}

// finish ends the input, and waits for the file.
func (e *encoder) finish() error {
	_ = e.Close() // if ffmpeg has gone, Wait says why
	if err := e.ffmpeg.Wait(); err != nil {
		lines := strings.Split(strings.TrimSpace(e.messages.String()), "\n")
		return fmt.Errorf("ffmpeg failed: %s", cmp.Or(strings.Join(lines[:min(3, len(lines))], "; "), err.Error()))
	}
	return nil
}
