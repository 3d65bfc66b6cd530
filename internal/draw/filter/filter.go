// Package look has the lenses of a wipe. The schema says when each pixel changes,
// and a lens says how both pictures look meanwhile: bent, blurred or in blocks.
//
// Each inner loop has a vector twin that gives the same bytes. Where floats are
// used, no product feeds a sum, so that arm64 has nothing to fuse.
package filter

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A Look is how strong a lens is, as a share of the stage's height. At most one
// field is above 0.
type Look struct{ Warp, Blur, Pixelate float64 }

// NewFade is [kernel.NewFade] with the look's lens. A lens reads pixels from all
// over the stage, so only the zero Look can be given a part of the schema.
func (l Look) NewFade(law kernel.Law, schema *image.Gray16, part image.Rectangle) *kernel.Fade {
	var lens kernel.Lens
	height := float64(part.Dy())
	switch {
	case part.Dx() < 2 || part.Dy() < 2: // there is nothing beside a pixel to read
	case l.Warp > 0:
		lens, schema = newWarp(schema, l.Warp*height), deband(schema)
	case l.Blur > 0:
		lens = newBlur(schema, l.Blur*height)
	case l.Pixelate*height >= 2:
		blocks := newPixelate(schema, round(l.Pixelate*height))
		lens, schema = blocks, blocks.schema()
	}
	fade := kernel.NewFade(law, schema, part)
	if lens != nil {
		fade.LookThrough(lens)
	}
	return fade
}

// evenness is 1 at the alpha where the two pictures are even, and 0 where only one shows.
func evenness(alpha int) float64 { return float64(min(alpha, 255-alpha)) / 127 }

// level returns the schema's level at a pixel, or at the nearest that it has.
func level(schema *image.Gray16, x, y int) uint16 {
	i := clamp(y, schema.Rect.Dy())*schema.Stride + 2*clamp(x, schema.Rect.Dx())
	return uint16(schema.Pix[i])<<8 | uint16(schema.Pix[i+1])
}

// centres returns the level in the middle of each square of a grid, row after row.
func centres(schema *image.Gray16, corner, squares image.Point, side int) []uint16 {
	levels := make([]uint16, 0, squares.X*squares.Y)
	for y := range squares.Y {
		for x := range squares.X {
			levels = append(levels, level(schema, corner.X+x*side+side/2, corner.Y+y*side+side/2))
		}
	}
	return levels
}

// cover returns how many squares across and down it takes to cover a size.
func cover(size image.Point, side int) image.Point {
	return size.Add(image.Pt(side-1, side-1)).Div(side)
}

func clamp(i, count int) int { return max(0, min(i, count-1)) }

// round is for a number that is not negative.
func round(x float64) int { return (int(2*x) + 1) / 2 }
