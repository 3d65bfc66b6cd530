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
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A camera takes a show through the moments of an export.
type camera struct {
	ctx     context.Context
	show    show.Show
	footage scene.Footage // nil if every frame must be drawn
	facts   show.Facts
	began   time.Time     // the time of day at the export's start
	skipped time.Duration // the show's own time then

	canvas         *image.RGBA
	drawn          time.Duration // the moment that it holds
	rotate         int
	turned, dimmed *image.RGBA // unless it is rotated, the first has the canvas's own pixels
	wasDim         bool        // the last frame
	changed        []image.Rectangle
	from, until    time.Duration // when the last frame shows, if it was a decoded one
}

func (j Job) newCamera(ctx context.Context, s show.Show) *camera {
	c := &camera{ctx: ctx, show: s, facts: s.Facts(0), began: time.Now(), drawn: timing.Never, rotate: j.Rotate}
	c.canvas = c.facts.View.Canvas()
	whole := image.Rectangle{Max: picture.Clockwise(j.Rotate).Turned(c.canvas.Rect.Size())}
	c.turned = &image.RGBA{Pix: c.canvas.Pix, Stride: c.canvas.Stride, Rect: whole}
	if j.Rotate != 0 {
		c.turned = image.NewRGBA(whole)
	} else if j.Target == options.ToVideo {
		c.footage, _ = s.(scene.Footage)
	}
	if o := j.Show; !o.Now.IsZero() {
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
		c.drawn, c.until = timing.Never, c.from
	}
	return t, nil
}

// heard returns the show's cues at a moment of the export, in the export's time.
func (c *camera) heard(moment time.Duration) ([]mix.Cue, error) {
	t, err := c.tick(moment)
	return c.show.Facts(t).Fade.Cues(moment - t), err
}

// frame returns the picture of the show's moment t, with a light from 0 to 1.
func (c *camera) frame(t time.Duration, light float64) frame {
	c.changed = append(c.changed[:0], c.turned.Rect)
	if c.footage != nil && light == 1 {
		if decoded := c.footage.Decoded(t); decoded != nil {
			if c.from <= t && t < c.until {
				return frame{decoded: decoded}
			}
			c.drawn, c.from, c.until = timing.Never, t, c.show.Until(t)
			return frame{decoded: decoded, changed: c.changed}
		}
	}
	painted := c.show.Draw(c.canvas, c.drawn, t)
	afresh := c.drawn == timing.Never || c.wasDim || light < 1
	c.drawn, c.until, c.wasDim = t, c.from, light < 1
	switch {
	case c.rotate != 0 && len(painted) > 0:
		picture.Clockwise(c.rotate).Turn(c.turned, c.canvas)
	case !afresh:
		c.changed = c.changed[:0]
		for _, area := range painted {
			c.changed = append(c.changed, area.Sub(c.canvas.Rect.Min))
		}
	}
	if light < 1 {
		c.dim(light)
		return frame{pixels: c.dimmed, changed: c.changed}
	}
	return frame{pixels: c.turned, changed: c.changed}
}

// dim makes a darker copy of the frame.
func (c *camera) dim(light float64) {
	if c.dimmed == nil {
		c.dimmed = image.NewRGBA(c.turned.Rect)
	}
	var table [256]uint8
	for level := range table {
		table[level] = uint8(float64(level)*light + 0.5)
	}
	for to, from := c.dimmed.Pix, c.turned.Pix; len(from) >= 4 && len(to) >= 4; to, from = to[4:], from[4:] {
		to[0], to[1], to[2], to[3] = table[from[0]], table[from[1]], table[from[2]], 255
	}
}
