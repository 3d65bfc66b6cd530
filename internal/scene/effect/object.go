package effect

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/quad3d"
)

// An arranger sets an object as it is at a moment. It reports whether that is
// all of it, which in a window it is not while a picture is on its way.
type arranger func(o *quad3d.Object, t time.Duration) (complete bool)

// An objectScene is a 3D object in front of a background.
type objectScene struct {
	object     quad3d.Object
	arrange    arranger
	rest       time.Duration // from which the object stands still
	stage      image.Rectangle
	background scene.Scene // nil for black
	behind     *image.RGBA // the background alone

	drawn    time.Duration   // the last moment, which behind holds
	covered  image.Rectangle // by the object then
	complete bool
	changed  []image.Rectangle
}

func newObjectScene(c Context, rest time.Duration) *objectScene {
	s := &objectScene{
		rest: rest, stage: image.Rectangle{Max: c.View.Stage}, background: c.Background, drawn: timing.Never,
	}
	if s.background != nil {
		s.behind = c.View.Canvas()
	}
	return s
}

func (s *objectScene) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	s.changed = s.changed[:0]
	if s.background != nil {
		s.changed = append(s.changed, s.background.Draw(s.behind, s.drawn, t)...)
	}
	if was == timing.Never || was != s.drawn {
		s.changed, s.covered = s.changed[:0], dst.Rect
	} else if len(s.changed) == 0 && s.complete && min(was, s.rest) == min(t, s.rest) {
		s.drawn = t
		return nil
	}
	for _, area := range s.changed {
		pixels.Copy(dst, s.behind, area)
	}
	s.complete = s.arrange(&s.object, min(t, s.rest))
	erased := s.covered
	s.drawn, s.covered = t, s.object.Redraw(dst, s.behind, erased, s.stage, 0)
	if moved := erased.Union(s.covered); len(s.changed) == 1 && s.changed[0].Overlaps(moved) {
		s.changed[0] = s.changed[0].Union(moved)
	} else if !moved.Empty() {
		s.changed = append(s.changed, moved)
	}
	return s.changed
}

func (s *objectScene) Until(t time.Duration) time.Duration {
	switch {
	case t < s.rest:
		return t
	case s.background != nil:
		return s.background.Until(t)
	}
	return timing.Forever
}
