package deck

import (
	"image"
	"sync"

	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/show"
)

// builtinBytes holds four at 1080p: the default rotation starts with the slowest.
const builtinBytes = 16 << 20

// A shelf keeps what slide after slide needs: the latest logo and background,
// and the built-in schemas that fit.
type shelf struct {
	lock sync.Mutex
	kept map[show.CacheKey]shelved
}

type shelved struct {
	image image.Image
	stamp picture.Stamp
}

func (s *shelf) get(part show.CacheKey, stamp picture.Stamp) image.Image {
	s.lock.Lock()
	defer s.lock.Unlock()
	if kept := s.kept[part]; kept.stamp == stamp {
		return kept.image
	}
	return nil
}

func (s *shelf) put(part show.CacheKey, stamp picture.Stamp, img image.Image) {
	s.lock.Lock()
	defer s.lock.Unlock()
	builtins := 1
	for other := range s.kept {
		switch {
		case other.View != part.View, other.Role == part.Role && part.Role != "built-in":
			delete(s.kept, other)
		case other.Role == "built-in":
			builtins++
		}
	}
	if size := part.View.Stage; part.Role != "schema" && (part.Role != "built-in" || builtins*2*size.X*size.Y <= builtinBytes) {
		s.kept[part] = shelved{img, stamp}
	}
}

// keep is the maker's Loader.Cache.
func (m maker) keep(part show.CacheKey, create func() (image.Image, error)) (img image.Image, err error) {
	if part.Role != "built-in" {
		m.note(part.Name)
	}
	stamp := m.Stamps[part.Name]
	if img = m.shelf.get(part, stamp); img != nil || m.Context.Err() != nil {
		return img, m.Context.Err()
	}
	if img, err = create(); err == nil {
		m.shelf.put(part, stamp, img)
	}
	return img, err
}
