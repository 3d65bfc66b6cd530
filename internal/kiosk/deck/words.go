package deck

import (
	"cmp"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/lestrrat-go/strftime"

	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/metadata"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// This file sets a slide's words.

// Fonts returns those that the slide is written in.
func (s *Slide) Fonts() *text.Fonts { return cmp.Or(s.fonts, text.Usual()) }

func (b builder) openFonts() {
	b.Attempt(load.Problem{Name: b.Slide.Font, Consequence: "using the usual fonts"}, func() (err error) {
		b.made.fonts, err = b.Fonts()
		return err
	})
	if words := b.made.Time(time.Time{}); words != "" {
		b.made.Clock(words) // any search for its letters is done now, and not while drawing
	}
}

// captions gives each picture its own. A text with no fields is said once. Top is that of the last.
func (b builder) captions(shots []load.Shot) (labels []Label, top int) {
	format, view, said := b.Entry.CaptionFormat(), b.View, ""
	for _, shot := range shots {
		area := cmp.Or(shot.Pane, image.Rectangle{Max: view.Stage})
		words, _ := timeout.Watch(b.Context, shot.Path, func(func()) (string, error) {
			return metadata.CaptionOn(b.Today, format, shot.Path), nil
		})
		words = strings.TrimSpace(words)
		if words != "" && (words != said || words != strings.TrimSpace(format)) {
			label := b.made.Fonts().Caption(words, view, area)
			top = label.Rect.Min.Y
			labels = append(labels, b.made.label(label, words))
		}
		said = words
	}
	return labels, top
}

// Time returns what the slide's clock says, which is nothing if it has none.
func (s *Slide) Time(now time.Time) string {
	if s == nil || s.Notice == Night || !s.Entry.Slide().ShowsClock() {
		return ""
	}
	words, _ := strftime.Format(cmp.Or(s.Entry.Slide().ClockFormat, "%H:%M"), now) // the option has checked it
	return strings.TrimSpace(words)
}

// Clock returns the label that says a Time.
func (s *Slide) Clock(words string) Label {
	stage := s.View.Stage
	em := text.Em(stage)
	label := s.Fonts().Label(words, text.EmOn(s.View), image.Pt(max(stage.X*3/5, 5*em), max(stage.Y/4, 2*em)))
	label.Rect = label.Rect.Add(image.Pt(stage.X-em-label.Rect.Dx(), em))
	return s.label(label, words)
}

func (s *Slide) label(whole *image.RGBA, words string) Label {
	says := fmt.Sprint(whole.Rect, s.Entry.Slide().Font, words)
	return Label{s.View.Adopt(whole), says}
}
