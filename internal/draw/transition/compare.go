package transition

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// A comparison draws two transitions between the same pictures.
type comparison struct {
	left, right Transition
	difference  bool
	middle      int             // the first column of the stage's right half
	half        image.Rectangle // the tile's part of that half
	aside       *image.RGBA
	alphas      *image.Alpha // of the right one
	whole       [1]image.Rectangle
}

func newComparison(left, right Transition, view pixels.View) *comparison {
	middle := view.Stage.X / 2
	half := view.Tile.Intersect(image.Rect(middle, 0, view.Stage.X, view.Stage.Y))
	return &comparison{left: left, right: right, middle: middle, half: half, aside: view.Canvas()}
}

// SideBySide returns the transition that is one on the left half of the stage, and another on the right.
func SideBySide(left, right Transition, view pixels.View) Transition {
	c := newComparison(left, right, view)
	_, leftOK := left.(Schematic)
	_, rightOK := right.(Schematic)
	if leftOK && rightOK {
		return schematicComparison{c}
	}
	return c
}

// Difference returns what draws how far apart two transitions are, in each channel. Unlike any other, it is
// black at both ends.
func Difference(a, b Transition, view pixels.View) Transition {
	c := newComparison(a, b, view)
	c.difference = true
	return c
}

func (c *comparison) Mix(dst, from, to *image.RGBA, _, elapsed, total time.Duration) []image.Rectangle {
	c.left.Mix(dst, from, to, timing.Never, elapsed, total)
	c.right.Mix(c.aside, from, to, timing.Never, elapsed, total)
	c.whole[0] = dst.Rect
	if !c.difference {
		pixels.Copy(dst, c.aside, c.half)
		return c.whole[:]
	}
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		row := pixels.Row(dst, y, dst.Rect.Min.X, dst.Rect.Max.X)
		for i, other := range pixels.Row(c.aside, y, dst.Rect.Min.X, dst.Rect.Max.X) {
			if i%4 != 3 {
				row[i] = max(row[i], other) - min(row[i], other)
			}
		}
	}
	return c.whole[:]
}

func (c *comparison) Until(elapsed, total time.Duration) time.Duration {
	return min(c.left.Until(elapsed, total), c.right.Until(elapsed, total))
}

func (c *comparison) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	if c.alphas == nil {
		c.alphas = image.NewAlpha(dst.Rect)
	}
	c.left.(Masker).Alpha(dst, elapsed, total)
	c.right.(Masker).Alpha(c.alphas, elapsed, total)
	for y := c.half.Min.Y; y < c.half.Max.Y; y++ {
		copy(dst.Pix[dst.PixOffset(c.half.Min.X, y):][:c.half.Dx()], c.alphas.Pix[c.alphas.PixOffset(c.half.Min.X, y):])
	}
}

type schematicComparison struct{ *comparison }

func (c schematicComparison) Level(x, y int) uint16 {
	if x < c.middle {
		return c.left.(Schematic).Level(x, y)
	}
	return c.right.(Schematic).Level(x, y)
}
