package deck

import (
	"image"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show"
)

var defaultSchemas = strings.Fields("builtin:clouds builtin:ripples builtin:ink builtin:waves builtin:iris builtin:crossfade builtin:burn builtin:diagonal")

// transition returns the one whose turn it is, or a crossfade if that one is bad.
func (m maker) transition() (t scene.Transition) {
	var names []string
	for _, name := range m.Entry.Options.Schemas {
		var found []string
		if options.IsFile(name) {
			found = folder.Paths(m.Context, name, folder.Rules{})
		}
		if len(found) == 0 {
			found = []string{name} // a built-in, or a problem for attempt to report
		}
		names = append(names, found...)
	}
	if len(names) == 0 {
		names = defaultSchemas
	}
	count := int64(len(names))
	name := names[(m.Number%count+count)%count]
	if !m.attempt(name, "using a crossfade", func() (err error) {
		t, _, err = m.Stagehand.Transition(name, m.opening)
		return err
	}) {
		return show.Crossfade(m.View)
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
