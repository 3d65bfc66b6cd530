package show

import (
	"context"
	"image"
	"image/color"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/setting"
	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/internal/draw/transition3d"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
)

// A Stagehand makes the parts that every kind of show is built from, for one
// view and one set of options.
type Stagehand struct {
	Context context.Context
	View    pixels.View
	Options *options.Options
	// Keep returns what create makes of a file or a name, perhaps from the show's cache.
	Keep func(key Part, create func() (image.Image, error)) (image.Image, error)
}

// A Part names something that a Stagehand makes.
type Part struct {
	Role, Name string
	View       pixels.View
}

func keep[T image.Image](s Stagehand, role, name string, create func() (T, error)) (none T, _ error) {
	kept, err := s.Keep(Part{role, name, s.View}, func() (image.Image, error) { return create() })
	if err != nil {
		return none, err
	}
	return kept.(T), nil
}

// Load returns a picture with enough pixels to cover a size.
func (s Stagehand) Load(path string, cover image.Point) (*picture.Picture, error) {
	return timeout.Decode(s.Context, path, func() (*picture.Picture, error) { return picture.Open(s.Context, path, cover) })
}

// Background returns the whole stage's, in R, G, B, A, or nil if none was given.
// The caller must not change it.
func (s Stagehand) Background() (*image.RGBA, error) {
	name, size := s.Options.Background, s.View.Stage
	if name == "" {
		return nil, nil
	}
	if c, isColour := s.Options.BackgroundColour(); isColour {
		return scene.Plain(c, pixels.Whole(size)).Picture, nil
	}
	return keep(s, "background", name, func() (*image.RGBA, error) {
		p, err := s.Load(name, size)
		if err != nil {
			return nil, err
		}
		return p.Fit(size, picture.Cover), nil
	})
}

// Backdrop returns the background as a scene that is the caller's to change.
func (s Stagehand) Backdrop() (*scene.Still, error) {
	if c, isColour := s.Options.BackgroundColour(); isColour {
		return scene.Plain(c, s.View), nil
	}
	background, err := s.Background()
	if err != nil {
		return nil, err
	}
	part := s.View.Canvas()
	pixels.Copy(part, background, part.Rect)
	return scene.NewStill(part, s.View), nil
}

// Logo returns the logo as a layer's picture, or nil if there is none.
func (s Stagehand) Logo() (*image.RGBA, error) {
	name, stage := s.Options.Logo, s.View.Stage
	if name == "" {
		return nil, nil
	}
	return keep(s, "logo", name, func() (*image.RGBA, error) {
		room := image.Pt(max(1, stage.X/3), max(1, stage.Y/8))
		p, err := s.Load(name, room)
		if err != nil {
			return nil, err
		}
		logo, margin := p.Scaled(picture.Shrunk(p.Size, room)), Em(stage)
		logo.Rect = logo.Rect.Add(image.Pt(margin, margin))
		return s.View.Adopt(logo), nil
	})
}

// Em returns a size of type that can be read across a room, and is also the margin.
func Em(stage image.Point) int { return max(10, min(stage.X, stage.Y)/28) }

// Effect opens the options' effect. The context needs only what a Stagehand does not know.
func (s Stagehand) Effect(c effect.Context) (scene.Scene, error) {
	c.View, c.SquarePixels = s.View, s.Options.SquarePixels
	if c.Background == nil && s.Options.Background != "" {
		backdrop, err := s.Backdrop()
		if err != nil {
			return nil, err
		}
		c.Background = backdrop
	}
	return s.Options.Effect.Open(c)
}

// Face loads a picture with as many pixels as an effect takes from one.
func (s Stagehand) Face(path string) (*picture.Picture, error) {
	side := max(s.View.Stage.Y, 864)
	return s.Load(path, image.Pt(side*4/3, side))
}

// Levels returns a schema as the law is to see it. Opening returns the whole
// stage as the scene that comes in first shows it.
func (s Stagehand) Levels(name string, opening func() (*image.RGBA, error)) (levels *image.Gray16, err error) {
	switch text, builtin := options.Builtin(name); {
	case builtin && text == schema.Picture:
		to, err := opening()
		if err != nil {
			return nil, err
		}
		levels = schema.FromBrightness(to)
	case builtin:
		levels, err = keep(s, "built-in", name, func() (*image.Gray16, error) { return schema.Builtin(text, s.View.Stage) })
	default:
		levels, err = keep(s, "schema", name, func() (*image.Gray16, error) {
			file, err := timeout.Decode(s.Context, name, func() (*picture.Picture, error) { return picture.Load(name) })
			if err != nil {
				return nil, err
			}
			return schema.Stretch(schema.FromImage(file.Values()), s.View.Stage), nil
		})
	}
	if err != nil {
		return nil, err
	}
	return lawful(levels, name, s.Options), nil
}

// lawful darkens a built-in under the classic law.
func lawful(levels *image.Gray16, name string, o *options.Options) *image.Gray16 {
	if o.Invert {
		levels = schema.Invert(levels)
	}
	if _, builtin := options.Builtin(name); builtin && !o.Smooth {
		levels = schema.Darken(levels)
	}
	return levels
}

func styleOf(o *options.Options) scene.Style {
	var edge color.RGBA
	if o.Smooth {
		edge, _ = setting.ParseColour(o.Edge)
	}
	return scene.Style{Smooth: o.Smooth, Softness: o.Softness, Speed: o.Speed, Edge: edge}
}

// Transition returns what the options make of a schema's name, and its levels if it has any.
func (s Stagehand) Transition(name string, opening func() (*image.RGBA, error)) (_ scene.Transition, levels *image.Gray16, err error) {
	o := s.Options
	text, isTurn := options.Turn(name)
	if !isTurn {
		if levels, err = s.Levels(name, opening); err != nil {
			return nil, nil, err
		}
		if o.Tiles == 0 || !o.Smooth {
			return scene.NewWipe(levels, styleOf(o), s.View), levels, nil
		}
	}
	var background *image.RGBA
	if o.Background != "" {
		backdrop, err := s.Backdrop()
		if err != nil {
			return nil, nil, err
		}
		background = backdrop.Picture
	}
	if isTurn {
		t, err := transition3d.New(text, s.View, background)
		return t, nil, err
	}
	return transition3d.Tiles(levels, o.Softness, o.Tiles, s.View, background), levels, nil
}

// Opening returns the first moment of a scene that was made for a whole stage in R, G, B, A.
func Opening(s scene.Scene, stage image.Point) *image.RGBA {
	picture := pixels.Whole(stage).Canvas()
	s.Draw(picture, timing.Never, 0)
	return picture
}

// Crossfade returns the transition that needs no schema.
func Crossfade(view pixels.View) scene.Transition {
	return scene.NewWipe(image.NewGray16(image.Rectangle{Max: view.Stage}), scene.Style{Smooth: true}, view)
}
