package show

import (
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
)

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
	r = &reel{
		facts: Facts{View: view, Steps: timing.Hertz(60), Step: "frame", State: State{Scene: string(o.Mode), Count: 1}},
	}
	var ctx context.Context
	ctx, r.cancel = context.WithCancel(b.ctx)
	made, loader := r, b.loader(o, view)
	loader.Context, loader.Own = ctx, func(c *clip.Clip) {
		made.clips = append(made.clips, c)
		context.AfterFunc(ctx, c.Close)
	}
	defer func() {
		if err != nil {
			made.cancel()
		}
	}()
	b.cache.Kept = func(err error) { r.notes = append(r.notes, err.Error()+"; keeping the last good version") }
	switch kind := o.Kind(); {
	case kind != nil:
		r.facts.Steps, r.facts.Step, r.facts.Scalable = kind.Steps, kind.Step, !o.Given("size")
		r.Scene, err = b.effect(r, loader)
	case o.Mode == options.Fade:
		err = b.fade(r, loader)
	case o.Mode == options.Stinger:
		err = b.stinger(r, loader)
	default:
		err = b.demo(r, o, view)
	}
	if err != nil {
		return nil, err
	}
	logo, err := loader.Logo()
	if logo != nil {
		r.Scene = &scene.Layered{Scene: r.Scene, Layers: []scene.Layer{{Picture: logo}}}
	}
	b.cache.Sweep()
	return r, err
}

func (b *builder) loader(o *options.Options, view pixels.View) Loader {
	cache := func(key CacheKey, create func() (image.Image, error)) (image.Image, error) {
		return picture.Remember(&b.cache, key, []string{key.Name}, create)
	}
	return Loader{Context: b.ctx, View: view, Options: o, Cache: cache}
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

func (r *reel) play(fades scene.Sequence, length time.Duration) {
	r.Scene, r.fades, r.facts.Length = fades, fades, length
}
