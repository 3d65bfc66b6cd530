package thumbnail

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// mostKept is a few pages of thumbnails, and about 4 MB. Browsers keep their own.
const mostKept = 240

// A Version is a file as it is at one time.
type Version struct {
	Path  string
	Stamp picture.Stamp
}

// A Cache keeps the newest thumbnails. Any goroutine may use it.
type Cache struct{ made *lru.Cache[Version, []byte] }

// NewCache returns an empty one.
func NewCache() Cache {
	made, _ := lru.New[Version, []byte](mostKept) // the size is positive
	return Cache{made}
}

// Get returns a file's thumbnail, which it makes if it must.
func (c Cache) Get(ctx context.Context, v Version) ([]byte, error) {
	if made, kept := c.made.Get(v); kept {
		return made, nil
	}
	made, err := Make(ctx, v.Path, KindOf(v.Path))
	if err == nil {
		c.made.Add(v, made)
	}
	return made, err
}
