// Package load turns files into scenes and transitions, for every kind of show. It records what it opens and
// what it has to do without.
package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"log"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// A Loader loads for one view and one scene's settings. Its copies share its Record.
type Loader struct {
	Context context.Context // clips and their sound play until it is done
	View    pixels.View
	Slide   *options.Slide
	Exact   bool // what plays waits for each frame, as an export must
	*Record

	// These may be nil.
	Cache    *Cache
	Hidden   *hidden.List
	Replaced map[string]string // has the file that is drawn in the place of each of some others
}

// A Cache keeps what loaders have made, so that a show can be built again at each key press.
type Cache = disk.Cache[cacheKey, any]

type cacheKey struct {
	disk.Version
	what any // says by its type what was made, and by its value how
}

// NewCache returns one with room for so many bytes.
func NewCache(bytes int) *Cache {
	return &Cache{Budget: bytes, Weigh: func(made any) int {
		switch made := made.(type) {
		case *image.RGBA:
			return len(made.Pix)
		case *image.Gray16:
			return len(made.Pix)
		case interface{ Bytes() int }: // a texture or a model
			return made.Bytes()
		case transition.Spec, error, []string:
			return 64 << 10
		}
		return 4 << 20 // what a shader is made into, or a picture of its own
	}}
}

// cached returns what create makes of a file, or of none if the path is empty. The caller must not change it.
func cached[T any](l Loader, path string, what any, create func() (T, error)) (none T, _ error) {
	key := cacheKey{what: what}
	if path != "" {
		source, err := l.open(path)
		if err != nil {
			return none, err
		}
		key.Version = source
	}
	made, err := l.Cache.Get(key, func() (any, error) { return create() })
	if err != nil {
		return none, err
	}
	return made.(T), nil
}

// said is what the user has been told of each version of a file. There is one log, so there is one of these.
var said = disk.Cache[cacheKey, any]{Budget: 10_000}

// warn logs what is amiss with a file that plays all the same, once for each version of it.
func (l Loader) warn(path, words string) {
	source := l.Source(path)
	key := cacheKey{disk.Version{Path: source, Stamp: timeout.Stamp(l.Context, source)}, words}
	_, _ = said.Get(key, func() (any, error) { log.Print(words); return nil, nil })
}

// Source returns the file that is drawn for a path.
func (l Loader) Source(path string) string { return cmp.Or(l.Replaced[path], path) }

// open is the one door to a file. It comes before reading, so that a change during the read is seen.
func (l Loader) open(path string) (disk.Version, error) {
	source := disk.Version{Path: l.Source(path)}
	if samples[path] != "" {
		return source, nil
	}
	source.Stamp = l.note(l.Context, source.Path)
	err := l.Hidden.Check(l.Context, source.Path)
	if !errors.Is(err, hidden.ErrHidden) && source.Path != path {
		err = l.Hidden.Check(l.Context, path)
	}
	if errors.Is(err, hidden.ErrHidden) || transient.Is(err) { // its decoder has better words for the rest
		return source, err
	}
	return source, l.Context.Err()
}

// decode returns what read makes of a file. One that was still being copied cannot be told for hidden, so it
// is opened again afterwards.
func decode[T any](l Loader, path string, read func(source string) (T, error)) (none T, _ error) {
	source, err := l.open(path)
	if err != nil {
		return none, err
	}
	made, err := timeout.Decode(l.Context, source.Path, func() (T, error) { return read(source.Path) })
	if err == nil && l.Hidden != nil {
		_, err = l.open(path)
	}
	return made, err
}

var samples = map[string]string{options.SamplePictures[0]: assets.Fond1, options.SamplePictures[1]: assets.Fond2,
	options.SampleSchema: assets.Transition}

// Picture returns one with enough pixels to cover a size.
func (l Loader) Picture(path string, cover image.Point) (*picture.Picture, error) {
	if samples[path] != "" {
		return picture.Sample(samples[path]), nil
	}
	return decode(l, path, func(source string) (*picture.Picture, error) {
		if model.IsName(source) {
			return nil, fmt.Errorf("%s is a model, not a picture: write -quad3d shape=%[1]s", source)
		}
		return picture.Open(l.Context, source, cover)
	})
}

// Size returns a picture's or a clip's, from its header.
func Size(ctx context.Context, path string) (image.Point, error) {
	return timeout.Watch(ctx, path, func(func()) (image.Point, error) {
		switch {
		case samples[path] != "" || model.IsName(path): // loading a model says what is wrong
			return image.Pt(800, 600), nil
		case filetype.IsVideo(path):
			info, err := clip.Probe(ctx, path)
			return info.Size, err
		}
		header, err := picture.Probe(path)
		return header.Size, err
	})
}

// Background returns the whole stage's, in R, G, B, A, or nil if none was given. The caller must not change it.
func (l Loader) Background() (*image.RGBA, error) {
	type background image.Point
	name, size := l.Slide.Background, l.View.Stage
	if name == "" {
		return nil, nil
	}
	if c, isColour := l.Slide.BackgroundColour(); isColour {
		return scene.Plain(c, pixels.Whole(size)).Picture, nil
	}
	return cached(l, name, background(size), func() (*image.RGBA, error) {
		p, err := l.Picture(name, size)
		if err != nil {
			return nil, err
		}
		return p.Fit(size, picture.Cover), nil
	})
}

// Backdrop returns the background as a scene that is the caller's to change.
func (l Loader) Backdrop() (*scene.Still, error) {
	if c, isColour := l.Slide.BackgroundColour(); isColour {
		return scene.Plain(c, l.View), nil
	}
	background, err := l.Background()
	if err != nil {
		return nil, err
	}
	part := l.View.Canvas()
	pixels.Copy(part, background, part.Rect)
	return scene.NewStill(part, l.View), nil
}

// Logo returns the logo as a layer's picture, or nil if there is none.
func (l Loader) Logo() (*image.RGBA, error) {
	type logo pixels.View
	name, stage := l.Slide.Logo, l.View.Stage
	if name == "" {
		return nil, nil
	}
	return cached(l, name, logo(l.View), func() (*image.RGBA, error) {
		room := image.Pt(max(1, stage.X/3), max(1, stage.Y/8))
		p, err := l.Picture(name, room)
		if err != nil {
			return nil, err
		}
		logo, margin := p.Scaled(picture.Shrunk(p.Size, room)), text.Em(stage)
		logo.Rect = logo.Rect.Add(image.Pt(margin, margin))
		return l.View.Adopt(logo), nil
	})
}

// Fonts returns those that the scene is written in.
func (l Loader) Fonts() (*text.Fonts, error) {
	if l.Slide.Font == "" {
		return text.Usual(), nil
	}
	return decode(l, l.Slide.Font, text.Open)
}
