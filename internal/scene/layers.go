package scene

import (
	"encoding/binary"
	"image"
	"slices"
	"time"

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
	wave    *wave       // if not nil, it redraws the Picture at each moment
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
		waves := layer.wave != nil && opacity > 0
		if waves {
			layer.wave.set(t)
		}
		if was != timing.Never && (opacity != layer.opacity(was) || waves && was != t) && !area.Empty() {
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
		if layer.wave != nil && layer.opacity(t) > 0 {
			return t
		}
	}
	return until
}

// over is image/draw's Over with an opacity, which costs that ten times as much.
func over(dst, src *image.RGBA, area image.Rectangle, opacity uint32) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		overRow(pixels.Row(dst, y, area.Min.X, area.Max.X), pixels.Row(src, y, area.Min.X, area.Max.X), opacity)
	}
}

func overRow(to, from []uint8, opacity uint32) {
	for i := 0; i+4 <= len(from); i += 4 {
		pixel := binary.LittleEndian.Uint32(from[i : i+4])
		if pixel>>24 == 0 {
			continue
		}
		faded := func(v uint32) uint32 {
			if opacity == 255 {
				return v * 0x101
			}
			return v * opacity * 0x101 / 255
		}
		p, rest := (*[4]uint8)(to[i:i+4]), (0xffff-faded(pixel>>24))*0x101
		mix := func(under uint8, v uint32) uint8 { return uint8((uint32(under)*rest/0xffff + faded(v&255)) >> 8) }
		p[0], p[1], p[2] = mix(p[0], pixel), mix(p[1], pixel>>8), mix(p[2], pixel>>16)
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
