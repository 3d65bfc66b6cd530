// Package retro puts any show in mode 13h.
package retro

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/dither"
	"github.com/fxdemo/fxdemo/internal/draw/monitor"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/vga"
)

// Open returns the show that open makes, on the monitor that the options name, if any. A wall is one monitor.
func Open(o *options.Options, view pixels.View, open func(pixels.View) (show.Show, error)) (show.Show, error) {
	if o.Stage.Retro == monitor.None {
		return open(view)
	}
	const width = dither.Across * vga.Width
	screen := vga.Screen{SquarePixels: o.Slide.SquarePixels}
	own := pixels.Whole(screen.Place(image.Rect(0, 0, width, width)).Size())
	own.Lines = vga.Height
	inner, err := open(own)
	if err != nil {
		return nil, err
	}
	s := &retro{
		Show: inner, own: own, canvas: own.Canvas(), drawn: timing.Never, screen: screen, work: new(work),
		kind: o.Stage.Retro, monitor: monitor.New(o.Stage.Retro, view, screen.SquarePixels), view: view, asked: view,
	}
	if library, ok := inner.(show.Library); ok {
		return browsable{s, library}, nil
	}
	return s, nil
}

type browsable struct {
	*retro
	show.Library
}

// A retro has its show drawn with square pixels, finer than the screen's, and in the screen's shape.
type retro struct {
	show.Show
	own    pixels.View // the show's
	canvas *image.RGBA
	drawn  time.Duration // the moment that the canvas and the screen hold
	step   int           // of the fade, then

	from, to side
	screen   vga.Screen
	*work

	kind        monitor.Kind
	monitor     *monitor.Monitor
	view, asked pixels.View
	fade, shown *scene.Fade // as Facts last gave it, and as the show did
	changed     [1]image.Rectangle
}

// work has no pointers, so the collector need not read its megabytes.
type work struct {
	picture  dither.Picture
	chooser  dither.Chooser
	ditherer dither.Ditherer
}

// A side is a scene of the fade, and its palette.
type side struct {
	scene   scene.Scene
	palette dither.Palette
}

func (s *retro) Configure(live options.Layer, view pixels.View) {
	s.asked = view
	s.Show.Configure(live, s.own)
}

func (s *retro) Tick(m show.Moment) (changed bool, err error) {
	changed, err = s.Show.Tick(m)
	if changed && s.to.scene == s.Show { // it is another scene under the same name
		s.from, s.to = side{}, side{}
	}
	if s.asked != s.view {
		s.view, s.monitor, changed = s.asked, monitor.New(s.kind, s.asked, s.screen.SquarePixels), true
	}
	if changed {
		s.drawn = timing.Never
	}
	return changed, err
}

func (s *retro) Facts(t time.Duration) show.Facts {
	facts := s.Show.Facts(t)
	facts.View, facts.Busy = s.view, facts.Busy || s.asked != s.view
	if facts.Fade != nil { // its schema is not in the stage's pixels, so cannot be probed
		if facts.Fade != s.shown { // the studio tells one build from another by this
			s.shown, s.fade = facts.Fade, new(scene.Fade)
		}
		*s.fade = *facts.Fade
		s.fade.Transition, facts.Fade = nil, s.fade
	}
	return facts
}

// place returns the scenes of the fade at t, how far it has come, and when it next takes a step.
func (s *retro) place(t time.Duration) (from, to scene.Scene, step int, until time.Duration) {
	switch f := s.Show.Facts(t).Fade; {
	case f == nil:
		return s.Show, s.Show, dither.Steps, timing.Forever
	case t < f.Start:
		return f.From, f.To, 0, f.Start
	case t >= f.Start+f.Over:
		return f.From, f.To, dither.Steps, timing.Forever
	default:
		pace := timing.Rate{Steps: int64(dither.Steps), Per: f.Over}
		step := pace.Step(t - f.Start)
		return f.From, f.To, int(step), f.Start + pace.Start(step+1)
	}
}

// side takes a palette from a scene's first moment, before any other is drawn. A clip has only that one at hand
// in a window, which must agree with an export, wherever either starts.
func (s *retro) side(of scene.Scene) side {
	switch of {
	case s.to.scene:
		return s.to
	case s.from.scene:
		return s.from
	}
	scene.Poster(s.canvas, of)
	s.picture.Shrink(s.canvas)
	return side{of, s.chooser.Choose(&s.picture)}
}

func (s *retro) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	afresh := was == timing.Never || was != s.drawn
	from, to, step, _ := s.place(t)
	if from != s.from.scene || to != s.to.scene {
		s.from = s.side(from)
		s.to, s.drawn = s.side(to), timing.Never
		s.ditherer.Use(&s.from.palette, &s.to.palette)
	}
	if afresh {
		s.drawn = timing.Never
	}
	moved := len(s.Show.Draw(s.canvas, s.drawn, t)) > 0 || s.drawn == timing.Never
	if s.drawn = t; !moved && step == s.step {
		return nil
	}
	if s.step = step; moved {
		s.picture.Shrink(s.canvas)
	}
	s.ditherer.Draw(&s.screen, &s.picture, step)
	if s.changed[0] = s.monitor.Show(dst, &s.screen, afresh); s.changed[0].Empty() {
		return nil
	}
	return s.changed[:]
}

func (s *retro) Until(t time.Duration) time.Duration {
	_, _, _, until := s.place(t)
	return min(until, s.Show.Until(t))
}
