// Package luma fades one picture into another, steered by a greyscale schema
// whose bright parts go first. It needs no cgo, and gives the bytes that package
// sdlfade gives on SDL surfaces.
package luma

import (
	"fmt"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
)

// A Fade is a schema and a law. The schema is a copy of a picture's red channel,
// with transparent as black, stretched to whatever size is drawn.
//
// Only one goroutine may use a Fade at a time. It allocates when it first draws,
// and again when the size changes.
type Fade struct {
	law      wipe.Law
	schema   *image.Gray16
	prepared *wipe.Fade
}

// Classic returns the article's fade, byte for byte, at a speed from 1 (fast) to
// 255 (slow). After elapsed of total it shows pass floor(255*elapsed/total).
// A schema from [Builtin] is darkened first, so that its shape shows.
func Classic(schema image.Image, speed int) (*Fade, error) {
	if speed < 1 || speed > 255 {
		return nil, errorf("the speed must be from 1 to 255, not %d", speed)
	}
	if b, ok := schema.(builtin); ok {
		schema = b.darkened()
	}
	return newFade(wipe.NewClassic(speed), schema)
}

// Smooth returns a fade whose soft edge travels from the schema's brightest
// level to its darkest in the whole of the time. Softness is the edge's width,
// from 0 (hard) to 1. A flat schema gives a plain crossfade.
func Smooth(schema image.Image, softness float64) (*Fade, error) {
	if softness >= 0 && softness <= 1 { // which NaN is not
		return newFade(wipe.Smooth(softness), schema)
	}
	return nil, errorf("the softness must be from 0 to 1, not %v", softness)
}

func newFade(law wipe.Law, img image.Image) (*Fade, error) {
	levels, err := levelsOf(img)
	if err != nil {
		return nil, err
	}
	return &Fade{law: law, schema: levels}, nil
}

// Draw fills dst with the fade as it stands after elapsed of total: exactly from
// at 0, and exactly to from total on. The three pictures have one size, and dst
// may be one of the other two. The alpha channel is faded like the colours.
func (f *Fade) Draw(dst, from, to *image.RGBA, elapsed, total time.Duration) error {
	_, err := f.Update(dst, from, to, -1, elapsed, total)
	return err
}

// Update is [Fade.Draw] for a dst that holds the moment was of the same fade,
// between the same two pictures. It draws only what differs, which for a soft
// edge is a small part. A negative was means that dst holds anything.
//
// No pixel changes outside the rectangles returned, which are in dst's
// coordinates. The next call reuses their slice.
func (f *Fade) Update(dst, from, to *image.RGBA, was, elapsed, total time.Duration) ([]image.Rectangle, error) {
	for _, img := range [...]*image.RGBA{dst, from, to} {
		if img == nil {
			return nil, errorf("a picture is nil")
		}
		if a, b := dst.Rect.Size(), img.Rect.Size(); a != b {
			return nil, errorf("the pictures differ in size: %dx%d and %dx%d", a.X, a.Y, b.X, b.Y)
		}
		if err := checkPixels(img.Rect, img.Pix, img.Stride, 4); err != nil {
			return nil, err
		}
	}
	fade, err := f.at(dst.Rect)
	if fade == nil {
		return nil, err
	}
	return fade.Mix(dst, from, to, was, elapsed, total), nil
}

// Alpha fills dst with the first picture's alpha after elapsed of total: 255
// where only it shows, and 0 where only the second does.
func (f *Fade) Alpha(dst *image.Alpha, elapsed, total time.Duration) error {
	if dst == nil {
		return errorf("a picture is nil")
	}
	if err := checkPixels(dst.Rect, dst.Pix, dst.Stride, 1); err != nil {
		return err
	}
	fade, err := f.at(dst.Rect)
	if fade != nil {
		fade.Alpha(dst, elapsed, total)
	}
	return err
}

// at returns the fade prepared for some bounds, or nil if they are empty.
func (f *Fade) at(bounds image.Rectangle) (*wipe.Fade, error) {
	switch {
	case f == nil || f.law == nil:
		return nil, errorf("the Fade was not made by Classic or Smooth")
	case bounds.Empty():
		return nil, nil //nolint:nilnil // there is nothing to draw, and no harm in that
	case f.prepared == nil || f.prepared.Size() != bounds.Size():
		levels := schema.Stretch(f.schema, bounds.Size())
		f.prepared = wipe.New(f.law, levels, levels.Rect)
	}
	return f.prepared, nil
}

// checkPixels makes sure that a picture has the bytes that its bounds promise.
func checkPixels(bounds image.Rectangle, pix []uint8, stride, pixelBytes int) error {
	width, height := bounds.Dx(), bounds.Dy()
	if bounds.Empty() {
		return nil
	}
	if min(width, height) < 1 || width > min(stride, len(pix))/pixelBytes ||
		height-1 > (len(pix)-width*pixelBytes)/stride {
		return errorf("a picture's Pix of %d bytes and Stride of %d do not hold its bounds, %v", len(pix), stride, bounds)
	}
	return nil
}

// errorf returns an error that unwraps to its cause without the package's name.
func errorf(format string, args ...any) error {
	return fmt.Errorf("luma: %w", fmt.Errorf(format, args...))
}
