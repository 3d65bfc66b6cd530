package show

import (
	"context"
	"fmt"
	"image"
	"os"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/blend"
	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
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
		header, err := timeout.Watch(ctx, path, func(func()) (picture.Header, error) {
			switch {
			case o.Effect != nil && i < len(o.Paths) && isFolder(path), i >= len(o.Paths) && o.IsModel(path):
				return picture.Header{}, nil
			case model.IsName(path):
				return picture.Header{}, fmt.Errorf("%s is a model, not a picture: write -quad3d shape=%[1]s", path)
			}
			return picture.Probe(path)
		})
		if err != nil {
			return size, withCure(path, err)
		}
		if i == 0 && o.Mode == options.Fade {
			size = header.Size
		}
	}
	return size, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(folder.FixedPart(path))
	return err == nil && info.IsDir()
}

// Surfaces moves a fade's two stills into SDL's memory, and has sdlfade mix them
// by the same levels. It returns what frees them.
type Surfaces func(fade *scene.Fade, levels *image.Gray16, spec transition.Spec) (free func(), err error)

// A builder makes reels, and keeps what it has read from one to the next.
type builder struct {
	ctx context.Context
	Window
	cache picture.Cache
}

// build returns the show that the options describe. A file that was good at the
// last build and is now broken keeps its good version, with a note.
func (b *builder) build(o *options.Options, view pixels.View) (r *reel, err error) {
	r = &reel{facts: Facts{View: view, Steps: timing.Hertz(60), Step: "frame", State: State{Scene: string(o.Mode), Count: 1}}}
	b.cache.Kept = func(err error) { r.notes = append(r.notes, err.Error()+"; keeping the last good version") }
	switch kind := o.Kind(); {
	case kind != nil:
		r.facts.Steps, r.facts.Step, r.facts.Scalable = kind.Steps, kind.Step, !o.Given("size")
		r.Scene, err = b.effect(r, b.loader(o, view))
	case o.Mode == options.Fade:
		err = b.fade(r, b.loader(o, view))
	default:
		err = b.demo(r, o, view)
	}
	if err != nil {
		return nil, err
	}
	logo, err := b.loader(o, view).Logo()
	if logo != nil {
		r.Scene = &scene.Layered{Scene: r.Scene, Layers: []scene.Layer{{Picture: logo}}}
	}
	b.cache.Sweep()
	return r, err
}

func (b *builder) loader(o *options.Options, view pixels.View) Loader {
	return Loader{b.ctx, view, o, func(key CacheKey, create func() (image.Image, error)) (image.Image, error) {
		return picture.Remember(&b.cache, key, []string{key.Name}, create)
	}}
}

// effect refuses a bad picture that was named, and skips one that was found in a folder.
func (b *builder) effect(r *reel, loader Loader) (scene.Scene, error) {
	var pictures []string
	found := map[string]bool{}
	for _, named := range loader.Options.Paths {
		paths := folder.Paths(b.ctx, named, loader.Options.Rules(nil))
		b.Hidden.Match(b.ctx, paths, true)
		paths = slices.DeleteFunc(paths, func(path string) bool { return path != named && b.Hidden.Set().Has(path) })
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s: there are no pictures in it", named)
		}
		for _, path := range paths {
			pictures, found[path] = append(pictures, path), path != named
		}
	}
	c := effect.Context{Pictures: pictures, Cache: &b.cache}
	c.Warn = func(_ string, err error) { r.notes = append(r.notes, err.Error()+"; using plain colours") }
	c.Load = func(path string) (*picture.Picture, error) {
		p, err := loader.Face(path)
		if err != nil && found[path] {
			r.notes = append(r.notes, err.Error()+"; skipped")
			return nil, b.ctx.Err()
		}
		return p, err
	}
	return loader.Effect(c)
}

func (l Loader) still(path string) (*scene.Still, error) {
	background, err := l.Background()
	if err != nil {
		return new(scene.Still), err
	}
	role := fmt.Sprint("still", l.Options.Fit, l.Options.Background, picture.StampOf(l.Options.Background))
	kept, err := cached(l, role, path, func() (*image.RGBA, error) {
		p, err := l.Load(path, l.View.Stage)
		if err != nil {
			return nil, err
		}
		return l.View.Adopt(p.FitOver(l.View.Stage, l.Options.Fit, background)), nil
	})
	return &scene.Still{Picture: kept}, err
}

func (b *builder) fade(r *reel, loader Loader) (err error) {
	o := loader.Options
	fade := &scene.Fade{Over: o.Length, Look: o.View}
	if fade.From, err = loader.still(o.Paths[0]); err != nil {
		return err
	}
	if fade.To, err = loader.still(o.Paths[1]); err != nil {
		return err
	}
	var levels *image.Gray16
	spec := o.Resolve(o.Schemas[0])
	opening := func() (*image.RGBA, error) {
		to, err := b.loader(o, pixels.Whole(loader.View.Stage)).still(o.Paths[1])
		return to.Picture, err
	}
	fade.Transition, levels, err = loader.Transition(spec, opening)
	if err != nil {
		return err
	}
	b.noteShape(r, spec, loader.View.Stage)
	r.play(scene.Sequence{fade}, o.Length)
	if spec.Classic() {
		r.countPasses(fade, levels, spec.Speed, o)
	}
	if o.Given("against") {
		return b.against(r, fade, loader, opening)
	}
	if b.Surfaces != nil {
		r.free, err = b.Surfaces(fade, levels, spec)
	}
	return err
}

// countPasses makes the classic law's passes the reel's own frames.
func (r *reel) countPasses(fade *scene.Fade, levels *image.Gray16, speed int, o *options.Options) {
	r.facts.Steps, r.facts.Step = timing.Rate{Steps: blend.Passes, Per: o.Length}, "pass"
	if o.Rate == 0 {
		return
	}
	r.facts.Steps, fade.Rate = timing.Hertz(o.Rate), o.Rate
	if played, needed := r.facts.Steps.Step(o.Length), passesNeeded(levels, speed); played < needed {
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
