package deck

import (
	"image"
	"image/color"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// A Notice is what the screen says in place of a scene.
type Notice struct{ Title, Detail string }

// The notices.
var (
	Night   = &Notice{}
	Looking = &Notice{"Looking for pictures", "The show starts in a moment."}
	Idle    = &Notice{"Nothing to show just now", "The show goes on by itself at its next hour."}
	Empty   = &Notice{"No pictures to show", "The show starts by itself when there are some."}
)

// Slide returns the notice's slide, and reads no file. Nil fonts are the usual ones.
func (n *Notice) Slide(r Request, fonts *text.Fonts) *Slide {
	s := &Slide{Request: r, Record: new(load.Record), Transition: transition.Crossfade(r.View), fonts: fonts}
	if n == Night {
		s.Scene = scene.Plain(color.RGBA{A: 255}, r.View)
		return s
	}
	size := r.View.Stage
	page := scene.Plain(text.Paper, pixels.Whole(size)).Picture
	large := s.Fonts().Pen(text.EmOn(r.View))
	small := s.Fonts().Pen(max(8, large.Size*3/5))
	large.Write(page, image.Pt((size.X-large.Width(n.Title))/2, size.Y/2-large.Line()), text.Bright, n.Title)
	small.Write(page, image.Pt((size.X-small.Width(n.Detail))/2, size.Y/2+small.Size/4), text.Dim, n.Detail)
	s.Scene = scene.NewStill(page, r.View)
	return s
}
