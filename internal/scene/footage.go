package scene

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/yuv"
)

// Footage is a scene whose picture may be a frame of a video, which an export can then take without drawing.
type Footage interface {
	// Decoded returns the moment t in the yuv.Standard format, with the tile's bounds, if it is a decoded frame
	// that nothing is drawn on, and else nil. The frame is the scene's own, until it is next asked for anything.
	Decoded(t time.Duration) *yuv.Picture
}

// Decoded is Footage's method, for any scene.
func Decoded(s Scene, t time.Duration) *yuv.Picture {
	if footage, ok := s.(Footage); ok {
		return footage.Decoded(t)
	}
	return nil
}

// Decoded is that of the one scene that shows, before the fade or after it.
func (f *Fade) Decoded(t time.Duration) *yuv.Picture {
	side, age := f.alone(t)
	if side == nil {
		return nil
	}
	return Decoded(*side, age+t-f.Start)
}

// Decoded is that of the fade at t.
func (s Sequence) Decoded(t time.Duration) *yuv.Picture { return s.At(t).Decoded(t) }

// Decoded is the scene's, while no layer shows.
func (l *Layered) Decoded(t time.Duration) *yuv.Picture {
	for _, layer := range l.Layers {
		if layer.opacity(t) > 0 && !layer.Picture.Rect.Empty() {
			return nil
		}
	}
	return Decoded(l.Scene, t)
}

// Decoded is the scene's.
func (a *Audible) Decoded(t time.Duration) *yuv.Picture { return Decoded(a.Scene, t) }
