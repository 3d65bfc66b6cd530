package kiosk

import (
	"cmp"
	"image"
	"log"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/media/text"
)

// A message is words above the show. They are set in the background, since
// their letters may have to be looked for among the system's fonts.
type message struct {
	text     string
	since    time.Time
	length   time.Duration // 0 for as long as it is not cleared
	bottom   bool
	greeting bool     // it is the kiosk's own, and shows at night
	beneath  *message // the standing one, which comes back when this ends

	view    pixels.View // that it is being set for
	setting chan *image.RGBA
	set     *image.RGBA
}

// giveWay puts another message in m's place. A timed one only covers one that stands.
func (m *message) giveWay(next message) {
	if next.text != "" && next.length > 0 {
		next.beneath = m.beneath
		if m.length == 0 {
			next.beneath = new(*m)
		}
	}
	*m = next
}

// picture returns the message as it lies over a slide, or nil if it does not.
func (m *message) picture(over *deck.Slide, now time.Time) *image.RGBA {
	if m.length > 0 && now.Sub(m.since).Abs() >= m.length {
		*m = *cmp.Or(m.beneath, new(message))
	}
	if m.text == "" || over.Notice == deck.Night && !m.greeting {
		return nil
	}
	if m.view != over.View {
		m.view, m.setting, m.set = over.View, make(chan *image.RGBA, 1), nil
		go typeset(*m, over)
	}
	select {
	case m.set = <-m.setting:
	default:
	}
	return m.set
}

func typeset(m message, over *deck.Slide) {
	defer func() { // a font that breaks the shaper costs only the message
		if failure := recover(); failure != nil {
			log.Printf("the message cannot be set: %v", failure)
		}
	}()
	stage, em := m.view.Stage, text.EmOn(m.view)
	size, room := 2*em, stage.Mul(3).Div(4)
	if m.bottom { // low and wide, as a ticker is
		size, room = em*5/4, image.Pt(stage.X-em, max(stage.Y/4, 3*em))
	}
	label := over.Fonts().Label(m.text, size, room)
	corner := stage.Sub(label.Rect.Size()).Div(2)
	if m.bottom {
		corner.Y = stage.Y - label.Rect.Dy() - em/2
	}
	label.Rect = label.Rect.Add(corner)
	m.setting <- m.view.Adopt(label)
}
