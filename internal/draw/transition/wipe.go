package transition

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A Wipe is the transition that a schema steers, with or without a lens or a colour
// on its edge. It draws only the blocks that the edge has crossed since the last moment.
type Wipe struct {
	*kernel.Fade
	tile image.Rectangle
}

func newWipe(s Spec, stage Stage) Transition {
	var law kernel.Law = kernel.Smooth(s.Softness)
	if s.Classic() {
		law = kernel.NewClassic(s.Speed)
	}
	fade := s.Lens.NewFade(law, stage.Levels, stage.View.Tile)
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
