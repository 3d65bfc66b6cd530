package transition

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/draw/filter"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
)

// A Wipe is the transition that a schema steers, with or without a filter or a colour
// on its edge. It draws only the blocks that the edge has crossed since the last moment.
type Wipe struct {
	*wipe.Fade
	tile image.Rectangle
}

func newWipe(s Spec, stage Stage) Transition {
	var law wipe.Law = wipe.Smooth(s.Softness)
	if s.Classic() {
		law = wipe.NewClassic(s.Speed)
	}
	var fade *wipe.Fade
	switch {
	case s.Warp > 0:
		fade = filter.Warp(law, stage.Levels, s.Warp)
	case s.Blur > 0:
		fade = filter.Blur(law, stage.Levels, s.Blur)
	case s.Pixelate > 0:
		fade = filter.Pixelate(law, stage.Levels, s.Pixelate)
	default:
		fade = wipe.New(law, stage.Levels, stage.View.Tile)
	}
	if s.Edge != "" {
		fade.Glow(stage.View.Colour(s.Edge.RGBA()))
	}
	if s.Through != "" {
		fade.Through(stage.View.Colour(s.Through.RGBA()))
	}
	return &Wipe{fade, stage.View.Tile}
}

// Level is as in Gauge.
func (w *Wipe) Level(x, y int) uint16 {
	if !image.Pt(x, y).In(w.tile) {
		return 0
	}
	return w.Fade.Level(x-w.tile.Min.X, y-w.tile.Min.Y)
}
