package luma

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

const longestSide = 16384

type builtin struct{ *image.Gray16 }

func (b builtin) darkened() image.Image { return schema.Darken(b.Gray16) }

// Builtin computes a built-in schema, such as "iris", "clock" or "clouds", in
// 16 bits and with evenly spread levels. Width and height are from 1 to 16384.
//
// Parameters may follow the name, as in "iris,x=0.2,repeat=3x2": angle (degrees
// clockwise), x and y (the centre, from 0 to 1), repeat (N or NxM) and, for a
// random schema, seed. The error for a wrong name or parameter lists the good ones.
func Builtin(name string, width, height int) (image.Image, error) {
	if min(width, height) < 1 || max(width, height) > longestSide {
		return nil, errorf("a schema's sides must be from 1 to %d, not %dx%d", longestSide, width, height)
	}
	levels, err := schema.Builtin(name, image.Pt(width, height))
	if err != nil {
		return nil, errorf("%w", err)
	}
	return builtin{levels}, nil
}

// Load reads a schema from a picture file as fxdemo does: known by its content,
// upright, in up to 16 bits and with no colour profile applied.
func Load(path string) (image.Image, error) {
	file, err := picture.Load(path)
	if err != nil {
		return nil, errorf("%w", err)
	}
	return schema.FromImage(file.Values()), nil
}

// Invert returns the negative of a schema, whose dark parts go first. That of a
// [Builtin] is still darkened by [Classic].
func Invert(img image.Image) (image.Image, error) {
	levels, err := levelsOf(img)
	if err != nil {
		return nil, err
	}
	if _, ok := img.(builtin); ok {
		return builtin{schema.Invert(levels)}, nil
	}
	return schema.Invert(levels), nil
}

// levelsOf returns a copy of a schema's levels.
func levelsOf(img image.Image) (_ *image.Gray16, err error) {
	defer func() {
		if failure := recover(); failure != nil { // a nil pointer or a short Pix, in any type of image
			err = errorf("the schema cannot be read: %v", failure)
		}
	}()
	if img == nil || img.Bounds().Empty() {
		return nil, errorf("the schema is empty")
	}
	if size := img.Bounds().Size(); min(size.X, size.Y) < 1 || size.X > longestSide*longestSide/size.Y {
		return nil, errorf("the schema is too large: its bounds are %v, and the limit is %d pixels", img.Bounds(),
			longestSide*longestSide)
	}
	return schema.FromImage(img), nil
}
