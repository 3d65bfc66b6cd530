// Package sdlfade fades one SDL surface into another, steered by a greyscale
// schema whose bright parts go first.
//
// [FonduEnchaine] plays a whole fade in a window. A [Fade] draws any moment of
// one, for a program that has its own loop.
package sdlfade

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/blend"
	"github.com/fxdemo/fxdemo/internal/schema"
)

// A Fade is a schema and a law. The schema is a copy of a picture's red channel,
// with transparent as black, stretched to whatever size is drawn.
//
// Only one goroutine may use a Fade at a time. It allocates no Go memory until
// the size changes.
type Fade struct {
	law      blend.Law
	schema   *image.Gray16
	prepared *blend.Fade
}

// Classic returns the article's fade, byte for byte, at a speed from 1 (fast) to
// 255 (slow). After elapsed of total it shows pass floor(255*elapsed/total).
// A schema from [Builtin] is darkened first, so that its shape shows.
func Classic(schema image.Image, speed int) (*Fade, error) {
	if speed < 1 || speed > 255 {
		return nil, fmt.Errorf("sdlfade: the speed must be from 1 to 255, not %d", speed)
	}
	if b, ok := schema.(builtin); ok {
		schema = b.darkened()
	}
	return newFade(blend.NewClassic(speed), schema)
}

// Smooth returns a fade whose soft edge travels from the schema's brightest
// level to its darkest in the whole of the time. Softness is the edge's width,
// from 0 (hard) to 1. A flat schema gives a plain crossfade.
func Smooth(schema image.Image, softness float64) (*Fade, error) {
	if softness >= 0 && softness <= 1 { // which NaN is not
		return newFade(blend.Smooth(softness), schema)
	}
	return nil, fmt.Errorf("sdlfade: the softness must be from 0 to 1, not %v", softness)
}

func newFade(law blend.Law, img image.Image) (*Fade, error) {
	if img == nil || img.Bounds().Empty() {
		return nil, errors.New("sdlfade: the schema is empty")
	}
	levels := schema.FromImage(img)
	return &Fade{law, levels, blend.NewFade(law, levels)}, nil
}

func (f *Fade) at(size image.Point) *blend.Fade {
	if f.prepared.Size() != size {
		f.prepared = blend.NewFade(f.law, schema.Stretch(f.schema, size))
	}
	return f.prepared
}

// Alpha fills dst with the first picture's alpha after elapsed of total: 255
// where only it shows, and 0 where only the second does.
func (f *Fade) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	if !dst.Rect.Empty() {
		f.at(dst.Rect.Size()).Alpha(dst, elapsed, total)
	}
}

type builtin struct{ *image.Gray16 }

func (b builtin) darkened() image.Image { return schema.Darken(b.Gray16) }

// Builtin computes a built-in schema, such as "iris", "clock" or "clouds", in
// 16 bits and with evenly spread levels. The error for a wrong name lists them.
// Width and height are from 1 to 16384.
func Builtin(name string, width, height int) (image.Image, error) {
	if min(width, height) < 1 || max(width, height) > 16384 {
		return nil, fmt.Errorf("sdlfade: a schema's sides must be from 1 to 16384, not %dx%d", width, height)
	}
	levels, err := schema.Builtin(name, image.Pt(width, height))
	if err != nil {
		return nil, fmt.Errorf("sdlfade: %w", err)
	}
	return builtin{levels}, nil
}
