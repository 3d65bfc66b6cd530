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
	"github.com/fxdemo/fxdemo/internal/show"
)

// This file sets a slide's words.

// Fonts returns those that the slide is written in.
func (s *Slide) Fonts() *text.Fonts { return cmp.Or(s.fonts, text.Usual()) }

func (b builder) openFonts() {
	if path := b.Options.Font; path != "" {
		b.note(path)
		b.attempt(path, "using the usual fonts", func() (err error) {
			b.fonts, err = timeout.Watch(b.Context, path, func(func()) (*text.Fonts, error) { return text.Open(path) })
			return err
		})
	}
	if words := b.Time(time.Time{}); words != "" {
		b.Clock(words) // any search for its letters is done now, and not while drawing
	}
}

// title lays the entry's title over a scene, and so goes through a fade with it.
func (b builder) title(s scene.Scene) scene.Scene {
	view := b.View
	if effect := b.Options.Effect; effect != nil {
		banner := b.Fonts().Banner(b.Entry.Title, view.Stage, effect.Solid())
		return &scene.Layered{Scene: s, Layers: []scene.Layer{scene.Waving(banner, view)}}
	}
	var paper color.Color
	if c, isColour := b.Options.BackgroundColour(); isColour && b.Item.Path == "" {
		paper = c
	}
	return scene.Under(view.Adopt(b.Fonts().Title(b.Entry.Title, view.Stage, paper)), s)
}

// captions gives each picture its own. A text with no fields is said once.
func (b builder) captions() {
	format, view, said := b.Entry.CaptionFormat(), b.View, ""
	em := show.Em(view.Stage)
	for _, p := range panes(view.Stage, b.Item.Path, b.partner()) {
		words, _ := timeout.Watch(b.Context, p.path, func(func()) (string, error) {
			return metadata.CaptionOn(b.Today, format, p.path), nil
		})
		words = strings.TrimSpace(words)
		if words != "" && (words != said || words != strings.TrimSpace(format)) {
			label := b.Fonts().Label(words, em, image.Pt(p.area.Dx()-2*em, max(p.area.Dy()/3, 5*em)))
			label.Rect = label.Rect.Add(image.Pt(p.area.Min.X+em, p.area.Max.Y-em-label.Rect.Dy()))
			b.Labels = append(b.Labels, b.label(label, words))
		}
		said = words
	}
}

// Time returns what the slide's clock says, which is nothing if it has none.
func (s *Slide) Time(now time.Time) string {
	if s == nil || s.Notice == Night || !s.Entry.Options.ShowsClock() {
		return ""
	}
	words, _ := strftime.Format(cmp.Or(s.Entry.Options.ClockFormat, "%H:%M"), now) // the option has checked it
	return strings.TrimSpace(words)
}

// Clock returns the label that says a Time.
func (s *Slide) Clock(words string) Label {
	stage := s.View.Stage
	em := show.Em(stage)
	label := s.Fonts().Label(words, em, image.Pt(max(stage.X*3/5, 5*em), max(stage.Y/4, 2*em)))
	label.Rect = label.Rect.Add(image.Pt(stage.X-em-label.Rect.Dx(), em))
	return s.label(label, words)
}

func (s *Slide) label(whole *image.RGBA, words string) Label {
	says := fmt.Sprint(whole.Rect, s.Entry.Options.Font, words)
	return Label{s.View.Adopt(whole), says}
}
