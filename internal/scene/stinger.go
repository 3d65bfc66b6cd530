package scene

import (
	"image"
	"image/color"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
)

// A Stinger brings a cover in over transparency, and takes it away again. Alone
// among scenes it is not opaque: its pixels have straight alpha, as in image.NRGBA.
type Stinger struct {
	cover       *image.RGBA
	transition  transition.Transition
	from, until time.Duration // it holds
	length      time.Duration

	black, white, overWhite *image.RGBA
	whole                   [1]image.Rectangle
}

// NewStinger returns a stinger that shows only its cover from one moment until another.
func NewStinger(
	cover *image.RGBA, by transition.Transition, view pixels.View, from, until, length time.Duration,
) *Stinger {
	return &Stinger{
		cover: cover, transition: by, from: from, until: until, length: length, whole: [1]image.Rectangle{view.Tile},
		black: Plain(color.RGBA{A: 255}, view).Picture, white: Plain(color.RGBA{255, 255, 255, 255}, view).Picture,
		overWhite: view.Canvas(),
	}
}

// Draw paints the transition over black and over white. What differs between the
// two is what shows through.
func (s *Stinger) Draw(dst *image.RGBA, _, t time.Duration) []image.Rectangle {
	s.drawOver(dst, s.black, t)
	s.drawOver(s.overWhite, s.white, t)
	left, right := dst.Rect.Min.X, dst.Rect.Max.X
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		row := pixels.Row(dst, y, left, right)
		pixels.RecoverAlpha(row, pixels.Row(s.overWhite, y, left, right))
		pixels.Unpremultiply(row, pixels.Row(s.cover, y, left, right))
	}
	return s.whole[:]
}

func (s *Stinger) drawOver(dst, ground *image.RGBA, t time.Duration) {
	switch {
	case t < s.from:
		s.transition.Mix(dst, ground, s.cover, timing.Never, t, s.from)
	case t <= s.until:
		pixels.Copy(dst, s.cover, dst.Rect)
	default:
		s.transition.Mix(dst, s.cover, ground, timing.Never, t-s.until, s.length-s.until)
	}
}

// Until returns t until the end.
func (s *Stinger) Until(t time.Duration) time.Duration {
	if t >= s.length {
		return timing.Forever
	}
	return t
}
