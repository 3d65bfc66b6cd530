package deck

import (
	"context"
	"image"
	"strings"
	"sync"

	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show"
)

var defaultSchemas = strings.Fields("builtin:clouds builtin:ripples builtin:ink builtin:waves builtin:iris builtin:crossfade builtin:burn builtin:diagonal")

// shelfBytes holds four at 1080p: the default rotation starts with the slowest.
const shelfBytes = 16 << 20

// A shelf keeps the built-ins that fit, as they are slow to compute.
type shelf struct {
	sync.Mutex
	size image.Point
	kept map[string]*image.Gray16
}

func (s *shelf) load(ctx context.Context, name string, size image.Point) (levels *image.Gray16, err error) {
	if _, builtin := options.Builtin(name); !builtin {
		return show.LoadSchema(ctx, name, size)
	}
	s.Lock()
	defer s.Unlock()
	if s.size != size {
		s.size, s.kept = size, map[string]*image.Gray16{}
	}
	if levels = s.kept[name]; levels != nil || ctx.Err() != nil {
		return levels, ctx.Err()
	}
	if levels, err = show.LoadSchema(ctx, name, size); err == nil && (len(s.kept)+1)*len(levels.Pix) <= shelfBytes {
		s.kept[name] = levels
	}
	return levels, err
}

// transition returns the one whose turn it is, or a crossfade if that one is bad.
func (m maker) transition() (t scene.Transition) {
	var names []string
	for _, name := range m.Entry.Options.Schemas {
		var found []string
		if options.IsFile(name) {
			found = catalog.Find(m.ctx, name, func(error) {})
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
	if options.IsFile(name) {
		m.note(name)
	}
	hand := show.Stagehand{View: m.View, Schema: func(name string) (*image.Gray16, error) { return m.shelf.load(m.ctx, name, m.View.Stage) }}
	if !m.attempt(name, "using a crossfade", func() (err error) {
		t, err = hand.Transition(name, m.Entry.Options)
		return err
	}) {
		return show.Crossfade(m.View)
	}
	return t
}
