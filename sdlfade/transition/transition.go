// Package transition draws any of fxdemo's transitions, named by the text that the
// program takes, such as "builtin:ripples,edge=gold,ease=ease-out" or "3d:cube".
// It needs no cgo, and gives the bytes that the program gives.
package transition

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	core "github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A Transition goes from one picture to another, at one size. Only one goroutine
// may use it at a time.
type Transition struct {
	spec  core.Spec
	view  pixels.View
	mixer core.Transition

	steering *image.RGBA // the second picture that builtin:picture was made from
	scratch  *image.RGBA
	pictures [3]image.RGBA // of a Draw, moved to the origin
}

// Names lists every transition that needs no file, with its prefix.
func Names() []string { return core.Names() }

// New reads NAME[,KEY=VALUE...], and prepares it for pictures whose sides are from
// 1 to 16384. NAME is one of [Names], or the path of a greyscale picture whose
// bright parts go first. It is smooth unless speed= asks for the classic law.
// Videos and sets are only for the program. The error for a wrong name, key or
// value gives the nearest right one.
func New(text string, width, height int) (*Transition, error) {
	t, err := open(text, image.Pt(width, height))
	if err != nil {
		return nil, fmt.Errorf("transition %q: %w", text, err)
	}
	return t, nil
}

func open(text string, size image.Point) (*Transition, error) {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > setting.LongestSide {
		return nil, fmt.Errorf("the sides must be from 1 to %d, not %dx%d", setting.LongestSide, size.X, size.Y)
	}
	spec, err := core.Parse(text)
	if _, missing := os.Lstat(text); missing == nil {
		spec, err = core.OfFile(text), nil
	}
	if err != nil {
		return nil, err
	}
	t := &Transition{spec: spec, view: pixels.Whole(size)}
	var levels *image.Gray16
	switch spec.Source() {
	case core.Video:
		return nil, errors.New("a video is a transition only in the program")
	case core.Brightness:
		return t, nil // Draw brings the picture
	case core.Formula:
		levels = spec.Recipe().Draw(size)
	case core.File:
		file, err := picture.Load(spec.Name)
		if err != nil {
			return nil, core.WithHint(spec.Name, err)
		}
		levels = schema.Stretch(schema.FromImage(file.Values()), size)
	default:
	}
	return t, t.steer(levels)
}

func (t *Transition) steer(levels *image.Gray16) (err error) {
	if levels != nil {
		levels = t.spec.Levels(levels)
	}
	t.mixer, err = t.spec.Open(core.Stage{View: t.view, Levels: levels})
	return err
}

// Draw fills dst with the transition as it stands after elapsed of total: exactly
// from at 0, and exactly to from total on. Moments may come in any order, and the
// pictures may change between them. All three have the size given to [New], and
// dst may be one of the other two. What shows behind a 3D turn is black.
func (t *Transition) Draw(dst, from, to *image.RGBA, elapsed, total time.Duration) error {
	if t == nil || t.view.Tile.Empty() {
		return errors.New("transition: it was not made by New")
	}
	defer clear(t.pictures[:])
	for i, img := range [...]*image.RGBA{dst, from, to} {
		if !pixels.Drawable(img) {
			return errors.New("transition: a picture is nil, empty or short of pixels")
		}
		if got, want := img.Rect.Size(), t.view.Stage; got != want {
			return fmt.Errorf("transition: a picture is %dx%d, and not %dx%d", got.X, got.Y, want.X, want.Y)
		}
		t.pictures[i] = image.RGBA{Pix: img.Pix, Stride: img.Stride, Rect: t.view.Tile}
	}
	dst, from, to = &t.pictures[0], &t.pictures[1], &t.pictures[2]
	switch {
	case elapsed >= total:
		pixels.Copy(dst, to, dst.Rect)
	case elapsed <= 0:
		pixels.Copy(dst, from, dst.Rect)
	default:
		return t.mix(dst, from, to, elapsed, total)
	}
	return nil
}

func (t *Transition) mix(dst, from, to *image.RGBA, elapsed, total time.Duration) error {
	if t.spec.Source() == core.Brightness && !equal(t.steering, to) {
		t.steering = t.view.Canvas()
		pixels.Copy(t.steering, to, to.Rect)
		if err := t.steer(schema.FromBrightness(t.steering)); err != nil {
			return err
		}
	}
	if &dst.Pix[0] != &from.Pix[0] && &dst.Pix[0] != &to.Pix[0] {
		t.mixer.Mix(dst, from, to, timing.Never, elapsed, total)
		return nil
	}
	if t.scratch == nil {
		t.scratch = t.view.Canvas()
	}
	t.mixer.Mix(t.scratch, from, to, timing.Never, elapsed, total)
	pixels.Copy(dst, t.scratch, dst.Rect)
	return nil
}

// equal compares two pictures with the same bounds, of which a may be nil.
func equal(a, b *image.RGBA) bool {
	if a == nil {
		return false
	}
	for y := range a.Rect.Dy() {
		if !bytes.Equal(pixels.Row(a, y, 0, a.Rect.Dx()), pixels.Row(b, y, 0, a.Rect.Dx())) {
			return false
		}
	}
	return true
}
