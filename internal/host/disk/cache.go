package disk

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// A Cache keeps what was made from files. Its keys hold a Version, so nothing in it goes stale, and what
// has been unused for longest goes first. Any goroutine may use it, and nil keeps nothing.
type Cache[K comparable, V any] struct {
	Budget int         // the most that its values may weigh
	Weigh  func(V) int // nil if each weighs 1

	lock   sync.Mutex
	kept   *simplelru.LRU[K, V]
	weight int
}

// Get returns what create makes for a key, calling it only if that is not kept. A failure never is.
func (c *Cache[K, V]) Get(key K, create func() (V, error)) (V, error) {
	if c == nil {
		return create()
	}
	if value, found := c.find(key); found {
		return value, nil
	}
	value, err := create()
	if err == nil {
		c.keep(key, value)
	}
	return value, err
}

func (c *Cache[K, V]) find(key K) (V, bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.kept == nil { // only a size under 1 fails
		c.kept, _ = simplelru.NewLRU(math.MaxInt, func(_ K, gone V) { c.weight -= c.weigh(gone) })
	}
	return c.kept.Get(key)
}

func (c *Cache[K, V]) keep(key K, value V) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.kept.Remove(key) // another goroutine may have made it too
	c.kept.Add(key, value)
	for c.weight += c.weigh(value); c.weight > c.Budget; {
		c.kept.RemoveOldest()
	}
}

func (c *Cache[K, V]) weigh(value V) int {
	if c.Weigh == nil {
		return 1
	}
	return c.Weigh(value)
}
