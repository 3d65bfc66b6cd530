package show

import (
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/blend"
	"github.com/fxdemo/fxdemo/internal/effect"
	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/pace"
	"github.com/fxdemo/fxdemo/internal/patience"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/schema"
)

// NaturalSize returns a mode's default stage. It reads the header of every
// input, so that a wrong file is reported before anything slow is done.
func NaturalSize(ctx context.Context, o *options.Options) (image.Point, error) {
	size := image.Pt(800, 600)
	if kind := o.Kind(); kind != nil {
		if size = kind.Size; o.SquarePixels {
			size.Y = size.X * 10 / 16
		}
	}
	for i, path := range o.Inputs() {
		header, err := patience.Watch(ctx, path, func(func()) (picture.Header, error) { return picture.Probe(path) })
		if err != nil {
			return size, withCure(path, err)
		}
		if i == 0 && o.Mode == options.Fade {
			size = header.Size
		}
	}
	return size, nil
}

// Surfaces moves a fade's two stills into SDL's memory, and has sdlfade mix them
// by the same levels. It returns what frees them.
type Surfaces func(fade *scene.Fade, levels *image.Gray16, style scene.Style) (free func(), err error)

// A builder makes reels, and keeps what it has read from one to the next.
type builder struct {
	ctx      context.Context
	surfaces Surfaces
	cache    picture.Cache
}

// build returns the show that the options describe. A file that was good at the
// last build and is now broken keeps its good version, with a note.
func (b *builder) build(o *options.Options, view scene.View) (r *reel, err error) {
	r = &reel{facts: Facts{View: view, Steps: pace.Hertz(60), Step: "frame", State: State{Scene: string(o.Mode), Count: 1}}}
	b.cache.Kept = func(err error) { r.notes = append(r.notes, err.Error()+"; keeping the last good version") }
	switch kind := o.Kind(); {
	case kind != nil:
		r.facts.Steps, r.facts.Step, r.facts.Scalable = kind.Steps, kind.Step, !o.Given("size")
		r.Scene, err = b.effect(o, view)
	case o.Mode == options.Fade:
		err = b.fade(r, o, view)
	default:
		err = b.demo(r, o, view)
	}
	if err != nil {
		return nil, err
	}
	b.cache.Sweep()
	return r, nil
}

func (b *builder) effect(o *options.Options, view scene.View) (scene.Scene, error) {
	return o.Effect.Open(effect.Context{
		View: view, Pictures: o.Paths, SquarePixels: o.SquarePixels, Cache: &b.cache,
		Load: func(path string) (*picture.Picture, error) { return LoadPicture(b.ctx, path, FaceSize(view)) },
	})
}

// FaceSize returns the most pixels that an effect takes from a picture.
func FaceSize(view scene.View) image.Point {
	side := max(view.Stage.Y, 864)
	return image.Pt(side*4/3, side)
}

func (b *builder) stagehand(view scene.View) Stagehand {
	type key struct {
		name string
		size image.Point
	}
	return Stagehand{View: view, Schema: func(name string) (*image.Gray16, error) {
		return picture.Remember(&b.cache, key{name, view.Stage}, []string{name}, func() (*image.Gray16, error) {
			return LoadSchema(b.ctx, name, view.Stage)
		})
	}}
}

func (b *builder) still(path string, o *options.Options, view scene.View) (*scene.Still, error) {
	type key struct {
		path string
		fit  picture.Fit
		view scene.View
	}
	kept, err := picture.Remember(&b.cache, key{path, o.Fit, view}, []string{path}, func() (*image.RGBA, error) {
		p, err := LoadPicture(b.ctx, path, view.Stage)
		if err != nil {
			return nil, err
		}
		return view.Adopt(p.Fit(view.Stage, o.Fit)), nil
	})
	return &scene.Still{Picture: kept}, err
}

func (b *builder) fade(r *reel, o *options.Options, view scene.View) (err error) {
	fade := &scene.Fade{Over: o.Length, Look: o.View}
	if fade.From, err = b.still(o.Paths[0], o, view); err != nil {
		return err
	}
	if fade.To, err = b.still(o.Paths[1], o, view); err != nil {
		return err
	}
	hand, name := b.stagehand(view), o.Schemas[0]
	if fade.Transition, err = hand.Transition(name, o); err != nil {
		return err
	}
	r.play(scene.Sequence{fade}, o.Length)
	levels, _ := hand.Schema(name) // remembered
	levels = lawful(levels, name, o)
	if !o.Smooth {
		r.countPasses(fade, levels, o)
	}
	if b.surfaces != nil {
		r.free, err = b.surfaces(fade, levels, styleOf(o))
	}
	return err
}

// countPasses makes the classic law's passes the reel's own frames.
func (r *reel) countPasses(fade *scene.Fade, levels *image.Gray16, o *options.Options) {
	r.facts.Steps, r.facts.Step = pace.Rate{Steps: blend.Passes, Per: o.Length}, "pass"
	if o.Rate == 0 {
		return
	}
	r.facts.Steps, fade.Rate = pace.Hertz(o.Rate), o.Rate
	if played, needed := r.facts.Steps.Step(o.Length), passesNeeded(levels, o.Speed); played < needed {
		r.notes = append(r.notes, fmt.Sprintf("at -rate %d the fade is cut at pass %d of %d: it needs %d ms",
			o.Rate, played, needed, (needed*1000+int64(o.Rate)-1)/int64(o.Rate)))
	}
}

func (r *reel) play(fades scene.Sequence, length time.Duration) {
	r.Scene, r.fades, r.facts.Length = fades, fades, length
}

func passesNeeded(levels *image.Gray16, speed int) int64 {
	histogram := schema.Histogram(levels)
	darkest := slices.IndexFunc(histogram[:], func(pixels int) bool { return pixels > 0 })
	return int64(blend.NewClassic(speed).Gone(uint8(darkest)))
}
