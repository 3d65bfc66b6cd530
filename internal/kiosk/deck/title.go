package deck

import (
	"cmp"
	"image/color"
	"time"

	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
)

// title lays the entry's title over a scene, and so goes through a fade with it.
func (b builder) title(s scene.Scene, floor int) scene.Scene {
	look, view, fonts := b.Slide.Title, b.View, b.made.Fonts()
	if look.Floor = floor; b.Slide.Logo != "" || b.Slide.ShowsClock() {
		look.Ceiling = text.Em(view.Stage) + view.Stage.Y/8
	}
	var paper color.Color
	if e := b.Slide.Effect; e != nil {
		look.Style = cmp.Or(look.Style, text.Chrome)
		if e.Solid() {
			look.At = cmp.Or(look.At, text.Bottom)
		}
	} else if c, isColour := b.Slide.BackgroundColour(); isColour && b.Item.Path == "" {
		paper = c
	}
	if look.Style == text.Chrome {
		banner := fonts.Banner(b.Entry.Title, view.Stage, look, b.hues()...)
		return &scene.Layered{Scene: s, Layers: []scene.Layer{scene.Waving(banner, view)}}
	}
	words := fonts.Title(b.Entry.Title, view.Stage, look, paper)
	if look.Style != text.Plain {
		return scene.Under(view.Adopt(words), s)
	}
	// It begins in the middle of the fade in, and leaves most of a short scene for reading.
	in := scene.Ramp{Start: b.Slide.Over / 2, Length: min(time.Second, b.Length/5)}
	var layers []scene.Layer
	if paper == nil {
		layers = []scene.Layer{{Picture: view.Adopt(look.Veil(words.Rect, view.Stage)), In: &in}}
	}
	return &scene.Layered{Scene: s, Layers: append(layers, scene.Rising(words, view, in))}
}

// hues returns those of the scene's tunnel, if it has one.
func (b builder) hues() []color.RGBA {
	if b.Entry.Behind != nil {
		return effect.Hues(b.Entry.Behind.Slide.Effect)
	}
	return effect.Hues(b.Slide.Effect)
}
