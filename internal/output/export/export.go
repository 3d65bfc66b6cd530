// Package export writes a show's frames to files.
package export

import (
	"cmp"
	"context"
	"errors"
	"image"
	"path/filepath"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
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

// A Job is what to make of a show.
type Job struct {
	options.Export
	Show    options.Show
	Rotate  int
	Command string // heads a sheet
	// Progress may be nil. Write calls it, on the caller's goroutine, with none done and then after each frame.
	// If the export has to start again, so does the count, and the total may be another.
	Progress func(done, total int64)
}

// JobOf returns the job that some options ask for.
func JobOf(o *options.Options) Job {
	return Job{Export: o.Export, Show: o.Show, Rotate: o.Stage.Rotate, Command: o.PublicCommand()}
}

func (j Job) tell(done, total int64) {
	if j.Progress != nil {
		j.Progress(done, total)
	}
}

// frameRate is a clip's own, unless another was asked for.
func (j Job) frameRate(t show.Timeline) timing.Rate {
	if t.Filmed && !j.FPS.Given {
		return t.Steps
	}
	return timing.Hertz(j.FPS.Value)
}

// Write makes the job's file or files: all of them, or none. It never replaces one of the context's disk.Inputs.
func Write(ctx context.Context, s show.Show, j Job) error {
	return inBatch(ctx, filepath.Dir(j.Path), j.Path, func(out *batch) (err error) {
		for err = show.ErrAgain; errors.Is(err, show.ErrAgain); {
			out.forget()
			err = j.write(ctx, s, out)
		}
		return err
	})
}

func (j Job) write(ctx context.Context, s show.Show, out *batch) error {
	facts := s.Facts(0)
	shots, err := j.plan(facts.Timeline)
	if err != nil {
		return err
	}
	name, size := filepath.Base(j.Path), picture.Clockwise(j.Rotate).Turned(facts.View.Tile.Size())
	pictures := &stills{out: out, name: name, straight: j.Alpha}
	var to sink = pictures
	var track *soundtrack
	switch {
	case j.Sheet:
		to, err = j.newSheet(out, facts, size), out.mayReplace(name)
	case j.Target == options.ToSequence:
		err = pictures.makeRoom(int(shots.count))
	case j.Target == options.ToGIF:
		to, err = newGIF(out, name, size, j.FPS.Value)
	case j.Target == options.ToVideo:
		ctx, stopMusic := context.WithCancel(ctx)
		defer stopMusic()
		to, track, err = j.newFilm(ctx, out, size, facts, shots)
	}
	if err != nil {
		return err
	}
	var done int64
	j.tell(done, shots.count)
	err = j.shoot(ctx, s, shots, track, func(frame *image.RGBA, t, _ time.Duration) error {
		err := to.add(frame, t)
		if err == nil {
			done++
			j.tell(done, shots.count)
		}
		return err
	})
	// The sink's own error comes first: it says why a frame was refused.
	if closeErr := to.close(err == nil); closeErr != nil && !errors.As(err, new(showError)) {
		return closeErr
	}
	return err
}

// newFilm returns a video, and its soundtrack unless it is silent.
func (j Job) newFilm(
	ctx context.Context, out *batch, size image.Point, s show.Facts, shots shots,
) (sink, *soundtrack, error) {
	album, problems := sound.Measure(ctx, j.Show.Music)
	if err := cmp.Or(ctx.Err(), cmp.Or(problems...)); err != nil {
		return nil, nil, err
	}
	rate := j.frameRate(s.Timeline)
	v, err := newVideo(ctx, out, j.Export, size, rate, s.Sound || len(album) > 0)
	if err != nil || v.sound == nil {
		return v, nil, err
	}
	return v, &soundtrack{out: v.sound, music: album.Play(ctx), length: rate.Start(shots.count)}, nil
}

// Bench draws every frame flat out, each over the last as a window does, and returns what they cost.
func Bench(ctx context.Context, s show.Show, j Job) (*timing.Stats, error) {
	shots, err := j.plan(s.Facts(0).Timeline)
	if err != nil {
		return nil, err
	}
	stats := new(timing.Stats)
	err = j.shoot(ctx, s, shots, nil, func(_ *image.RGBA, _, cost time.Duration) error {
		stats.Add(cost)
		return nil
	})
	switch {
	case ctx.Err() != nil:
		return stats, nil
	case errors.Is(err, show.ErrAgain):
		return Bench(ctx, s, j)
	}
	return stats, err
}
