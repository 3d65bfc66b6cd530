package thumbnail

import (
	"context"
	"sync"

	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// cacheBytes holds a few pages of thumbnails. Browsers keep their own.
const cacheBytes = 4 << 20

// A Version is a file as it is at one time.
type Version struct {
	Path  string
	Stamp picture.Stamp
}

// A Cache keeps the newest thumbnails. Any goroutine may use it.
type Cache struct {
	lock  sync.Mutex
	made  map[Version][]byte
	order []Version
	bytes int
}

// Get returns a file's thumbnail, which it makes if it must.
func (c *Cache) Get(ctx context.Context, v Version) (made []byte, err error) {
	c.lock.Lock()
	made = c.made[v]
	c.lock.Unlock()
	if made == nil {
		if made, err = Make(ctx, v.Path, KindOf(v.Path)); err == nil {
			c.put(v, made)
		}
	}
	return made, err
}

func (c *Cache) put(v Version, made []byte) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.made == nil {
		c.made = map[Version][]byte{}
	} else if c.made[v] != nil {
		return
	}
	c.made[v], c.order = made, append(c.order, v)
	for c.bytes += len(made); c.bytes > cacheBytes; c.order = c.order[1:] {
		c.bytes -= len(c.made[c.order[0]])
		delete(c.made, c.order[0])
	}
}
