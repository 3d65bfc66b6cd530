package deck

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/lestrrat-go/strftime"

	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/metadata"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene"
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

// title lays the entry's title over a scene, and so goes through a fade with it.
func (b builder) title(s scene.Scene) scene.Scene {
	view := b.View
	if effect := b.Slide.Effect; effect != nil {
		banner := b.made.Fonts().Banner(b.Entry.Title, view.Stage, effect.Solid())
		return &scene.Layered{Scene: s, Layers: []scene.Layer{scene.Waving(banner, view)}}
	}
	var paper color.Color
	if c, isColour := b.Slide.BackgroundColour(); isColour && b.Item.Path == "" {
		paper = c
	}
	return scene.Under(view.Adopt(b.made.Fonts().Title(b.Entry.Title, view.Stage, paper)), s)
}

// captions gives each picture its own. A text with no fields is said once.
func (b builder) captions(shots []load.Shot) {
	format, view, said := b.Entry.CaptionFormat(), b.View, ""
	em := text.Em(view.Stage)
	for _, shot := range shots {
		area := cmp.Or(shot.Pane, image.Rectangle{Max: view.Stage})
		words, _ := timeout.Watch(b.Context, shot.Path, func(func()) (string, error) {
			return metadata.CaptionOn(b.Today, format, shot.Path), nil
		})
		words = strings.TrimSpace(words)
		if words != "" && (words != said || words != strings.TrimSpace(format)) {
			label := b.made.Fonts().Label(words, em, image.Pt(area.Dx()-2*em, max(area.Dy()/3, 5*em)))
			label.Rect = label.Rect.Add(image.Pt(area.Min.X+em, area.Max.Y-em-label.Rect.Dy()))
			b.made.Labels = append(b.made.Labels, b.made.label(label, words))
		}
		said = words
	}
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
	label := s.Fonts().Label(words, em, image.Pt(max(stage.X*3/5, 5*em), max(stage.Y/4, 2*em)))
	label.Rect = label.Rect.Add(image.Pt(stage.X-em-label.Rect.Dx(), em))
	return s.label(label, words)
}

func (s *Slide) label(whole *image.RGBA, words string) Label {
	says := fmt.Sprint(whole.Rect, s.Entry.Slide().Font, words)
	return Label{s.View.Adopt(whole), says}
}
