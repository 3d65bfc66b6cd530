package deck

import (
	"image"
	"strings"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/show"
)

var defaultSchemas = func() (specs []transition.Spec) {
	for name := range strings.FieldsSeq("clouds ripples ink waves iris crossfade burn diagonal") {
		specs = append(specs, transition.MustParse(schema.Prefix+name))
	}
	return specs
}()

// transition returns the slot's own, or a crossfade if that one is bad.
func (b builder) transition() (t transition.Transition) {
	specs := b.Options.Schemas
	if len(specs) == 0 {
		specs = defaultSchemas
	}
	specs = b.Expand(specs)
	count := int64(len(specs))
	spec := specs[(b.Number%count+count)%count]
	if spec.Source() == transition.Video {
		b.note(spec.Name)
		b.Own = func(matte *clip.Clip) { b.matte = matte }
	}
	if !b.attempt(spec.Name, "using a crossfade", func() (err error) {
		t, _, err = b.Loader.Transition(spec, b.opening)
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
		return view.Order(show.Opening(b.Scene, view.Stage)), nil
	}
	b.Slide, b.View = &Slide{Request: b.Request, Stamps: b.Stamps, fonts: b.fonts}, pixels.Whole(view.Stage)
	defer b.Close()
	whole, err := b.scene()
	if err != nil {
		return nil, err
	}
	return show.Opening(whole, view.Stage), nil
}
