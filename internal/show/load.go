package show

import (
	"context"
	"image"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/patience"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/schema"
)

// This file makes the parts that every kind of show is built from.

// LoadPicture returns a picture with enough pixels to cover a size.
func LoadPicture(ctx context.Context, path string, cover image.Point) (*picture.Picture, error) {
	return patience.Decode(ctx, path, func() (*picture.Picture, error) { return picture.Open(ctx, path, cover) })
}

// LoadSchema returns "builtin:NAME" or a file's schema at the stage's size.
func LoadSchema(ctx context.Context, name string, size image.Point) (*image.Gray16, error) {
	if builtin, ok := options.Builtin(name); ok {
		return schema.Builtin(builtin, size)
	}
	return patience.Decode(ctx, name, func() (*image.Gray16, error) {
		file, err := picture.Load(name)
		if err != nil {
			return nil, err
		}
		return schema.Stretch(schema.FromImage(file.Values()), size), nil
	})
}

// lawful returns a schema as the law is to see it. A built-in is darkened under
// the classic law.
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
	return scene.Style{Smooth: o.Smooth, Softness: o.Softness, Speed: o.Speed}
}

// A Stagehand makes transitions for one view.
type Stagehand struct {
	View scene.View
	// Schema is LoadSchema, behind whatever cache the show keeps.
	Schema func(name string) (*image.Gray16, error)
}

// Transition returns what the options make of a schema's name.
func (s Stagehand) Transition(name string, o *options.Options) (scene.Transition, error) {
	levels, err := s.Schema(name)
	if err != nil {
		return nil, err
	}
	return scene.NewWipe(lawful(levels, name, o), styleOf(o), s.View), nil
}

// Crossfade returns the transition that needs no schema.
func Crossfade(view scene.View) scene.Transition {
	return scene.NewWipe(image.NewGray16(image.Rectangle{Max: view.Stage}), scene.Style{Smooth: true}, view)
}
