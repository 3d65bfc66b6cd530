package kiosk

import (
	"image"
	"strings"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/show"
)

var defaultSchemas = strings.Fields("builtin:clouds builtin:ripples builtin:ink builtin:waves builtin:iris builtin:crossfade builtin:burn builtin:diagonal")

// shelfBytes holds four at 1080p: the default rotation starts with the slowest.
const shelfBytes = 16 << 20

// A schemaShelf keeps the built-ins that fit, as they are slow to compute.
type schemaShelf map[string]*image.Gray16

func (s schemaShelf) load(name string, size image.Point) (*image.Gray16, error) {
	if kept := s[name]; kept != nil {
		return kept, nil
	}
	levels, err := show.LoadSchema(name, size)
	if _, builtin := options.Builtin(name); builtin && err == nil && (len(s)+1)*len(levels.Pix) <= shelfBytes {
		s[name] = levels
	}
	return levels, err
}

// wipe returns the schema whose turn it is, or a crossfade if that one is bad.
func (l *library) wipe(o *options.Options) (wipe *show.Wipe) {
	var names []string
	for _, name := range o.Schemas {
		var found []string
		if _, builtin := options.Builtin(name); !builtin {
			found = Find(name, func(error) {})
		}
		if len(found) == 0 {
			found = []string{name} // a built-in, or a fault for attempt to log
		}
		names = append(names, found...)
	}
	if len(names) == 0 {
		names = defaultSchemas
	}
	name := names[l.played%len(names)]
	if !l.attempt(name, "using a crossfade", func() error {
		levels, err := l.schemas.load(name, l.size)
		if err == nil {
			wipe, err = show.NewWipe(levels, false, o)
		}
		return err
	}) {
		return crossfade(l.size, l.list.Top)
	}
	return wipe
}

func crossfade(size image.Point, o *options.Options) *show.Wipe {
	wipe, _ := show.NewWipe(image.NewGray16(image.Rectangle{Max: size}), false, o) // valid settings cannot fail
	return wipe
}
