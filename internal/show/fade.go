package show

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// This file builds -fade, between pictures or clips.

// A side is FROM or TO.
type side struct {
	scene  scene.Scene
	length time.Duration // a still's is the fade's
	rate   timing.Rate   // zero for a still
}

func (b *builder) fade(r *reel, loader Loader) error {
	o := loader.Options
	from, err := r.side(loader, o.Paths[0])
	if err != nil {
		return err
	}
	to, err := r.side(loader, o.Paths[1])
	if err != nil {
		return err
	}
	start := from.length - o.Length
	fade := &scene.Fade{
		From: from.scene, To: to.scene, Start: start, FromAge: start, Over: o.Length,
		Look: o.View, Wings: new(scene.Wings),
	}
	opening := func() (*image.RGBA, error) {
		whole := loader
		whole.View = pixels.Whole(loader.View.Stage)
		return whole.firstFrame(o.Paths[1])
	}
	spec := o.Resolve(o.Schemas[0])
	var levels *image.Gray16
	fade.Transition, levels, err = loader.Transition(spec, opening)
	if err != nil {
		return err
	}
	b.noteShape(r, spec, loader.View.Stage)
	r.play(scene.Sequence{fade}, start+to.length)
	if spec.Classic() {
		r.countPasses(fade, levels, spec.Speed, o)
	}
	r.facts.Filmed = cmp.Or(from.rate, to.rate)
	filmed := r.facts.Filmed != timing.Rate{}
	if filmed {
		r.facts.Steps, r.facts.Step = r.facts.Filmed, "frame"
	}
	if o.Given("against") {
		return b.against(r, fade, loader, opening)
	}
	if b.Surfaces != nil && !filmed {
		r.free, err = b.Surfaces(fade, levels, spec)
	}
	return err
}

func (r *reel) side(loader Loader, path string) (side, error) {
	o := loader.Options
	if !clip.IsVideo(path) {
		still, err := loader.Still(path)
		return side{scene: still, length: o.Length}, err
	}
	playing, info, err := loader.fittedClip(path)
	if err != nil {
		return side{}, err
	}
	rate, length := info.Rate()
	if o.Length > length+time.Millisecond { // as a container rounds it
		return side{}, options.Misusef("the fade lasts %v, and %s only %v: give a shorter MS",
			o.Length, path, length.Round(time.Millisecond))
	}
	s := side{playing, max(length, o.Length), rate}
	if target := o.Target(); target != options.Window && target != options.Video {
		return s, nil
	}
	track, err := sound.OpenClip(loader.Context, path, info, clip.Options{Wait: loader.waits()})
	if track != nil {
		context.AfterFunc(loader.Context, track.Close)
		s.scene, r.facts.Sound = &scene.Audible{Scene: playing, Sound: track}, true
	}
	return s, err
}

func (l Loader) fittedClip(path string) (*clip.Clip, clip.Info, error) {
	background, err := l.Background()
	if err != nil {
		return nil, clip.Info{}, err
	}
	return l.clip(path, l.View, clip.Options{Fit: l.Options.Fit, Background: background})
}

// firstFrame returns a picture or the start of a clip, for a view of the whole stage.
func (l Loader) firstFrame(path string) (*image.RGBA, error) {
	if !clip.IsVideo(path) {
		still, err := l.Still(path)
		return still.Picture, err
	}
	playing, _, err := l.fittedClip(path)
	if err != nil {
		return nil, err
	}
	defer playing.Close()
	return Opening(playing, l.View.Stage), nil
}

// countPasses makes the classic law's passes the reel's own frames.
func (r *reel) countPasses(fade *scene.Fade, levels *image.Gray16, speed int, o *options.Options) {
	r.facts.Steps, r.facts.Step = timing.Rate{Steps: wipe.Passes, Per: o.Length}, "pass"
	if o.Rate == 0 {
		return
	}
	r.facts.Steps, fade.Rate = timing.Hertz(o.Rate), o.Rate
	if played, needed := r.facts.Steps.Step(o.Length), passesNeeded(levels, speed); played < needed {
		r.notes = append(r.notes, fmt.Sprintf("at -rate %d the fade is cut at pass %d of %d: it needs %d ms",
			o.Rate, played, needed, (needed*1000+int64(o.Rate)-1)/int64(o.Rate)))
	}
}

func passesNeeded(levels *image.Gray16, speed int) int64 {
	histogram := schema.Histogram(levels)
	darkest := slices.IndexFunc(histogram[:], func(pixels int) bool { return pixels > 0 })
	return int64(wipe.NewClassic(speed).Gone(uint8(darkest)))
}
