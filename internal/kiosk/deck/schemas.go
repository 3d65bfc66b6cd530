package deck

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

var defaultSchemas = func() (specs []transition.Spec) {
	for name := range strings.FieldsSeq("clouds ripples ink waves iris crossfade burn diagonal") {
		specs = append(specs, transition.MustParse(schema.Prefix+name))
	}
	return specs
}()

// transition returns the slot's own, or a crossfade if that one is bad.
func (b builder) transition() (t transition.Transition) {
	specs := b.Slide.Transitions
	if len(specs) == 0 {
		specs = defaultSchemas
	}
	specs = b.Expand(specs)
	count := int64(len(specs))
	spec := specs[(b.Number%count+count)%count]
	if b.Cut && spec.Paths() == nil { // a file is still to be found good
		return transition.Crossfade(b.View)
	}
	named := slices.ContainsFunc(b.Slide.Transitions, func(s transition.Spec) bool { return s.Name == spec.Origin() })
	if !b.Attempt(load.Problem{Name: spec.Origin(), Consequence: load.Crossfading, Spare: !named}, func() (err error) {
		t, _, err = b.Transition(spec, b.opening)
		return err
	}) {
		return transition.Crossfade(b.View)
	}
	return t
}

// opening returns the whole stage as the slide first shows it. A wall's tile has
// only its own part, and must make the scene again.
func (b builder) opening() (*image.RGBA, error) {
	view := b.View
	if view.Tile.Size() == view.Stage {
		return view.Order(load.Opening(b.made.Scene, view.Stage)), nil
	}
	ctx, stop := context.WithCancel(b.Context)
	defer stop()
	b.Context, b.View, b.Loader.View = ctx, pixels.Whole(view.Stage), pixels.Whole(view.Stage)
	whole, _, err := b.scene()
	if err != nil {
		return nil, err
	}
	return load.Opening(whole, view.Stage), nil
}
