// Package export writes a show's frames to files.
package export

import (
	"cmp"
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/show"
)

// ErrInterrupted is why an export ends when its context does.
var ErrInterrupted = errors.New("interrupted, so nothing was written")

// A sink takes the frames of one export, in order.
type sink interface {
	add(frame *image.RGBA, t time.Duration) error
	// close is always called, and finishes the file if no frame was missed.
	close(complete bool) error
}

// Write makes the file or files that -o names: all of them, or none. It never
// replaces one of the inputs.
func Write(ctx context.Context, s show.Show, inputs []string) error {
	o := s.Facts(0).Options
	out, err := newBatch(filepath.Dir(o.Output), inputs)
	if err == nil {
		defer out.discard()
		for err = show.ErrAgain; errors.Is(err, show.ErrAgain); {
			out.forget()
			err = write(ctx, s, out)
		}
	}
	if _, misuse := errors.AsType[options.Misuse](err); err == nil || misuse {
		return err
	}
	if ctx.Err() != nil {
		err = ErrInterrupted
	}
	return disk.Error(o.Output, err)
}

func write(ctx context.Context, s show.Show, out *batch) error {
	facts := s.Facts(0)
	o := facts.Options
	shots, err := plan(facts)
	if err != nil {
		return err
	}
	name, size := filepath.Base(o.Output), picture.Clockwise(o.Rotate).Turned(facts.View.Tile.Size())
	pictures := &stills{out: out, name: name, straight: o.Mode == options.Stinger}
	var to sink = pictures
	var track *soundtrack
	switch target := o.Target(); {
	case o.Sheet:
		to = newSheet(out, name, facts, size)
	case target == options.GIF:
		to, err = newGIF(out, name, size, o.FPS)
	case target == options.Video:
		ctx, stopMusic := context.WithCancel(ctx)
		defer stopMusic()
		to, track, err = newFilm(ctx, out, size, facts, shots)
	}
	if err != nil {
		return err
	}
	bar := newBar(shots.count)
	defer bar.Clear()
	err = shoot(ctx, s, shots, track, func(frame *image.RGBA, t, _ time.Duration) error {
		_ = bar.Add(1) // a bar that cannot be drawn is no reason to stop
		return to.add(frame, t)
	})
	// The sink's own error comes first: it says why a frame was refused.
	if closeErr := to.close(err == nil); closeErr != nil && !errors.As(err, new(showError)) {
		return closeErr
	}
	if err == nil {
		err = out.commit()
	}
	if err == nil && o.Target() == options.Sequence {
		pictures.mentionOlder()
	}
	return err
}

// newFilm returns a video, and its soundtrack unless it is silent.
func newFilm(ctx context.Context, out *batch, size image.Point, s show.Facts, shots shots) (sink, *soundtrack, error) {
	o := s.Options
	album, problems := sound.Measure(ctx, o.Music)
	if err := cmp.Or(ctx.Err(), cmp.Or(problems...)); err != nil {
		return nil, nil, err
	}
	for _, song := range album {
		out.inputs = append(out.inputs, song.Path)
	}
	v, err := newVideo(ctx, out, size, s, s.Sound || len(album) > 0)
	if err != nil || v.sound == nil {
		return v, nil, err
	}
	return v, &soundtrack{out: v.sound, music: album.Play(ctx), length: s.FrameRate().Start(shots.count)}, nil
}

// newBar returns a progress bar, which shows only on a terminal.
func newBar(frames int64) *progressbar.ProgressBar {
	return progressbar.NewOptions64(frames, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(),
		progressbar.OptionSetVisibility(frames > 1 && term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(),
		progressbar.OptionFullWidth())
}

// Bench draws every frame flat out, each over the last as a window does, and returns what they cost.
func Bench(ctx context.Context, s show.Show) (*timing.Stats, error) {
	shots, err := plan(s.Facts(0))
	if err != nil {
		return nil, err
	}
	stats := new(timing.Stats)
	err = shoot(ctx, s, shots, nil, func(_ *image.RGBA, _, cost time.Duration) error {
		stats.Add(cost)
		return nil
	})
	switch {
	case ctx.Err() != nil:
		return stats, nil
	case errors.Is(err, show.ErrAgain):
		return Bench(ctx, s)
	}
	return stats, err
}
