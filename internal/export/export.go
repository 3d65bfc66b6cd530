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

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/pace"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A sink takes the frames of one export, in order.
type sink interface {
	add(frame *image.RGBA, t time.Duration) error
	// close is always called, and finishes the file if no frame was missed.
	close(complete bool) error
}

// Write makes the file or files that -o names: all of them, or none. It never
// replaces one of the inputs.
func Write(ctx context.Context, s *show.Show, o *options.Options, inputs []string) error {
	out, err := newBatch(filepath.Dir(o.Output), inputs)
	if err == nil {
		defer out.discard()
		err = write(ctx, s, o, out)
	}
	if _, misuse := errors.AsType[options.Misuse](err); err == nil || misuse {
		return err
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted, so nothing was written")
	}
	return picture.FileError(o.Output, err)
}

func write(ctx context.Context, s *show.Show, o *options.Options, out *batch) error {
	shots, err := plan(s, o)
	if err != nil {
		return err
	}
	name, size := filepath.Base(o.Output), picture.Clockwise(o.Rotate).Turned(s.Stage.Size)
	var to sink = &stills{out: out, name: name}
	switch target := o.Target(); {
	case o.Sheet:
		to = newSheet(out, name, s, size)
	case target == options.GIF:
		to, err = newGIF(out, name, size, o.FPS)
	case target == options.Video:
		to, err = newVideo(ctx, out, name, size, o.FPS)
	}
	if err != nil {
		return err
	}
	bar := progressbar.NewOptions64(shots.count, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(),
		progressbar.OptionSetVisibility(shots.count > 1 && term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionFullWidth())
	defer bar.Clear()
	err = shoot(ctx, s, o, shots, func(frame *image.RGBA, t, _ time.Duration) error {
		_ = bar.Add(1) // a bar that cannot be drawn is no reason to stop
		return to.add(frame, t)
	})
	// The sink's own error comes first: it says why a frame was refused.
	if err := cmp.Or(to.close(err == nil), err); err != nil {
		return err
	}
	return out.commit()
}

// Bench draws every frame flat out, and returns what they cost.
func Bench(ctx context.Context, s *show.Show, o *options.Options) (*pace.Stats, error) {
	shots, err := plan(s, o)
	if err != nil {
		return nil, err
	}
	stats := new(pace.Stats)
	err = shoot(ctx, s, o, shots, func(_ *image.RGBA, _, cost time.Duration) error {
		stats.Add(cost)
		return nil
	})
	if ctx.Err() != nil {
		return stats, nil
	}
	return stats, err
}

// shots are the moments to draw.
type shots struct {
	count int64
	at    func(i int64) time.Duration
}

func plan(s *show.Show, o *options.Options) (shots, error) {
	if o.Target() == options.Picture && !o.Sheet {
		t, err := s.Moment(o)
		return shots{1, func(int64) time.Duration { return t }}, err
	}
	length := cmp.Or(o.For, s.Length, 10*time.Second) // only -bench gets here with neither
	if o.Sheet {
		spacing := pace.Rate{Steps: sheetCells - 1, Per: length}
		return shots{sheetCells, spacing.Start}, nil
	}
	rate := pace.Hertz(o.FPS)
	count := rate.Step(length-1) + 1
	if length != s.Length || s.Loop || s.Live != nil {
		return shots{count, rate.Start}, nil
	}
	// The end is always shown. A sequence adds it; where frames have a duration,
	// it takes the last one's place, so that the whole lasts as long as it should.
	if target := o.Target(); target != options.GIF && target != options.Video {
		count++
	}
	return shots{count, func(i int64) time.Duration {
		if i == count-1 {
			return length
		}
		return rate.Start(i)
	}}, nil
}

func shoot(ctx context.Context, s *show.Show, o *options.Options, shots shots, take func(frame *image.RGBA, t, cost time.Duration) error) error {
	scratch, err := s.Stage.Canvas()
	if err != nil {
		return err
	}
	var turned *image.RGBA
	if o.Rotate != 0 {
		turned = image.NewRGBA(image.Rectangle{Max: picture.Clockwise(o.Rotate).Turned(s.Stage.Size)})
	}
	began := time.Now()
	for i := range shots.count {
		t := s.Local(shots.at(i))
		if s.Live != nil {
			s.Live.Tick(t, began.Add(t))
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		start := time.Now()
		frame := s.Frame(scratch, t).RGBA
		if turned != nil {
			picture.Clockwise(o.Rotate).Turn(turned, frame)
			frame = turned
		}
		if err := take(frame, t, time.Since(start)); err != nil {
			return err
		}
	}
	return ctx.Err()
}
