package show

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// stingerMiddle returns the start of the frame that shows at half time, which is the one that must be opaque.
func stingerMiddle(o *options.Options) time.Duration {
	rate := timing.Hertz(o.Export.FPS.Value)
	return rate.Start(rate.Step(o.Fade.Length / 2))
}

// TransitionPoint returns a whole millisecond at which a stinger is opaque.
func TransitionPoint(o *options.Options) int64 {
	return max(o.Fade.Length/2, stingerMiddle(o)+time.Millisecond-1).Milliseconds()
}

// stinger builds a cover that comes in over nothing, and goes again.
func (b *build) stinger() (err error) {
	o := b.options
	var cover *scene.Still
	if c, isColour := setting.ParseColour(o.Paths[0]); isColour {
		cover = scene.Plain(c, b.View)
	} else {
		cover, err = b.Still(o.Paths[0])
	}
	if err != nil {
		return err
	}
	// What comes after a stinger is not known, so the cover steers builtin:picture both ways.
	opening := func() (*image.RGBA, error) { return cover.Picture, nil }
	by, _, err := b.Transition(o.Slide.Transitions[0], opening)
	if err != nil {
		return err
	}
	b.scene = scene.NewStinger(cover.Picture, by, b.View, stingerMiddle(o), o.Fade.Length)
	b.facts.Length, b.facts.Steps = o.Fade.Length, timing.Hertz(o.Export.FPS.Value)
	return nil
}
