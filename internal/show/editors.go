package show

import (
	"context"
	"fmt"
	"image"
	"log"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// This file makes what video editors take: stingers and wipe maps.

// stingerMiddle returns the start of the frame that shows at half time, which is
// the one that must be opaque.
func stingerMiddle(o *options.Options) time.Duration {
	rate := timing.Hertz(o.FPS)
	return rate.Start(rate.Step(o.Length / 2))
}

// TransitionPoint returns a whole millisecond at which a stinger is opaque.
func TransitionPoint(o *options.Options) int64 {
	return max(o.Length/2, stingerMiddle(o)+time.Millisecond-1).Milliseconds()
}

func (b *builder) stinger(r *reel, loader Loader) (err error) {
	o := loader.Options
	var cover *scene.Still
	if c, isColour := setting.ParseColour(o.Cover); isColour {
		cover = scene.Plain(c, loader.View)
	} else {
		cover, err = loader.Still(o.Cover)
	}
	if err != nil {
		return err
	}
	// What comes after a stinger is not known, so the cover steers builtin:picture both ways.
	by, _, err := loader.Transition(o.Resolve(o.Schemas[0]), func() (*image.RGBA, error) { return cover.Picture, nil })
	if err != nil {
		return err
	}
	r.Scene = scene.NewStinger(cover.Picture, by, loader.View, stingerMiddle(o), o.Length)
	r.facts.Length, r.facts.Steps = o.Length, timing.Hertz(o.FPS)
	return nil
}

// Maps hands write each wipe map that -map asks for, with a name that no other has.
// Of a set or a folder it leaves out, with a word, those that have none.
func Maps(ctx context.Context, o *options.Options, size image.Point, write func(string, *image.Gray16) error) error {
	loader := Loader{Context: ctx, View: pixels.Whole(size), Options: o}
	asked := o.Schemas[0]
	specs := loader.Expand(o.Schemas)
	several := specs[0].Name != asked.Name
	switch {
	case several && o.WritesOneMap():
		return options.Misusef("%s has several maps: give -o a folder", asked.Name)
	case !several && !o.WritesOneMap():
		return options.Misusef("-o %s: a map's name must end in .pgm or .png", o.Output)
	}
	var leftOut []string
	names := map[string]bool{}
	for i, spec := range specs {
		if asked.Source() == transition.Set { // of a member, only the schema is wanted
			if slices.ContainsFunc(specs[:i], func(earlier transition.Spec) bool { return earlier.Name == spec.Name }) {
				continue
			}
			spec = spec.Bare().Inherit(o.Resolve(asked))
		}
		levels, none, err := loader.wipeMap(spec)
		switch {
		case err != nil:
			return withCure(spec.Name, err)
		case none != nil && !several:
			return options.Misusef("%w: write a track matte of it with -fade FROM TO %s -view matte -o matte.mp4", none, spec)
		case none != nil:
			leftOut = append(leftOut, spec.Name)
			continue
		}
		if err := write(uniqueName(names, spec), levels); err != nil {
			return err
		}
	}
	if len(names) == 0 {
		return options.Misusef("nothing in %s has a wipe map: write a track matte with -fade and -view matte", asked)
	}
	if len(leftOut) > 0 {
		log.Printf("left out, having no map (-view matte writes any): %s", strings.Join(leftOut, ", "))
	}
	return ctx.Err()
}

// wipeMap returns a transition's map, or why it has none, or why it could not be read.
func (l Loader) wipeMap(spec transition.Spec) (_ *image.Gray16, none, err error) {
	if none := spec.CheckMap(); none != nil {
		return nil, none, nil
	}
	levels, err := l.Levels(spec, nil)
	if err != nil {
		return nil, nil, err
	}
	levels = schema.Map(levels)
	if levels == nil {
		none = fmt.Errorf("%s is flat, and so has no wipe map", spec.Name)
	}
	return levels, none, l.Context.Err()
}

// uniqueName numbers a name that is taken, in any letter case, and takes it.
func uniqueName(taken map[string]bool, spec transition.Spec) string {
	base := strings.TrimPrefix(spec.Name, schema.Prefix)
	if spec.Path() != "" {
		base = strings.TrimSuffix(filepath.Base(spec.Name), filepath.Ext(spec.Name))
	}
	name := base
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	taken[strings.ToLower(name)] = true
	return name
}
