package transition

import (
	"image"
	"image/color"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// measured gives an alpha to a transition that moves its pictures. A twin draws
// a red FROM among green, and the alpha is red's share of the two. So shading
// does not count, and neither does the grey of a rim or a page's back.
type measured struct {
	Transition
	open func(Stage) Transition
	// The twin's. Its pictures are made when the alpha is first asked for.
	stage      Stage
	twin       Transition
	red, drawn *image.RGBA
}

func (m *measured) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	if m.twin == nil {
		m.stage.View.BGRA = false
		m.stage.Background = m.stage.View.Plain(color.RGBA{G: 255, A: 255})
		m.red, m.drawn = m.stage.View.Plain(color.RGBA{R: 255, A: 255}), m.stage.View.Canvas()
		m.twin = m.open(m.stage)
	}
	m.twin.Mix(m.drawn, m.red, m.stage.Background, timing.Never, elapsed, total)
	for y := range dst.Rect.Dy() {
		drawn, row := m.drawn.Pix[y*m.drawn.Stride:], dst.Pix[y*dst.Stride:][:dst.Rect.Dx()]
		for x := range row {
			grey := int(drawn[4*x+2])
			row[x] = redShare(int(drawn[4*x])-grey, int(drawn[4*x+1])-grey, 0)
		}
	}
}

// redShare returns red's part of the two as an alpha, or another alpha if neither shows.
func redShare(red, green int, neither uint8) uint8 {
	if red, green = max(0, red), max(0, green); red+green == 0 {
		return neither
	}
	return uint8((255*red + (red+green)/2) / (red + green))
}
