package deck

import (
	"image"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/show"
)

var defaultSchemas = func() (specs []transition.Spec) {
	for name := range strings.FieldsSeq("clouds ripples ink waves iris crossfade burn diagonal") {
		specs = append(specs, transition.MustParse(schema.Prefix+name))
	}
	return specs
}()

// transition returns the slot's own, or a crossfade if that one is bad.
func (m maker) transition() (t transition.Transition) {
	specs := m.Options.Schemas
	if len(specs) == 0 {
		specs = defaultSchemas
	}
	specs = m.Expand(specs)
	count := int64(len(specs))
	spec := specs[(m.Number%count+count)%count]
	if !m.attempt(spec.Name, "using a crossfade", func() (err error) {
		t, _, err = m.Loader.Transition(spec, m.opening)
		return err
	}) {
		return transition.Crossfade(m.View)
	}
	return t
}

// opening returns the whole stage as the slide first shows it. A wall's tile has
// only its own part, and must make the scene again.
func (m maker) opening() (*image.RGBA, error) {
	view := m.View
	if view.Tile.Size() == view.Stage {
		return view.Order(show.Opening(m.Scene, view.Stage)), nil
	}
	m.Slide, m.View = &Slide{Request: m.Request, Stamps: m.Stamps, fonts: m.fonts}, pixels.Whole(view.Stage)
	defer m.Close()
	whole, err := m.scene()
	if err != nil {
		return nil, err
	}
	return show.Opening(whole, view.Stage), nil
}
