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
	cover          *image.RGBA
	transition     transition.Transition
	middle, length time.Duration

	black, white, overWhite *image.RGBA
	whole                   [1]image.Rectangle
}

// NewStinger returns a stinger that shows only its cover at the moment middle.
func NewStinger(cover *image.RGBA, by transition.Transition, view pixels.View, middle, length time.Duration) *Stinger {
	return &Stinger{
		cover: cover, transition: by, middle: middle, length: length, whole: [1]image.Rectangle{view.Tile},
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
		overWhite, cover := pixels.Row(s.overWhite, y, left, right), pixels.Row(s.cover, y, left, right)
		for i := 0; i < len(row); i += 4 {
			straighten((*[4]uint8)(row[i:]), (*[4]uint8)(overWhite[i:]), (*[4]uint8)(cover[i:]))
		}
	}
	return s.whole[:]
}

func (s *Stinger) drawOver(dst, ground *image.RGBA, t time.Duration) {
	if t < s.middle {
		s.transition.Mix(dst, ground, s.cover, timing.Never, t, s.middle)
	} else {
		s.transition.Mix(dst, s.cover, ground, timing.Never, t-s.middle, s.length-s.middle)
	}
}

// straighten turns a pixel that was drawn over black into a colour and an alpha.
// Where the alpha is low, many colours give the same picture. It takes the one
// nearest the cover's, so that scaling and 4:2:0 find no black to spread.
func straighten(pixel, overWhite, cover *[4]uint8) {
	through := 0
	for c := range 3 {
		through += int(overWhite[c]) - int(pixel[c])
	}
	alpha := 255 - min(255, max(0, (through+1)/3))
	pixel[3] = uint8(alpha)
	switch alpha {
	case 255:
	case 0:
		copy(pixel[:3], cover[:3])
	default:
		for c := range 3 {
			level := 255 * int(pixel[c])
			least, most := (level-255+alpha-1)/alpha, (level+127)/alpha
			pixel[c] = uint8(min(255, max(least, min(most, int(cover[c])))))
		}
	}
}

// Until returns t until the end.
func (s *Stinger) Until(t time.Duration) time.Duration {
	if t >= s.length {
		return timing.Forever
	}
	return t
}
