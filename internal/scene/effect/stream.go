package effect

import (
	"cmp"
	"maps"
	"sync"

	"github.com/fxdemo/fxdemo/quad3d"
)

// A stream is a list of pictures that goes round for ever, of which only a few
// are in memory: a window that is being drawn, and some that come next.
type stream struct {
	paths         []string
	start, window int
	fetch         func(path string) (*quad3d.Texture, error)
	exact         bool
	fallback      *quad3d.Texture // for a picture that cannot be used

	lock     sync.Mutex
	loaded   sync.Cond
	textures map[int]*quad3d.Texture // by their places in paths
	first    int                     // of the window
	loading  bool
}

const readAhead = 3

// openStream loads the window that begins at first. Places are counted from start in the context's pictures.
func openStream(c Context, start, first, window int) (*stream, error) {
	s := &stream{
		paths: c.pictures(), start: start, first: first, window: window, exact: c.Exact,
		textures: map[int]*quad3d.Texture{},
	}
	s.loaded.L = &s.lock
	s.fetch = func(path string) (*quad3d.Texture, error) {
		return shapes["cube"].texture(c, path, max(256, min(c.View.Stage.Y*2/3, 1024)))
	}
	for i := 0; i < len(s.paths) && (i < window || s.fallback == nil); i++ {
		place := s.place(first + i)
		texture, err := s.fetch(s.paths[place])
		if err != nil {
			return nil, err
		}
		s.textures[place], s.fallback = texture, cmp.Or(s.fallback, texture)
	}
	if s.fallback == nil {
		return nil, errNoPictures("tunnel")
	}
	return s, nil
}

// place returns where in paths the nth picture is.
func (s *stream) place(n int) int { return ((s.start+n)%len(s.paths) + len(s.paths)) % len(s.paths) }

// missing returns the place of the first of so many pictures of the window that is not loaded.
func (s *stream) missing(count int) (place int, found bool) {
	for n := s.first; n < s.first+count; n++ {
		if _, loaded := s.textures[s.place(n)]; !loaded {
			return s.place(n), true
		}
	}
	return 0, false
}

// want moves the window, and reports whether all of it is loaded. Only an exact stream waits for that.
func (s *stream) want(first int) bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.first = first
	if _, found := s.missing(s.window + readAhead); found && !s.loading {
		s.loading = true
		go s.load()
	}
	for {
		if _, found := s.missing(s.window); !found || !s.exact {
			return !found
		}
		s.loaded.Wait()
	}
}

// load ends when nothing is missing, so a stream needs no closing.
func (s *stream) load() {
	s.lock.Lock()
	defer s.lock.Unlock()
	for {
		maps.DeleteFunc(s.textures, func(place int, _ *quad3d.Texture) bool {
			return (place-s.place(s.first)+len(s.paths))%len(s.paths) >= s.window+readAhead
		})
		place, found := s.missing(s.window + readAhead)
		if !found {
			s.loading = false
			return
		}
		s.lock.Unlock()
		texture, _ := s.fetch(s.paths[place]) // the fallback shows instead
		s.lock.Lock()
		s.textures[place] = texture
		s.loaded.Broadcast()
	}
}

// at returns the nth picture, or nil if it is not loaded yet.
func (s *stream) at(n int) *quad3d.Texture {
	s.lock.Lock()
	defer s.lock.Unlock()
	texture, loaded := s.textures[s.place(n)]
	if loaded && texture == nil {
		return s.fallback
	}
	return texture
}
