package picture

import (
	"maps"
	"slices"

	"github.com/fxdemo/fxdemo/internal/host/disk"
)

// A Cache keeps what was made from files until they change, so that a scene
// can be rebuilt at every key press. It is not safe for concurrent use.
type Cache struct {
	entries map[any]*entry
	// Kept, if not nil, is told when a changed file is broken, and its last good
	// version stays in use.
	Kept func(error)
}

type entry struct {
	value  any
	paths  []string
	stamps []disk.Stamp
	used   bool
}

func stampsOf(paths []string) []disk.Stamp {
	stamps := make([]disk.Stamp, len(paths))
	for i, path := range paths {
		stamps[i] = disk.StampOf(path)
	}
	return stamps
}

// Remember returns what create makes of the files at paths, calling it only if
// the key is new or a file has changed. A nil Cache remembers nothing.
func Remember[T any](c *Cache, key any, paths []string, create func() (T, error)) (T, error) {
	if c == nil {
		return create()
	}
	e, stamps := c.entries[key], stampsOf(paths)
	if e == nil || !slices.Equal(e.stamps, stamps) {
		value, err := create()
		switch {
		case err == nil:
			e = &entry{value: value, paths: paths}
		case e == nil:
			return value, err
		case c.Kept != nil:
			c.Kept(err)
		}
	}
	if c.entries == nil {
		c.entries = map[any]*entry{}
	}
	c.entries[key], e.stamps, e.used = e, stamps, true
	return e.value.(T), nil
}

// Stale reports whether a remembered file has changed.
func (c *Cache) Stale() bool {
	for _, e := range c.entries {
		if !slices.Equal(e.stamps, stampsOf(e.paths)) {
			return true
		}
	}
	return false
}

// Sweep forgets what has not been asked for since the last sweep.
func (c *Cache) Sweep() {
	maps.DeleteFunc(c.entries, func(_ any, e *entry) bool { return !e.used })
	for _, e := range c.entries {
		e.used = false
	}
}
