// Package filter has the wipes whose edge bends, blurs or pixelates both pictures. The
// schema says when each pixel changes, and the filter what it looks like meanwhile.
//
// A filter reads pixels from all over the stage, so it takes a whole schema. Its strength
// is a share of the stage's height.
package filter

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/draw/wipe"
)

// Warp returns a wipe that bends both pictures along the schema's slope, like moving glass.
func Warp(law wipe.Law, schema *image.Gray16, strength float64) *wipe.Fade {
	return filtered(law, deband(schema), newWarp(schema, strength*float64(schema.Rect.Dy())))
}

// Blur returns a wipe whose edge is out of focus, by a radius of up to its strength.
func Blur(law wipe.Law, schema *image.Gray16, strength float64) *wipe.Fade {
	return filtered(law, schema, newBlur(schema, strength*float64(schema.Rect.Dy())))
}

// Pixelate returns a wipe whose edge gathers pixels in squares, with a side of up to its strength.
func Pixelate(law wipe.Law, schema *image.Gray16, strength float64) *wipe.Fade {
	side := strength * float64(schema.Rect.Dy())
	if side < 2 {
		return wipe.New(law, schema, schema.Rect)
	}
	p := newPixelate(schema, round(side))
	return filtered(law, p.schema(), p)
}

func filtered(law wipe.Law, schema *image.Gray16, filter wipe.Filter) *wipe.Fade {
	fade := wipe.New(law, schema, schema.Rect)
	if min(schema.Rect.Dx(), schema.Rect.Dy()) > 1 { // else there is nothing beside a pixel to read
		fade.SetFilter(filter)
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

// cellsOver returns how many squares across and down it takes to cover a size.
func cellsOver(size image.Point, side int) image.Point {
	return size.Add(image.Pt(side-1, side-1)).Div(side)
}

func clamp(i, count int) int { return max(0, min(i, count-1)) }

// round is for a number that is not negative.
func round(x float64) int { return (int(2*x) + 1) / 2 }
