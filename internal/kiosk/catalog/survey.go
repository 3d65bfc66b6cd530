package catalog

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/metadata"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// facts are what the timeline needs from within a file. Each is read only if an
// option calls for it, and once for each version of the file.
type facts struct {
	stamp  picture.Stamp
	read   need
	taken  int64
	size   image.Point
	length time.Duration
}

type need uint8

const (
	date need = 1 << iota
	shape
	length
)

// A survey is one scan's reading of facts. When its time is up it makes do with
// what is known, and the next scan goes on.
type survey struct {
	ctx        context.Context
	problem    func(error)
	old, known map[string]facts
	deadline   time.Time // zero if there is no hurry
	trusting   bool      // it goes on from the last survey, and checks no stamp again
	unfinished bool
}

func (s *survey) factsOf(path string, needs need) (f facts, known bool) {
	f, known = s.known[path]
	if !known {
		f = s.old[path]
	}
	complete := f.read&needs == needs
	switch late := !s.deadline.IsZero() && time.Now().After(s.deadline); {
	case complete && (known || s.trusting || late):
	case late:
		s.unfinished = true
		return f, false
	default:
		fresh, err := timeout.Watch(s.ctx, path, func(func()) (facts, error) { return f.refreshed(s.ctx, path, needs), nil })
		if err != nil {
			s.problem(err)
			return f, complete
		}
		f = fresh
	}
	s.known[path] = f
	return f, true
}

// refreshed leaves it to the deck to report a file that cannot be read.
func (f facts) refreshed(ctx context.Context, path string, needs need) facts {
	if stamp := picture.StampOf(path); stamp != f.stamp {
		f = facts{stamp: stamp}
	}
	if needs&^f.read&date != 0 {
		f.taken = metadata.Taken(path).Unix()
	}
	if needs&^f.read&shape != 0 {
		header, _ := picture.Probe(path)
		f.size = header.Size
	}
	if needs&^f.read&length != 0 {
		info, err := clip.Probe(ctx, path)
		if f.length = info.Length; errors.Is(err, picture.ErrPassing) {
			needs &^= length // the next scan asks again
		}
	}
	f.read |= needs
	return f
}

// arrange completes one entry's items, and puts them in order and in pairs.
func (s *survey) arrange(items []timeline.Item, o *options.Options, tall bool) []timeline.Item {
	narrow, kept := map[string]bool{}, items[:0]
	for _, it := range items {
		var needs need
		if o.Order == options.ByDate {
			needs = date
		}
		if clip.IsVideo(it.Path) {
			needs |= length
		} else if o.Pairs && !o.Moves(it.Path) {
			needs |= shape
		}
		if needs != 0 {
			f, known := s.factsOf(it.Path, needs)
			if !known && needs&length != 0 {
				continue // it joins when its length is known
			}
			if it.Length = f.length; needs&date != 0 {
				if it.Taken = f.taken; !known {
					it.Taken = math.MaxInt64
				}
			}
			if needs&shape != 0 && f.size.X != f.size.Y && f.size.X > f.size.Y == tall {
				narrow[it.Path] = true
			}
		}
		kept = append(kept, it)
	}
	if o.Order == options.ByDate {
		slices.SortFunc(kept, timeline.Item.Compare)
	}
	paired := kept[:0]
	for _, it := range kept {
		if last := len(paired) - 1; last >= 0 && narrow[it.Path] && narrow[paired[last].Path] && paired[last].Partner == "" {
			paired[last].Partner = it.Path
		} else {
			paired = append(paired, it)
		}
	}
	return paired
}
