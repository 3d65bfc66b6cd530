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
	"github.com/fxdemo/fxdemo/internal/scene"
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
	return picture.FileError(o.Output, err)
}

func write(ctx context.Context, s show.Show, out *batch) error {
	facts := s.Facts(0)
	o := facts.Options
	shots, err := plan(facts)
	if err != nil {
		return err
	}
	name, size := filepath.Base(o.Output), picture.Clockwise(o.Rotate).Turned(facts.View.Tile.Size())
	pictures := &stills{out: out, name: name}
	var to sink = pictures
	switch target := o.Target(); {
	case o.Sheet:
		to = newSheet(out, name, facts, size)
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
	err = shoot(ctx, s, shots, func(frame *image.RGBA, t, _ time.Duration) error {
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

// Bench draws every frame flat out, each over the last as a window does, and returns what they cost.
func Bench(ctx context.Context, s show.Show) (*pace.Stats, error) {
	shots, err := plan(s.Facts(0))
	if err != nil {
		return nil, err
	}
	stats := new(pace.Stats)
	err = shoot(ctx, s, shots, func(_ *image.RGBA, _, cost time.Duration) error {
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

// shots are the moments to draw.
type shots struct {
	count int64
	at    func(i int64) time.Duration
}

func plan(s show.Facts) (shots, error) {
	o := s.Options
	if o.Target() == options.Picture && !o.Sheet {
		t, err := s.Chosen()
		return shots{1, func(int64) time.Duration { return t }}, err
	}
	length := cmp.Or(o.For, s.Length, 10*time.Second) // only -bench gets here with neither
	if o.Sheet {
		spacing := pace.Rate{Steps: sheetCells - 1, Per: length}
		return shots{sheetCells, spacing.Start}, nil
	}
	rate := pace.Hertz(o.FPS)
	count := rate.Step(length-1) + 1
	if length != s.Length || !s.Ends() {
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

// A showError is the show's failure, and not the sink's.
type showError struct{ error }

func (e showError) Unwrap() error { return e.error }

func shoot(ctx context.Context, s show.Show, shots shots, take func(frame *image.RGBA, t, cost time.Duration) error) error {
	facts := s.Facts(0)
	canvas, turn := facts.View.Canvas(), picture.Clockwise(facts.Options.Rotate)
	frame := &image.RGBA{Pix: canvas.Pix, Stride: canvas.Stride, Rect: canvas.Rect.Sub(canvas.Rect.Min)}
	if facts.Options.Rotate != 0 {
		frame = image.NewRGBA(image.Rectangle{Max: turn.Turned(canvas.Rect.Size())})
	}
	began, was := time.Now(), scene.Never
	for i := range shots.count {
		t := facts.Local(shots.at(i))
		changed, err := s.Tick(show.Moment{T: t, Now: began.Add(t)})
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return showError{err}
		}
		if changed {
			was = scene.Never
		}
		start := time.Now()
		if len(s.Draw(canvas, was, t)) > 0 && facts.Options.Rotate != 0 {
			turn.Turn(frame, canvas)
		}
		if err := take(frame, t, time.Since(start)); err != nil {
			return err
		}
		was = t
	}
	return ctx.Err()
}
