// Package transition3d has the transitions in which two scenes are facets, drawn by
// quad3d, and the page that curls away.
//
// Every product that feeds a sum is wrapped in float64(), so that all processors give equal bytes.
package transition3d

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/move"
	"github.com/fxdemo/fxdemo/quad3d"
)

var moves = map[string]func(s *rig, from, to *image.RGBA, progress float64){"cube": cube, "card": card, "doors": doors}

// New returns the cube, the card or the doors, going left, right, up or down. The
// background has the tile's bounds, and nil is black. The view's tile must be its
// whole stage.
func New(name, way string, view pixels.View, background *image.RGBA) *move.Move {
	s, arrange := &rig{way: directionNamed(way)}, moves[name]
	s.build(view.Tile)
	return move.Of(func(dst, from, to *image.RGBA, progress float64) {
		s.object.Quads = s.object.Quads[:0]
		arrange(s, from, to, progress)
		s.draw(dst, background)
	})
}

// smootherstep sets off and arrives with neither speed nor acceleration. It times the parts
// of a transition, such as a door or a tile, and never the whole.
func smootherstep(p float64) float64 {
	p = min(1, max(0, p))
	return float64(p * p * p * (float64(p*(float64(6*p)-15)) + 10))
}

// crop is SubImage with no allocation.
func crop(img *image.RGBA, area image.Rectangle) image.RGBA {
	return image.RGBA{Pix: img.Pix[img.PixOffset(area.Min.X, area.Min.Y):], Stride: img.Stride, Rect: area}
}

// unit returns how many of quad3d's units a pixel is.
func unit(stage image.Rectangle) float64 { return 600 / float64(stage.Dy()) }

// corners are a picture's, in the order of a quad3d.Quad's.
var corners = [4]quad3d.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}
