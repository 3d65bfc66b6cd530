package deck

import (
	"image"
	"sync"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/show"
)

// builtinBytes holds four at 1080p: the default rotation starts with the slowest.
const builtinBytes = 16 << 20

// A cache keeps what slide after slide needs: the latest logo and background,
// and the built-in schemas that fit. It is no LRU, which a rotation would always miss.
type cache struct {
	lock sync.Mutex
	kept map[show.CacheKey]cached
}

type cached struct {
	image image.Image
	stamp disk.Stamp
}

func (c *cache) get(key show.CacheKey, stamp disk.Stamp) image.Image {
	c.lock.Lock()
	defer c.lock.Unlock()
	if kept := c.kept[key]; kept.stamp == stamp {
		return kept.image
	}
	return nil
}

func (c *cache) put(key show.CacheKey, stamp disk.Stamp, img image.Image) {
	c.lock.Lock()
	defer c.lock.Unlock()
	builtins := 1
	for other := range c.kept {
		switch {
		case other.View != key.View, other.Role == key.Role && key.Role != "built-in":
			delete(c.kept, other)
		case other.Role == "built-in":
			builtins++
		}
	}
	fits := builtins*2*key.View.Stage.X*key.View.Stage.Y <= builtinBytes
	if key.Role != "schema" && (key.Role != "built-in" || fits) {
		c.kept[key] = cached{img, stamp}
	}
}

// keep is the builder's Loader.Cache.
func (b builder) keep(key show.CacheKey, create func() (image.Image, error)) (img image.Image, err error) {
	if key.Role != "built-in" {
		b.note(key.Name)
	}
	stamp := b.Stamps[key.Name]
	img = b.cache.get(key, stamp)
	if img != nil || b.Context.Err() != nil {
		return img, b.Context.Err()
	}
	img, err = create()
	if err == nil {
		b.cache.put(key, stamp, img)
	}
	return img, err
}
