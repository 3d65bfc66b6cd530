package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
)

var errNoFFmpeg = errors.New("video needs ffmpeg, which is not installed: install it (apt install ffmpeg), or write a .gif or a PNG sequence")

// A video is ffmpeg reading raw frames from a pipe.
type video struct {
	ffmpeg   *exec.Cmd
	pipe     io.WriteCloser
	messages bytes.Buffer
}

func newVideo(ctx context.Context, out *batch, size image.Point, o *options.Options, length time.Duration) (*video, error) {
	name := filepath.Base(o.Output)
	extension := strings.ToLower(filepath.Ext(name))
	path, err := out.reserve(name)
	if err != nil {
		return nil, err
	}
	// Without -xerror, some versions end with status 0 on a full disk.
	// Browsers need 4:2:0, which needs even sides, and they assume BT.709.
	const input = "-loglevel error -xerror -f rawvideo -pixel_format rgba -video_size %dx%d -framerate %d -i pipe:0"
	const settings = "-vf pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p," +
		"setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv " +
		"-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "
	codec := map[string]string{
		".mp4":  "-c:v libx264 -crf 18 -preset fast -movflags +faststart",
		".mkv":  "-c:v libx264 -crf 18 -preset fast",
		".webm": "-c:v libvpx-vp9 -crf 26 -b:v 0 -cpu-used 5 -row-mt 1",
	}[extension]
	odd := image.Pt(size.X%2, size.Y%2)
	args := slices.Concat(strings.Fields(fmt.Sprintf(input, size.X, size.Y, o.FPS)), musicArgs(o, extension, length),
		strings.Fields(fmt.Sprintf(settings, size.X+odd.X, size.Y+odd.Y, odd.X, odd.Y)+codec))

	// "file:" keeps a name with a colon or a leading dash a name.
	v := &video{ffmpeg: exec.CommandContext(ctx, "ffmpeg", append(args, "file:"+path)...)}
	v.ffmpeg.Stderr = &v.messages
	if v.pipe, err = v.ffmpeg.StdinPipe(); err != nil {
		return nil, err
	}
	if err = v.ffmpeg.Start(); errors.Is(err, exec.ErrNotFound) {
		err = errNoFFmpeg
	}
	return v, err
}

func (v *video) add(frame *image.RGBA, _ time.Duration) error {
	_, err := v.pipe.Write(frame.Pix) // its rows are packed
	return err
}

func (v *video) close(bool) error {
	_ = v.pipe.Close() // if ffmpeg has gone, Wait says why
	if err := v.ffmpeg.Wait(); err != nil {
		lines := strings.Split(strings.TrimSpace(v.messages.String()), "\n")
		return fmt.Errorf("ffmpeg failed: %s", cmp.Or(strings.Join(lines[:min(3, len(lines))], "; "), err.Error()))
	}
	return nil
}
