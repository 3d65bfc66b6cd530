// Package transition3d has the transitions in which two scenes are facets, drawn by quad3d.
package transition3d

import (
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/quad3d"
)

var moves = map[string]func(s *set, from, to *image.RGBA, progress float64){"cube": cube, "card": card, "doors": doors}

// New returns the cube, the card or the doors, going left, right, up or down. The
// background has the tile's bounds, and nil is black. The view's tile must be its
// whole stage.
func New(name, way string, view pixels.View, background *image.RGBA) *Turn {
	t := &Turn{arrange: moves[name], background: background}
	t.set.way = direction(slices.Index(directionNames, way))
	t.set.build(view.Tile)
	return t
}

// A Turn moves the two scenes whole.
type Turn struct {
	moving
	arrange    func(s *set, from, to *image.RGBA, progress float64)
	set        set
	background *image.RGBA
	whole      [1]image.Rectangle
}

// Mix is as in transition.Transition.
func (t *Turn) Mix(dst, from, to *image.RGBA, was, elapsed, total time.Duration) []image.Rectangle {
	now := progress(elapsed, total)
	switch {
	case was != timing.Never && progress(was, total) == now:
		return nil
	case now == 0:
		pixels.Copy(dst, from, dst.Rect)
	case now == 1:
		pixels.Copy(dst, to, dst.Rect)
	default:
		fill(dst, t.background, dst.Rect)
		t.set.object.Quads = t.set.object.Quads[:0]
		t.arrange(&t.set, from, to, now)
		t.set.draw(dst)
	}
	t.whole[0] = dst.Rect
	return t.whole[:]
}

// moving is the Until of a transition that moves all the way through.
type moving struct{}

func (moving) Until(elapsed, total time.Duration) time.Duration {
	if elapsed >= total {
		return timing.Forever
	}
	return elapsed
}

func progress(elapsed, total time.Duration) float64 {
	if elapsed >= total {
		return 1
	}
	return float64(max(0, elapsed)) / float64(max(1, total))
}

// ease sets off and arrives with neither speed nor acceleration.
func ease(p float64) float64 {
	p = min(1, max(0, p))
	return float64(p * p * p * (float64(p*(float64(6*p)-15)) + 10))
}

// fill copies an area of src, where nil is black.
func fill(dst, src *image.RGBA, area image.Rectangle) {
	if src == nil {
		pixels.Blacken(dst, area)
	} else {
		pixels.Copy(dst, src, area)
	}
}

// crop is SubImage with no allocation.
func crop(img *image.RGBA, area image.Rectangle) image.RGBA {
	return image.RGBA{Pix: img.Pix[img.PixOffset(area.Min.X, area.Min.Y):], Stride: img.Stride, Rect: area}
}

// unit returns how many of quad3d's units a pixel is.
func unit(stage image.Rectangle) float64 { return 600 / float64(stage.Dy()) }

// corners are a picture's, in the order of a quad3d.Quad's.
var corners = [4]quad3d.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}
