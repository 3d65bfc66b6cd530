package scene

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// A Pane is a scene that has a part of the stage to itself.
type Pane struct {
	Scene Scene
	View  pixels.View     // that the scene was made for
	Area  image.Rectangle // on the stage, and as large as the view's tile

	canvas, placed *image.RGBA // the same pixels, by the scene's coordinates and by the stage's
}

// Panes is scenes side by side.
type Panes struct {
	ground  *Still
	panes   []Pane
	drawn   time.Duration
	changed []image.Rectangle
}

// NewPanes lays panes over a ground, which may be nil if they cover the stage.
func NewPanes(ground *Still, panes ...Pane) *Panes {
	for i := range panes {
		p := &panes[i]
		p.canvas = p.View.Canvas()
		p.placed = &image.RGBA{Pix: p.canvas.Pix, Stride: p.canvas.Stride, Rect: p.Area}
	}
	return &Panes{ground: ground, panes: panes, drawn: timing.Never}
}

// Draw paints the moment t.
func (s *Panes) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	s.changed = s.changed[:0]
	if s.ground != nil {
		s.changed = append(s.changed, s.ground.Draw(dst, was, t)...)
	}
	stale := was == timing.Never || was != s.drawn
	for _, p := range s.panes {
		if area := p.Area.Intersect(dst.Rect); !area.Empty() {
			// Once one is copied so are the rest, which may share a line with it.
			stale = len(p.Scene.Draw(p.canvas, s.drawn, t)) > 0 || stale
			if stale {
				pixels.Copy(dst, p.placed, area)
				s.changed = append(s.changed, area)
			}
		}
	}
	s.drawn = t
	return s.changed
}

// Until returns when the first of them changes.
func (s *Panes) Until(t time.Duration) time.Duration {
	until := timing.Forever
	for _, p := range s.panes {
		until = min(until, p.Scene.Until(t))
	}
	return until
}
