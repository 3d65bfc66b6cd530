package show

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// covered returns when a stinger's cover is whole: for its hold, and from the start of a frame, so that even with
// no hold there is one that is opaque.
func covered(o *options.Options) (from, until time.Duration) {
	rate, length := timing.Hertz(o.Export.FPS.Value), o.Fade.Length
	hold := o.Fade.Hold.Or(length / 5)
	return rate.Start(rate.Step((length - hold) / 2)), (length + hold) / 2
}

// TransitionPoint returns a whole millisecond in the middle of a stinger's hold.
func TransitionPoint(o *options.Options) int64 {
	from, _ := covered(o)
	return max(o.Fade.Length/2, from+time.Millisecond-1).Milliseconds()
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
	if err == nil && b.Slide.Logo != "" {
		cover, err = b.withLogo(cover)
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
	from, until := covered(o)
	b.scene = scene.NewStinger(cover.Picture, by, b.View, from, until, o.Fade.Length)
	b.facts.Length, b.facts.Steps = o.Fade.Length, timing.Hertz(o.Export.FPS.Value)
	return nil
}

// withLogo moves the logo from the stage's corner to the middle of a cover, with which it then comes and goes.
func (b *build) withLogo(cover *scene.Still) (*scene.Still, error) {
	stage := b.View.Stage
	room := image.Pt(max(1, stage.X*3/5), max(1, stage.Y*3/5))
	p, err := b.Picture(b.Slide.Logo, room)
	if err != nil {
		return nil, err
	}
	b.Slide = new(*b.Slide)
	b.Slide.Logo = ""
	logo := p.Scaled(picture.Shrunk(p.Size, room))
	logo.Rect = logo.Rect.Add(stage.Sub(logo.Rect.Size()).Div(2))
	return scene.Under(b.View.Adopt(logo), cover).(*scene.Still), nil
}
