package web

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/remote/index"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A library is the show's contents as of one edition, so that a page of
// thumbnails does not have the session list them sixty times. It never changes.
type library struct {
	show.Contents
	edition int
	files   []*index.File
	skipped map[string]string // the reasons of Contents.Skipped
	layout  func() layout
}

func (s *Server) library() *library {
	s.listing.Lock()
	defer s.listing.Unlock()
	edition, old := s.screen.Now().Edition, s.listed
	if old != nil && old.edition == edition {
		return old
	}
	l := &library{Contents: s.screen.Contents(), edition: edition, skipped: map[string]string{}}
	l.layout = sync.OnceValue(func() layout { return layoutOf(l.Scenes) })
	if old != nil && slices.Equal(old.Files, l.Files) && maps.Equal(old.Replaced, l.Replaced) {
		l.files = old.files
	} else {
		l.files = s.index.Follow(l.Files, l.Replaced)
	}
	for _, skip := range l.Skipped {
		l.skipped[skip.Name] = skip.Reason
	}
	for _, f := range l.files { // the show forgets them when it is told to look again
		if reason := l.skipped[f.Path]; reason != "" && f.Facts().Depth != index.Decoded {
			f.Doubt(reason)
		}
	}
	s.listed = l
	return l
}

// problem says why a file cannot be played, if that is known.
func (l *library) problem(f *index.File) string { return cmp.Or(l.skipped[f.Path], f.Facts().Problem) }

// hides reports whether a file is hidden, or the one that plays in its place is.
func (l *library) hides(f *index.File) bool { return l.Hidden.Has(f.Path) || l.Hidden.Has(f.Source) }

// named returns the file that a request names, which can only be one of the show's.
func (s *Server) named(r *http.Request) (*index.File, error) {
	var id remote.ID
	files, err := s.library().files, id.UnmarshalText([]byte(r.PathValue("id")))
	if i := slices.IndexFunc(files, func(f *index.File) bool { return f.ID == id }); err == nil && i >= 0 {
		return files[i], nil
	}
	return nil, refuse(http.StatusNotFound, "that file is not in the show")
}

const longestHistory = 2 * pageLength

// A history is the scenes that were shown lately. Any goroutine may use it.
type history struct {
	lock  sync.Mutex
	shown []showing // the latest last
}

type showing struct {
	paths [2]string // the second is empty unless it was a pair, and both if it was no file
	since time.Time
}

func (h *history) add(state show.State) {
	h.lock.Lock()
	defer h.lock.Unlock()
	paths := [2]string{state.Path, state.Partner}
	if len(h.shown) == 0 || h.shown[len(h.shown)-1].paths != paths {
		h.shown = append(h.shown[max(0, len(h.shown)-longestHistory+1):], showing{paths, time.Now()})
	}
}

// times returns when each file last came on.
func (h *history) times() map[string]time.Time {
	h.lock.Lock()
	defer h.lock.Unlock()
	times := map[string]time.Time{}
	for _, s := range h.shown {
		times[s.paths[0]], times[s.paths[1]] = s.since, s.since
	}
	return times
}

// before returns the files of the scene that came before a state's.
func (h *history) before(state show.State) (paths [2]string) {
	h.lock.Lock()
	defer h.lock.Unlock()
	for _, s := range h.shown {
		if s.paths != [2]string{state.Path, state.Partner} {
			paths = s.paths
		}
	}
	return paths
}

// follow keeps up with the screen until ctx is done.
func (s *Server) follow(ctx context.Context) {
	for state := range s.screen.Watch(ctx) {
		s.history.add(state.State)
		if !state.Empty {
			s.unproven.Store(false)
		}
	}
}
