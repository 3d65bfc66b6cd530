package scene

import (
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// A Ramp is the time that a layer takes to come or to go.
type Ramp struct{ Start, Length time.Duration }

// level goes from 0 to 255.
func (r *Ramp) level(t time.Duration) uint32 {
	switch {
	case t >= r.Start+r.Length:
		return 255
	case t <= r.Start:
		return 0
	}
	return uint32(255 * float64(t-r.Start) / float64(r.Length))
}

func (r *Ramp) until(t time.Duration) time.Duration {
	if r == nil || t >= r.Start+r.Length {
		return timing.Forever
	}
	return max(t, r.Start)
}

// A Layer is a picture that lies over a scene.
type Layer struct {
	Picture *image.RGBA // premultiplied, as View.Adopt returns it
	sway    *sway       // if not nil, it redraws the Picture as time goes on
	In, Out *Ramp       // nil if it is there from the start, or to the end
}

func (l Layer) opacity(t time.Duration) uint32 {
	opacity := uint32(255)
	if l.In != nil {
		opacity = l.In.level(t)
	}
	if l.Out != nil {
		opacity = min(opacity, 255-l.Out.level(t))
	}
	return opacity
}

// Layered is a scene with layers over it. It keeps what they cover, so that the
// scene can go on drawing only what it changes. After a change to its fields,
// the next Draw must be afresh.
type Layered struct {
	Scene  Scene
	Layers []Layer

	drawn   time.Duration
	under   []image.RGBA
	changed []image.Rectangle
}

// Draw paints the moment t.
func (l *Layered) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	if was != l.drawn || len(l.under) != len(l.Layers) {
		was, l.under = timing.Never, slices.Grow(l.under[:0], len(l.Layers))[:len(l.Layers)]
	}
	for i := len(l.under) - 1; i >= 0 && was != timing.Never; i-- {
		pixels.Copy(dst, &l.under[i], l.under[i].Rect)
	}
	l.drawn, l.changed = t, append(l.changed[:0], l.Scene.Draw(dst, was, t)...)
	for i, layer := range l.Layers {
		area, opacity, under := layer.Picture.Rect, layer.opacity(t), &l.under[i]
		moved := layer.sway != nil && opacity > 0 && layer.sway.set(t, was)
		if was != timing.Never && (opacity != layer.opacity(was) || moved) && !area.Empty() {
			l.changed = append(l.changed, area)
		}
		if opacity == 0 {
			area = image.Rectangle{}
		}
		bytes := 4 * area.Dx() * area.Dy()
		*under = image.RGBA{Pix: slices.Grow(under.Pix[:0], bytes)[:bytes], Stride: 4 * area.Dx(), Rect: area}
		pixels.Copy(under, dst, area)
		over(dst, layer.Picture, area, opacity)
	}
	return l.changed
}

// Until returns when the picture at t changes.
func (l *Layered) Until(t time.Duration) time.Duration {
	until := l.Scene.Until(t)
	for _, layer := range l.Layers {
		until = min(until, layer.In.until(t), layer.Out.until(t))
		if layer.sway != nil && t < layer.sway.rest && layer.opacity(t) > 0 {
			return t
		}
	}
	return until
}

func over(dst, src *image.RGBA, area image.Rectangle, opacity uint32) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		to, from := pixels.Row(dst, y, area.Min.X, area.Max.X), pixels.Row(src, y, area.Min.X, area.Max.X)
		kernel.Over(to, from, uint8(opacity))
	}
}

// Poster draws a scene's first moment, with the layers that are still to come in.
func Poster(dst *image.RGBA, s Scene) {
	switch s := s.(type) {
	case *Audible:
		Poster(dst, s.Scene)
	case *Layered:
		Poster(dst, s.Scene)
		for _, layer := range s.Layers {
			if layer.sway != nil {
				layer.sway.set(0, 0)
			}
			over(dst, layer.Picture, layer.Picture.Rect, 255)
		}
	default:
		s.Draw(dst, timing.Never, 0)
	}
}

// Under returns a scene with a picture laid over it for good.
func Under(picture *image.RGBA, s Scene) Scene {
	if still, ok := s.(*Still); ok {
		flat := *still.Picture
		flat.Pix = slices.Clone(flat.Pix)
		over(&flat, picture, picture.Rect, 255)
		return &Still{Picture: &flat}
	}
	return &Layered{Scene: s, Layers: []Layer{{Picture: picture}}}
}
