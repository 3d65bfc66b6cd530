package export

import (
	"cmp"
	"context"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/show"
)

// shots are the moments to draw.
type shots struct {
	count  int64
	at     func(i int64) time.Duration
	length time.Duration // of the whole, or 0 if it has no end
	ends   time.Duration // how long it takes to come out of black, and to go back
}

func (j Job) plan(s show.Timeline) (shots, error) {
	if j.Show.Chosen {
		t, err := s.Chosen(j.Show)
		return shots{1, func(int64) time.Duration { return t }, s.Length, j.Show.Ends.Value}, err
	}
	length := cmp.Or(j.Show.For, s.Length, 10*time.Second) // only -bench gets here with neither
	if j.Sheet {
		spacing := timing.Rate{Steps: sheetCells - 1, Per: length}
		return shots{sheetCells, spacing.Start, length, j.Show.Ends.Value}, nil
	}
	rate := j.frameRate(s)
	count := rate.Step(length-1) + 1
	if (length != s.Length || !s.Ends()) && !j.Show.Ends.Given {
		return shots{count, rate.Start, length, 0}, nil
	}
	// The end is always shown. A sequence adds it; where frames have a duration,
	// it takes the last one's place, so that the whole lasts as long as it should.
	if j.Target != options.ToGIF && j.Target != options.ToVideo {
		count++
	}
	return shots{count, func(i int64) time.Duration {
		if i == count-1 {
			return length
		}
		return rate.Start(i)
	}, length, j.Show.Ends.Value}, nil
}

// A showError is the show's failure, and not the sink's.
type showError struct{ error }

func (e showError) Unwrap() error { return e.error }

// A camera takes a show through the moments of an export.
type camera struct {
	ctx     context.Context
	show    show.Show
	facts   show.Facts
	began   time.Time     // the time of day at the export's start
	skipped time.Duration // the show's own time then
	drawn   time.Duration // the moment that the canvas holds
}

func newCamera(ctx context.Context, s show.Show, o options.Show) *camera {
	c := &camera{ctx: ctx, show: s, facts: s.Facts(0), began: time.Now(), drawn: timing.Never}
	if !o.Now.IsZero() {
		c.began = o.Now
		if o.Synced {
			c.skipped = o.Now.Sub(time.Unix(0, 0))
		}
	}
	return c
}

// tick moves the show to a moment of the export, and returns the show's own time.
func (c *camera) tick(moment time.Duration) (time.Duration, error) {
	t := c.facts.Local(c.skipped + moment)
	changed, err := c.show.Tick(show.Moment{T: t, Now: c.began.Add(moment)})
	if err := cmp.Or(c.ctx.Err(), err); err != nil {
		return 0, showError{err}
	}
	if changed {
		c.drawn = timing.Never
	}
	return t, nil
}

// heard returns the show's cues at a moment of the export, in the export's time.
func (c *camera) heard(moment time.Duration) ([]mix.Cue, error) {
	t, err := c.tick(moment)
	return c.show.Facts(t).Fade.Cues(moment - t), err
}

// shoot hands each frame to take, and mixes the sound between them if track is not nil.
func (j Job) shoot(ctx context.Context, s show.Show, shots shots, track *soundtrack,
	take func(frame *image.RGBA, t, cost time.Duration) error,
) error {
	c := newCamera(ctx, s, j.Show)
	rotate := j.Rotate
	canvas, turn := c.facts.View.Canvas(), picture.Clockwise(rotate)
	frame := &image.RGBA{Pix: canvas.Pix, Stride: canvas.Stride, Rect: canvas.Rect.Sub(canvas.Rect.Min)}
	if rotate != 0 {
		frame = image.NewRGBA(image.Rectangle{Max: turn.Turned(canvas.Rect.Size())})
	}
	var dimmed *image.RGBA
	for i := range shots.count {
		moment := shots.at(i)
		if track != nil {
			if err := track.mixUntil(moment, shots, c.heard); err != nil {
				return err
			}
		}
		t, err := c.tick(moment)
		if err != nil {
			return err
		}
		start := time.Now()
		if len(s.Draw(canvas, c.drawn, t)) > 0 && rotate != 0 {
			turn.Turn(frame, canvas)
		}
		c.drawn = t
		shown := frame
		if light := shots.light(moment); light < 1 {
			dimmed = dim(dimmed, frame, light)
			shown = dimmed
		}
		if err := take(shown, c.facts.Local(moment), time.Since(start)); err != nil {
			return err
		}
	}
	_, err := c.tick(shots.at(shots.count - 1)) // a decoder may have died in the last Draw
	if err == nil && track != nil {
		err = track.mixUntil(track.length, shots, c.heard)
	}
	return err
}

// light returns how bright a moment is, from 0 at either end of the whole to 1.
func (s shots) light(moment time.Duration) float64 {
	fromEnd := moment
	if s.length > 0 {
		fromEnd = max(0, min(fromEnd, s.length-fromEnd))
	}
	if fromEnd >= s.ends {
		return 1
	}
	u := float64(fromEnd) / float64(s.ends)
	return u * u * (3 - 2*u)
}

// dim returns a darker copy of a frame, in dst if there is one.
func dim(dst, frame *image.RGBA, light float64) *image.RGBA {
	if dst == nil {
		dst = image.NewRGBA(frame.Rect)
	}
	var table [256]uint8
	for level := range table {
		table[level] = uint8(float64(level)*light + 0.5)
	}
	for to, from := dst.Pix, frame.Pix; len(from) >= 4 && len(to) >= 4; to, from = to[4:], from[4:] {
		to[0], to[1], to[2], to[3] = table[from[0]], table[from[1]], table[from[2]], 255
	}
	return dst
}
