package scene

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
)

// A View is which picture of a fade is shown.
type View string

// The views.
const (
	Result View = "result"
	Alpha  View = "alpha"
	Matte  View = "matte"
	Schema View = "schema"
	From   View = "from"
	To     View = "to"

	// Difference is for a transition.Difference, which does not end on the second picture.
	Difference View = "difference"
)

// Views lists them.
var Views = []View{Result, Alpha, Matte, Schema, From, To, Difference}

// A Fade is a scene that goes from one scene to another, and then stays on it.
type Fade struct {
	From, To       Scene
	Transition     transition.Transition
	Start, Over    time.Duration
	FromAge, ToAge time.Duration // the scenes' own times at Start
	Rate           int           // classic passes a second, or 0 to spread them over the fade
	View           View
	Offscreens     *Offscreens // stills need none

	mixed time.Duration // the moment of the last Mix
	alpha *image.Alpha
	whole [1]image.Rectangle
}

// Offscreens are where two moving scenes are drawn before they are mixed. The fades
// of one show share them.
type Offscreens [2]offscreen

type offscreen struct {
	picture *image.RGBA
	scene   Scene
	moment  time.Duration
}

// picture returns a moment of a scene, and whether it is as at the last call.
func (w *Offscreens) picture(side int, s Scene, tile image.Rectangle, t time.Duration) (_ *image.RGBA, same bool) {
	if still, ok := s.(*Still); ok {
		return still.Picture, true
	}
	offscreen := &w[side]
	if offscreen.picture == nil || offscreen.picture.Rect != tile {
		offscreen.picture, offscreen.scene = image.NewRGBA(tile), nil
	}
	was := offscreen.moment
	if offscreen.scene != s {
		was = timing.Never
	}
	offscreen.scene, offscreen.moment = s, t
	return offscreen.picture, len(s.Draw(offscreen.picture, was, t)) == 0
}

// progress returns how far the law has come at t, as elapsed of total.
func (f *Fade) progress(t time.Duration) (elapsed, total time.Duration) {
	t = max(0, t-f.Start)
	switch {
	case f.Rate == 0:
		return t, f.Over
	case t < f.Over:
		return time.Duration(timing.Hertz(f.Rate).Step(t)), wipe.Passes
	}
	return wipe.Passes, wipe.Passes
}

func (f *Fade) ended(t time.Duration) bool {
	elapsed, total := f.progress(t)
	return elapsed >= total
}

// alone returns the field of the scene that is all of the picture at t, or nil, and that scene's age.
func (f *Fade) alone(t time.Duration) (side *Scene, age time.Duration) {
	switch result := f.View == Result || f.View == ""; {
	case f.View == To, result && f.ended(t):
		return &f.To, f.ToAge
	case f.View == From, result && t < f.Start:
		return &f.From, f.FromAge
	}
	return nil, 0
}

// Draw paints the moment t.
func (f *Fade) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	if side, age := f.alone(t); side != nil {
		before := timing.Never
		if was != timing.Never {
			if sideThen, _ := f.alone(was); sideThen == side {
				before = age + was - f.Start
			}
		}
		return (*side).Draw(dst, before, age+t-f.Start)
	}
	schematic, hasSchema := f.Transition.(transition.Schematic)
	switch {
	case f.View == Matte:
		alpha := f.alphas(dst.Rect, t)
		return f.paintGrey(dst, func(x, y int) uint8 { return 255 - alpha.Pix[alpha.PixOffset(x, y)] })
	case f.View == Alpha:
		alpha := f.alphas(dst.Rect, t)
		return f.paintGrey(dst, func(x, y int) uint8 { return alpha.Pix[alpha.PixOffset(x, y)] })
	case f.View == Schema && hasSchema:
		return f.paintGrey(dst, func(x, y int) uint8 { return uint8(schematic.Level(x, y) >> 8) })
	case f.View == Schema: // a chequerboard, as for nothing in an editor
		return f.paintGrey(dst, func(x, y int) uint8 { return uint8(48 + 16*((x^y)>>4&1)) })
	}
	from, sameFrom := f.Offscreens.picture(0, f.From, dst.Rect, f.FromAge+t-f.Start)
	to, sameTo := f.Offscreens.picture(1, f.To, dst.Rect, f.ToAge+t-f.Start)
	before := timing.Never
	if sameFrom && sameTo && was == f.mixed {
		before, _ = f.progress(was)
	}
	f.mixed = t
	elapsed, total := f.progress(t)
	return f.Transition.Mix(dst, from, to, before, elapsed, total)
}

// Until returns when the picture at t changes.
func (f *Fade) Until(t time.Duration) time.Duration {
	until := later(f.Start-f.ToAge, f.To.Until(f.ToAge+t-f.Start))
	if !f.ended(t) || f.View == From {
		until = min(until, later(f.Start-f.FromAge, f.From.Until(f.FromAge+t-f.Start)))
	}
	elapsed, total := f.progress(t)
	switch {
	case elapsed >= total:
		return until
	case f.Rate > 0:
		return min(until, f.Start+min(f.Over, timing.Hertz(f.Rate).Start(int64(elapsed)+1)))
	}
	return min(until, f.Start+min(f.Over, f.Transition.Until(elapsed, total)))
}

// later adds a time that may be Forever to a moment.
func later(moment, by time.Duration) time.Duration {
	if by >= timing.Forever-max(0, moment) {
		return timing.Forever
	}
	return moment + by
}

// Probe returns the schema's level and From's alpha at a pixel of a tile.
func (f *Fade) Probe(tile image.Rectangle, at image.Point, t time.Duration) (level uint16, alpha uint8, ok bool) {
	if schematic, ok := f.Transition.(transition.Schematic); ok {
		return schematic.Level(at.X, at.Y), f.alphas(tile, t).AlphaAt(at.X, at.Y).A, true
	}
	return 0, 0, false
}

func (f *Fade) alphas(tile image.Rectangle, t time.Duration) *image.Alpha {
	if f.alpha == nil {
		f.alpha = image.NewAlpha(tile)
	}
	elapsed, total := f.progress(t)
	f.Transition.(transition.Masker).Alpha(f.alpha, elapsed, total)
	return f.alpha
}

func (f *Fade) paintGrey(dst *image.RGBA, level func(x, y int) uint8) []image.Rectangle {
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
			grey := level(x, y)
			*(*[4]uint8)(dst.Pix[dst.PixOffset(x, y):]) = [4]uint8{grey, grey, grey, 255}
		}
	}
	f.whole[0] = dst.Rect
	return f.whole[:]
}

// A Sequence is fades in the order of their starts, each out of the one before.
type Sequence []*Fade

func (s Sequence) index(t time.Duration) int {
	i := len(s) - 1
	for i > 0 && s[i].Start > t {
		i--
	}
	return i
}

// At returns the fade that t is in or comes after, or nil if there are none.
func (s Sequence) At(t time.Duration) *Fade {
	if len(s) == 0 {
		return nil
	}
	return s[s.index(t)]
}

// Draw paints the moment t.
func (s Sequence) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	if s.index(was) != s.index(t) {
		was = timing.Never
	}
	return s.At(t).Draw(dst, was, t)
}

// Until returns when the picture at t changes.
func (s Sequence) Until(t time.Duration) time.Duration {
	i := s.index(t)
	if i+1 < len(s) {
		return min(s[i].Until(t), s[i+1].Start)
	}
	return s[i].Until(t)
}
