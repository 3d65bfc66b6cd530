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
	"github.com/fxdemo/fxdemo/internal/media/pdf"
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
	pages  int
}

type need uint8

const (
	date need = 1 << iota
	shape
	length
	pages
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

// next returns the survey of the next scan, which may take so long if that is not 0.
func (s *survey) next(ctx context.Context, within time.Duration, problem func(error)) survey {
	next := survey{ctx: ctx, problem: problem, old: s.known, known: map[string]facts{}, trusting: s.unfinished}
	if within > 0 {
		next.deadline = time.Now().Add(within)
	}
	return next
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
		fresh, err := timeout.Watch(s.ctx, path, func(func()) (facts, error) {
			return f.refreshed(s.ctx, path, needs), nil
		})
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
		f.length = info.Length
		if errors.Is(err, picture.ErrPassing) {
			needs &^= length // the next scan asks again
		}
	}
	if needs&^f.read&pages != 0 {
		var err error
		f.pages, err = pdf.Pages(ctx, path)
		if errors.Is(err, picture.ErrPassing) {
			needs &^= pages
		}
	}
	f.read |= needs
	return f
}

// arrange completes one entry's items, and puts them in order and in pairs.
func (s *survey) arrange(items []timeline.Item, e *Entry, tall bool) []timeline.Item {
	o, narrow, kept := e.Options, map[string]bool{}, make([]timeline.Item, 0, len(items))
	for _, it := range items {
		if o.Order == options.ByDate {
			it.Taken = math.MaxInt64
			if f, known := s.factsOf(it.Path, date); known {
				it.Taken = f.taken
			}
		}
		// A clip joins when its length is known, and a PDF when its pages are.
		switch source := e.Source(it.Path); {
		case clip.IsVideo(source):
			if f, known := s.factsOf(source, length); known {
				it.Length = o.Trimmed(f.length)
				kept = append(kept, it)
			}
		case pdf.Is(source):
			f, known := s.factsOf(source, pages)
			for it.Page = 1; known && it.Page <= max(1, f.pages); it.Page++ { // a bad one has a page, to be reported
				kept = append(kept, it)
			}
		case o.Pairs && !o.Moves(source):
			if f, _ := s.factsOf(source, shape); f.size.X != f.size.Y && f.size.X > f.size.Y == tall {
				narrow[it.Path] = true
			}
			fallthrough
		default:
			kept = append(kept, it)
		}
	}
	if o.Order == options.ByDate {
		slices.SortFunc(kept, timeline.Item.Compare)
	}
	paired := kept[:0]
	for _, it := range kept {
		last := len(paired) - 1
		if last >= 0 && narrow[it.Path] && narrow[paired[last].Path] && paired[last].Partner == "" {
			paired[last].Partner = it.Path
		} else {
			paired = append(paired, it)
		}
	}
	return paired
}
