package scene

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
)

// A Look is which picture of a fade is shown.
type Look string

// The looks.
const (
	Result Look = "result"
	Alpha  Look = "alpha"
	Matte  Look = "matte"
	Schema Look = "schema"
	From   Look = "from"
	To     Look = "to"

	// Difference is for a transition.Difference, which does not end on the second picture.
	Difference Look = "difference"
)

// A Fade is a scene that goes from one scene to another, and then stays on it.
type Fade struct {
	From, To       Scene
	Transition     transition.Transition
	Start, Over    time.Duration
	FromAge, ToAge time.Duration // the scenes' own times at Start
	Rate           int           // classic passes a second, or 0 to spread them over the fade
	Look           Look
	Wings          *Wings // stills need none

	mixed time.Duration // the moment of the last Mix
	alpha *image.Alpha
	whole [1]image.Rectangle
}

// Wings are where two moving scenes are drawn before they are mixed. The fades
// of one show share them.
type Wings [2]wing

type wing struct {
	picture *image.RGBA
	scene   Scene
	moment  time.Duration
}

// picture returns a moment of a scene, and whether it is as at the last call.
func (w *Wings) picture(side int, s Scene, tile image.Rectangle, t time.Duration) (_ *image.RGBA, same bool) {
	if still, ok := s.(*Still); ok {
		return still.Picture, true
	}
	wing := &w[side]
	if wing.picture == nil || wing.picture.Rect != tile {
		wing.picture, wing.scene = image.NewRGBA(tile), nil
	}
	was := wing.moment
	if wing.scene != s {
		was = timing.Never
	}
	wing.scene, wing.moment = s, t
	return wing.picture, len(s.Draw(wing.picture, was, t)) == 0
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

// Draw paints the moment t.
func (f *Fade) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	gauge, gauged := f.Transition.(transition.Gauge)
	switch {
	case f.Look == From:
		return f.From.Draw(dst, timing.Never, f.FromAge+t-f.Start)
	case f.Look == Matte:
		alpha := f.alphas(dst.Rect, t)
		return f.paintGrey(dst, func(x, y int) uint8 { return 255 - alpha.Pix[alpha.PixOffset(x, y)] })
	case f.Look == Alpha:
		alpha := f.alphas(dst.Rect, t)
		return f.paintGrey(dst, func(x, y int) uint8 { return alpha.Pix[alpha.PixOffset(x, y)] })
	case f.Look == Schema && gauged:
		return f.paintGrey(dst, func(x, y int) uint8 { return uint8(gauge.Level(x, y) >> 8) })
	case f.Look == Difference:
	case f.ended(t) && was != timing.Never && f.ended(was):
		return f.To.Draw(dst, f.ToAge+was-f.Start, f.ToAge+t-f.Start)
	case f.ended(t) || f.Look == To:
		return f.To.Draw(dst, timing.Never, f.ToAge+t-f.Start)
	case t < f.Start && was != timing.Never && was < f.Start:
		return f.From.Draw(dst, f.FromAge+was-f.Start, f.FromAge+t-f.Start)
	case t < f.Start:
		return f.From.Draw(dst, timing.Never, f.FromAge+t-f.Start)
	}
	from, sameFrom := f.Wings.picture(0, f.From, dst.Rect, f.FromAge+t-f.Start)
	to, sameTo := f.Wings.picture(1, f.To, dst.Rect, f.ToAge+t-f.Start)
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
	if !f.ended(t) || f.Look == From {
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
	if gauge, ok := f.Transition.(transition.Gauge); ok {
		return gauge.Level(at.X, at.Y), f.alphas(tile, t).AlphaAt(at.X, at.Y).A, true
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
