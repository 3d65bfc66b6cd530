// Package sdlfade fades one SDL surface into another, steered by a greyscale
// schema whose bright parts go first. It is package [luma] on SDL's surfaces.
//
// [FonduEnchaine] plays a whole fade in a window. A [Fade] draws any moment of
// one, for a program that has its own loop.
package sdlfade

import (
	"errors"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/sdlfade/luma"
)

// A Fade is a schema and a law. The schema is a copy of a picture's red channel,
// with transparent as black, stretched to whatever size is drawn.
//
// Only one goroutine may use a Fade at a time. Once it has drawn, it allocates no
// Go memory until the size changes.
type Fade struct{ fade *luma.Fade }

// Classic returns the article's fade, byte for byte, at a speed from 1 (fast) to
// 255 (slow). After elapsed of total it shows pass floor(255*elapsed/total).
// A schema from [Builtin] is darkened first, so that its shape shows.
func Classic(schema image.Image, speed int) (*Fade, error) { return adopt(luma.Classic(schema, speed)) }

// Smooth returns a fade whose soft edge travels from the schema's brightest
// level to its darkest in the whole of the time. Softness is the edge's width,
// from 0 (hard) to 1. A flat schema gives a plain crossfade.
func Smooth(schema image.Image, softness float64) (*Fade, error) {
	return adopt(luma.Smooth(schema, softness))
}

func adopt(fade *luma.Fade, err error) (*Fade, error) {
	if err != nil {
		return nil, lumaError(err)
	}
	return &Fade{fade}, nil
}

// inner returns nil for a nil or zero Fade, which luma refuses.
func (f *Fade) inner() *luma.Fade {
	if f == nil {
		return nil
	}
	return f.fade
}

// Alpha fills dst with the first picture's alpha after elapsed of total: 255
// where only it shows, and 0 where only the second does. It does nothing where
// [luma.Fade.Alpha] returns an error.
func (f *Fade) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	_ = f.inner().Alpha(dst, elapsed, total)
}

// Builtin computes a built-in schema, as [luma.Builtin] does.
func Builtin(name string, width, height int) (image.Image, error) {
	schema, err := luma.Builtin(name, width, height)
	return schema, lumaError(err)
}

// lumaError puts this package's name in the place of luma's.
func lumaError(err error) error { return sdlError(errors.Unwrap(err)) }
