package export

import (
	"cmp"
	"context"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/show"
)

// shots are the moments to draw.
type shots struct {
	count  int64
	at     func(i int64) time.Duration
	length time.Duration // of the whole, or 0 if it has no end
}

func plan(s show.Facts) (shots, error) {
	o := s.Options
	if o.Target() == options.Picture && !o.Sheet {
		t, err := s.Chosen()
		return shots{1, func(int64) time.Duration { return t }, s.Length}, err
	}
	length := cmp.Or(o.For, s.Length, 10*time.Second) // only -bench gets here with neither
	if o.Sheet {
		spacing := timing.Rate{Steps: sheetCells - 1, Per: length}
		return shots{sheetCells, spacing.Start, length}, nil
	}
	rate := timing.Hertz(o.FPS)
	count := rate.Step(length-1) + 1
	if (length != s.Length || !s.Ends()) && o.Ends == 0 {
		return shots{count, rate.Start, length}, nil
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
	}, length}, nil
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
	var dimmed *image.RGBA
	began, skipped, was := time.Now(), time.Duration(0), timing.Never
	if o := facts.Options; o.Given("now") {
		if began = o.Now; o.Synced() {
			skipped = began.Sub(time.Unix(0, 0))
		}
	}
	for i := range shots.count {
		t := facts.Local(skipped + shots.at(i))
		changed, err := s.Tick(show.Moment{T: t, Now: began.Add(shots.at(i))})
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return showError{err}
		}
		if changed {
			was = timing.Never
		}
		start := time.Now()
		if len(s.Draw(canvas, was, t)) > 0 && facts.Options.Rotate != 0 {
			turn.Turn(frame, canvas)
		}
		shown := frame
		if light := shots.light(i, facts.Options.Ends); light < 1 {
			dimmed = dim(dimmed, frame, light)
			shown = dimmed
		}
		if err := take(shown, facts.Local(shots.at(i)), time.Since(start)); err != nil {
			return err
		}
		was = t
	}
	return ctx.Err()
}

// light returns how bright a shot is, from 0 at either end of the whole to 1.
func (s shots) light(i int64, ends time.Duration) float64 {
	fromEnd := s.at(i)
	if s.length > 0 {
		fromEnd = max(0, min(fromEnd, s.length-fromEnd))
	}
	if fromEnd >= ends {
		return 1
	}
	u := float64(fromEnd) / float64(ends)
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
