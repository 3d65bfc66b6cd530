package kiosk

import (
	"image"
	"log"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A message is words above the show. They are set in the background, since
// their letters may have to be looked for among the system's fonts.
type message struct {
	words  string
	since  time.Time
	length time.Duration // 0 for as long as it is not cleared
	greets bool          // it is the kiosk's own

	view    pixels.View // that it is being set for
	setting chan *image.RGBA
}

func (k *Kiosk) say(words string, length time.Duration) {
	k.message = message{words: words, since: k.now, length: length, greets: k.current == nil}
	if words == "" {
		k.lower()
	}
}

func (k *Kiosk) lower() { k.above, k.changed = nil, k.changed || k.above != nil }

func (k *Kiosk) keepMessage() {
	m := &k.message
	switch {
	case m.words == "":
	case m.length > 0 && k.now.Sub(m.since).Abs() >= m.length:
		k.say("", 0)
	case k.current.Notice == deck.Night && !m.greets: // it comes back in the morning
		m.view, m.setting = pixels.View{}, nil
		k.lower()
	case m.view != k.current.View:
		view, words, fonts, setting := k.current.View, m.words, k.current.Fonts(), make(chan *image.RGBA, 1)
		m.view, m.setting = view, setting
		k.lower()
		go func() {
			defer func() { // a font that breaks the shaper costs only the message
				if failure := recover(); failure != nil {
					log.Printf("the message cannot be set: %v", failure)
				}
			}()
			label := fonts.Label(words, 2*show.Em(view.Stage), view.Stage.Mul(3).Div(4))
			label.Rect = label.Rect.Add(view.Stage.Sub(label.Rect.Size()).Div(2))
			setting <- view.Adopt(label)
		}()
	default:
		select {
		case k.above = <-m.setting:
			k.changed = true
		default:
		}
	}
}
