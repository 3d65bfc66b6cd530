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
	"github.com/fxdemo/fxdemo/internal/compute/yuv"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/show"
)

// ErrInterrupted is why an export ends when its context does.
var ErrInterrupted = errors.New("interrupted, so nothing was written")

// A frame is one picture of an export. Its memory is only lent.
type frame struct {
	pixels  *image.RGBA       // whose corner is at 0, 0; or else nil, and
	decoded *yuv.Picture      // it is a clip's own frame, which only a video is given
	changed []image.Rectangle // since the frame before. That is all of the first, and of one after a decoded one
	t       time.Duration     // in the show
	cost    time.Duration     // of drawing it
}

// A sink takes the frames of one export, in order.
type sink interface {
	take(frame) error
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
	var to sink
	var track *soundtrack
	switch {
	case j.Sheet:
		to, err = j.newSheet(out, facts, size), out.mayReplace(name)
	case j.Target == options.ToSequence:
		to, err = newSequence(stills{out, name, j.Alpha}, size, int(shots.count))
	case j.Target == options.ToGIF:
		to, err = newGIF(out, name, size, j.FPS.Value)
	case j.Target == options.ToVideo:
		ctx, stopMusic := context.WithCancel(ctx)
		defer stopMusic()
		to, track, err = j.newFilm(ctx, out, size, s, shots)
	default:
		to = stills{out, name, j.Alpha}
	}
	if err != nil {
		return err
	}
	var done int64
	j.tell(done, shots.count)
	err = j.shoot(ctx, s, shots, track, func(f frame) error {
		err := to.take(f)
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
	ctx context.Context, out *batch, size image.Point, s show.Show, shots shots,
) (sink, *soundtrack, error) {
	album, problems := j.Show.Songs().Measure(ctx)
	if err := cmp.Or(ctx.Err(), cmp.Or(problems...)); err != nil {
		return nil, nil, err
	}
	facts := s.Facts(0)
	rate := j.frameRate(facts.Timeline)
	v, err := newVideo(ctx, out, j.Export,
		film{size, rate, shots.count, facts.Sound || len(album) > 0, transferOf(ctx, s)})
	if err != nil || !v.audible {
		return v, nil, err
	}
	return v, j.newSoundtrack(ctx, v, album, shots), nil
}

// transferOf returns the curve that a show's video is tagged with. Pictures have sRGB's, but some players would
// then show its clips otherwise than they show the clips themselves.
func transferOf(ctx context.Context, s show.Show) string {
	if footage, ok := s.(show.Footage); ok {
		for _, path := range footage.Videos() {
			if info, _ := clip.Probe(ctx, path); info.BT709Curve { // playing a bad one says what is wrong
				return "bt709"
			}
		}
	}
	return "iec61966-2-1"
}

// Bench draws every frame flat out, each over the last as a window does, and returns what they cost.
func Bench(ctx context.Context, s show.Show, j Job) (*timing.Stats, error) {
	shots, err := j.plan(s.Facts(0).Timeline)
	if err != nil {
		return nil, err
	}
	stats := new(timing.Stats)
	err = j.shoot(ctx, s, shots, nil, func(f frame) error {
		stats.Add(f.cost)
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
