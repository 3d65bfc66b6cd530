// Package show puts scenes together. Every frame is a function of time, so the
// window, the inspector, exports and the tests all call Show.Frame.
package show

import (
	"image"
	"image/draw"
	"math"
	"time"

	"github.com/fxdemo/fxdemo/internal/scene"
)

// Forever is later than any moment.
const Forever = time.Duration(math.MaxInt64)

// A Scene is a picture for every moment.
type Scene interface {
	// Frame returns the picture at t: either scratch, after drawing on it, or a
	// canvas of its own, which the caller must not change.
	Frame(scratch *Canvas, t time.Duration) *Canvas
	// Until returns when the picture at t changes, which is t if it is moving.
	Until(t time.Duration) time.Duration
}

// Frame makes a canvas a still scene, which is read in place and never drawn.
func (c *Canvas) Frame(*Canvas, time.Duration) *Canvas { return c }

// Until returns Forever.
func (c *Canvas) Until(time.Duration) time.Duration { return Forever }

// Still returns a scene that shows a picture of the stage's size.
func (s *Stage) Still(img *image.RGBA) (*Canvas, error) {
	canvas, err := s.Canvas()
	if err == nil {
		canvas.Copy(img)
	}
	return canvas, err
}

type moving struct{ scene.Scene }

func (m moving) Frame(scratch *Canvas, t time.Duration) *Canvas {
	m.Draw(scratch.RGBA, scene.Never, t)
	return scratch
}

func (moving) Until(t time.Duration) time.Duration { return t }

// Labelled is a scene with a label over it, at the label's own bounds.
type Labelled struct {
	Scene
	Label *image.RGBA
}

// Frame draws the scene and its label on scratch.
func (l *Labelled) Frame(scratch *Canvas, t time.Duration) *Canvas {
	scratch.Copy(l.Scene.Frame(scratch, t).RGBA)
	draw.Draw(scratch.RGBA, l.Label.Rect, l.Label, l.Label.Rect.Min, draw.Over)
	return scratch
}
