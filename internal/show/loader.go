package show

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
)

// A Loader loads what every kind of show is built from (pictures, effects and
// transitions), for one view and one set of options.
type Loader struct {
	Context context.Context
	View    pixels.View
	Options *options.Options
	// Cache returns what create makes of a file or a name, perhaps from the show's cache. It may be nil.
	Cache func(key CacheKey, create func() (image.Image, error)) (image.Image, error)
	// Own takes a clip that has been opened, to close it. If it is nil, the end of the Context does so.
	Own func(*clip.Clip)
}

// A CacheKey names something that a Loader makes.
type CacheKey struct {
	Role, Name string
	View       pixels.View
}

func cached[T image.Image](l Loader, role, name string, create func() (T, error)) (none T, _ error) {
	if l.Cache == nil {
		return create()
	}
	kept, err := l.Cache(CacheKey{role, name, l.View}, func() (image.Image, error) { return create() })
	if err != nil {
		return none, err
	}
	return kept.(T), nil
}

// Load returns a picture with enough pixels to cover a size.
func (l Loader) Load(path string, cover image.Point) (*picture.Picture, error) {
	if sample, isSample := samplePictures[path]; isSample && l.Options.Sampled {
		return picture.Sample(sample), nil
	}
	load := func() (*picture.Picture, error) { return picture.Open(l.Context, path, cover) }
	return timeout.Decode(l.Context, path, load)
}

// waits reports whether clips are to wait for each frame, as in an export.
func (l Loader) waits() bool { return l.Options.Target() != options.Window }

// clip starts a video, and hands it to Own.
func (l Loader) clip(path string, view pixels.View, o clip.Options) (*clip.Clip, clip.Info, error) {
	info, err := timeout.Decode(l.Context, path, func() (clip.Info, error) { return clip.Probe(l.Context, path) })
	if err != nil {
		return nil, info, err
	}
	if info.Length == 0 {
		return nil, info, fmt.Errorf("%s: it is a still picture with a video's name", path)
	}
	o.Wait = l.waits()
	playing, err := clip.Open(l.Context, path, info, view, o)
	switch {
	case err != nil:
	case l.Own != nil:
		l.Own(playing)
	default:
		context.AfterFunc(l.Context, playing.Close)
	}
	return playing, info, err
}

// Still returns a picture that is fitted to the stage.
func (l Loader) Still(path string) (*scene.Still, error) {
	background, err := l.Background()
	if err != nil {
		return new(scene.Still), err
	}
	role := fmt.Sprint("still", l.Options.Fit, l.Options.Background, disk.StampOf(l.Options.Background))
	kept, err := cached(l, role, path, func() (*image.RGBA, error) {
		p, err := l.Load(path, l.View.Stage)
		if err != nil {
			return nil, err
		}
		return l.View.Adopt(p.FitOver(l.View.Stage, l.Options.Fit, background)), nil
	})
	return &scene.Still{Picture: kept}, err
}

// Background returns the whole stage's, in R, G, B, A, or nil if none was given.
// The caller must not change it.
func (l Loader) Background() (*image.RGBA, error) {
	name, size := l.Options.Background, l.View.Stage
	if name == "" {
		return nil, nil
	}
	if c, isColour := l.Options.BackgroundColour(); isColour {
		return scene.Plain(c, pixels.Whole(size)).Picture, nil
	}
	return cached(l, "background", name, func() (*image.RGBA, error) {
		p, err := l.Load(name, size)
		if err != nil {
			return nil, err
		}
		return p.Fit(size, picture.Cover), nil
	})
}

// Backdrop returns the background as a scene that is the caller's to change.
func (l Loader) Backdrop() (*scene.Still, error) {
	if c, isColour := l.Options.BackgroundColour(); isColour {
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
	name, stage := l.Options.Logo, l.View.Stage
	if name == "" {
		return nil, nil
	}
	return cached(l, "logo", name, func() (*image.RGBA, error) {
		room := image.Pt(max(1, stage.X/3), max(1, stage.Y/8))
		p, err := l.Load(name, room)
		if err != nil {
			return nil, err
		}
		logo, margin := p.Scaled(picture.Shrunk(p.Size, room)), Em(stage)
		logo.Rect = logo.Rect.Add(image.Pt(margin, margin))
		return l.View.Adopt(logo), nil
	})
}

// Em returns a size of type that can be read across a room, and is also the margin.
func Em(stage image.Point) int { return max(10, min(stage.X, stage.Y)/28) }

// Effect opens the options' effect. The context needs only what a Loader does not know.
func (l Loader) Effect(c effect.Context) (scene.Scene, error) {
	c.View, c.SquarePixels = l.View, l.Options.SquarePixels
	c.Span, c.Exact = cmp.Or(c.Span, l.Options.For), l.Options.Target() != options.Window
	lasting := l
	lasting.Context = context.WithoutCancel(l.Context) // a kiosk's ends when the scene is ready
	c.Fetch = lasting.Face
	if c.LoadModel == nil {
		c.LoadModel = l.Model
	}
	if c.Background == nil && l.Options.Background != "" {
		backdrop, err := l.Backdrop()
		if err != nil {
			return nil, err
		}
		c.Background = backdrop
	}
	return l.Options.Effect.Open(c)
}

// Model loads a Wavefront model.
func (l Loader) Model(path string) (*model.File, error) {
	return timeout.Decode(l.Context, path, func() (*model.File, error) { return model.Load(path) })
}

// Face loads a picture with as many pixels as an effect takes from one.
func (l Loader) Face(path string) (*picture.Picture, error) {
	side := max(l.View.Stage.Y, 864)
	return l.Load(path, image.Pt(side*4/3, side))
}

// Opening returns the first moment of a scene that was made for a whole stage in R, G, B, A.
func Opening(s scene.Scene, stage image.Point) *image.RGBA {
	picture := pixels.Whole(stage).Canvas()
	s.Draw(picture, timing.Never, 0)
	return picture
}
