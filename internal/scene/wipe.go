package scene

import (
	"image"
	"image/color"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/blend"
	"github.com/fxdemo/fxdemo/internal/draw/pixels"
)

// A Style is how a wipe follows its schema.
type Style struct {
	Smooth   bool       // the smooth law, and not the classic one
	Softness float64    // of the smooth law, from 0 to 1
	Speed    int        // of the classic law, from 1 to 255
	Edge     color.RGBA // the glow of a smooth edge; none if A is 0
}

// A Wipe is the transition that a schema steers.
type Wipe struct {
	fade *blend.Fade
	tile image.Rectangle
}

// NewWipe prepares a wipe from the whole stage's schema, as the law is to see it.
// It keeps only a copy of the tile's part.
func NewWipe(levels *image.Gray16, style Style, view pixels.View) *Wipe {
	var law blend.Law = blend.Smooth(style.Softness)
	if !style.Smooth {
		law = blend.NewClassic(style.Speed)
	}
	fade := blend.NewFade(law, levels, view.Tile)
	if style.Smooth && style.Edge.A != 0 {
		fade.Glow(view.Colour(style.Edge))
	}
	return &Wipe{fade, view.Tile}
}

// Mix draws only the blocks that the edge has crossed since was.
func (w *Wipe) Mix(dst, from, to *image.RGBA, was, elapsed, total time.Duration) []image.Rectangle {
	return w.fade.Mix(dst, from, to, was, elapsed, total)
}

// Until returns the start of the next classic pass. A smooth wipe keeps moving.
func (w *Wipe) Until(elapsed, total time.Duration) time.Duration { return w.fade.Until(elapsed, total) }

// Alpha fills dst, whose bounds are the tile, with the first picture's alpha.
func (w *Wipe) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	w.fade.Alpha(dst, elapsed, total)
}

// Level returns the schema's level at a pixel of the stage, or 0 outside the tile.
func (w *Wipe) Level(x, y int) uint16 {
	if !image.Pt(x, y).In(w.tile) {
		return 0
	}
	return w.fade.Level(x-w.tile.Min.X, y-w.tile.Min.Y)
}
