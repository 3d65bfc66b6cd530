// Package transition draws any of fxdemo's transitions, named by the text that the
// program takes, such as "builtin:ripples,edge=gold,ease=ease-out" or "3d:cube".
// It needs no cgo, and gives the bytes that the program gives.
package transition

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	core "github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A Transition goes from one picture to another, at one size. Only one goroutine
// may use it at a time.
type Transition struct {
	spec  core.Spec
	view  pixels.View
	mixer core.Transition

	files core.Files
	err   error // of a shader that has run away

	steering *image.RGBA // the second picture, if builtin:picture was made from it
	scratch  *image.RGBA
	pictures [3]image.RGBA // of a Draw, moved to the origin
}

// Names lists every transition that needs no file, with its prefix.
func Names() []string { return core.Names() }

// New reads NAME[,KEY=VALUE...], and prepares it for pictures whose sides are from
// 1 to 16384. NAME is one of [Names], or the path of a shader (FILE.glsl), a preset
// (FILE.transition) or a greyscale picture whose bright parts go first. It is smooth
// unless speed= asks for the classic law. Videos and sets are only for the program.
// The error for a wrong name, key or value gives the nearest right one.
func New(text string, width, height int) (*Transition, error) {
	_, missing := os.Lstat(text)
	return open(text, missing == nil, image.Pt(width, height), core.Files{
		Text:    disk.Reader(core.MaxText),
		Picture: func(path string) (core.Picture, error) { return picture.Load(path) },
	})
}

// NewFS is [New] with paths that are in files, which may be embedded. It reads all that
// it needs before it returns.
func NewFS(files fs.FS, text string, width, height int) (*Transition, error) {
	if files == nil {
		return nil, errors.New("transition: the file system is nil")
	}
	read := func(name string) ([]byte, error) { return fs.ReadFile(files, path.Clean(filepath.ToSlash(name))) }
	_, missing := fs.Stat(files, text)
	return open(text, missing == nil, image.Pt(width, height), core.Files{
		Text: read,
		Picture: func(name string) (core.Picture, error) {
			content, err := read(name)
			if err != nil {
				return nil, err
			}
			return picture.Decode(name, content)
		},
	})
}

func open(text string, isFile bool, size image.Point, files core.Files) (_ *Transition, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("transition %q: %w", text, err)
		}
	}()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > setting.LongestSide {
		return nil, fmt.Errorf("the sides must be from 1 to %d, not %dx%d", setting.LongestSide, size.X, size.Y)
	}
	t := &Transition{spec: core.OfFile(text), view: pixels.Whole(size), files: remembering(files)}
	if !isFile {
		t.spec, err = core.Parse(text)
	}
	if err == nil {
		t.spec, err = t.files.Define(t.spec)
	}
	if err == nil && t.spec.Source() == core.Video {
		err = errors.New("a video is a transition only in the program")
	}
	if err == nil {
		err = t.prepare()
	}
	if err != nil {
		return nil, err
	}
	if t.steering == nil { // it will not be prepared again
		t.files = core.Files{}
	}
	return t, nil
}

// remembering returns files of which none is read twice.
func remembering(files core.Files) core.Files {
	kept := map[[2]any]any{}
	files.Keep = func(path string, key any, create func() (any, error)) (made any, err error) {
		if made = kept[[2]any{path, key}]; made == nil {
			made, err = create()
			kept[[2]any{path, key}] = made
		}
		return made, err
	}
	return files
}

// prepare opens the transition, with the second picture as it was last seen.
func (t *Transition) prepare() error {
	stage, err := t.files.Stage(t.spec, t.view, func() (*image.RGBA, error) {
		if t.steering == nil {
			t.steering = t.view.Canvas()
		}
		return t.steering, nil
	})
	if stage.Report = func(err error) { t.err = err }; err == nil {
		t.mixer, err = t.spec.Open(stage)
	}
	return err
}

// Draw fills dst with the transition as it stands after elapsed of total: exactly
// from at 0, and exactly to from total on. Moments may come in any order, and the
// pictures may change between them. All three have the size given to [New], and
// dst may be one of the other two. What shows behind a 3D turn is black. Once a
// shader's loop has run away, Draw draws a crossfade and returns an error with its line.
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
	if t.steering != nil && !equal(t.steering, to) {
		pixels.Copy(t.steering, to, to.Rect)
		if err := t.prepare(); err != nil {
			return err
		}
	}
	if &dst.Pix[0] != &from.Pix[0] && &dst.Pix[0] != &to.Pix[0] {
		t.mixer.Mix(dst, from, to, timing.Never, elapsed, total)
		return t.err
	}
	if t.scratch == nil {
		t.scratch = t.view.Canvas()
	}
	t.mixer.Mix(t.scratch, from, to, timing.Never, elapsed, total)
	pixels.Copy(dst, t.scratch, dst.Rect)
	return t.err
}

// equal compares two pictures with the same bounds.
func equal(a, b *image.RGBA) bool {
	for y := range a.Rect.Dy() {
		if !bytes.Equal(pixels.Row(a, y, 0, a.Rect.Dx()), pixels.Row(b, y, 0, a.Rect.Dx())) {
			return false
		}
	}
	return true
}
