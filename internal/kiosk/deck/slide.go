package deck

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/fxdemo/fxdemo/internal/effect"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A Slide is a scene that is ready to be drawn, and the transition into it.
type Slide struct {
	Request
	Scene      scene.Scene // nil if it cannot be shown
	Transition scene.Transition
	Labels     []*image.RGBA // layers, which are not wiped with it

	Stamps   map[string]picture.Stamp // of the files that it was made from
	Problems []Problem

	stop func()
}

// A Problem is a file or a scene that could not be used.
type Problem struct {
	Name        string
	Err         error
	Consequence string
}

// Close ends whatever feeds the scene, which can still be drawn.
func (s *Slide) Close() {
	if s != nil && s.stop != nil {
		s.stop()
		s.stop = nil
	}
}

// Name returns a file's path, or else says which scene of the playlist it is.
func (r Request) Name() string { return cmp.Or(r.Item.Path, r.Entry.Name()) }

// A maker is a slide in the making.
type maker struct {
	*Slide
	ctx   context.Context
	shelf *shelf
}

func prepare(ctx context.Context, r Request, shelf *shelf) *Slide {
	m := maker{&Slide{Request: r, Stamps: map[string]picture.Stamp{}}, ctx, shelf}
	if r.Notice != nil {
		return r.Notice.Slide(r)
	}
	if !m.attempt(r.Name(), "skipped", m.fill) {
		m.Close()
		m.Scene = nil
	}
	return m.Slide
}

// attempt reports whether work succeeds. A panic costs only what it was for.
func (m maker) attempt(name, consequence string, work func() error) (ok bool) {
	var err error
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%s: %v", name, failure)
		}
		if ok = err == nil; !ok {
			m.Problems = append(m.Problems, Problem{name, err, consequence})
		}
	}()
	err = work()
	return err == nil
}

// note is called before a file is read, so that a change during the read is seen.
func (m maker) note(path string) { m.Stamps[path] = catalog.Stamp(m.ctx, path) }

func (m maker) load(path string, cover image.Point) (*picture.Picture, error) {
	m.note(path)
	return show.LoadPicture(m.ctx, path, cover)
}

func (m maker) fill() (err error) {
	if m.Item.Path == "" {
		m.Scene, err = m.effect()
	} else {
		m.Scene, err = m.picture()
	}
	if err == nil {
		m.caption()
		m.Transition = m.transition()
	}
	return err
}

func (m maker) picture() (scene.Scene, error) {
	p, err := m.load(m.Item.Path, m.View.Stage)
	if err != nil {
		return nil, err
	}
	return scene.NewStill(p.Fit(m.View.Stage, m.Entry.Options.Fit), m.View), nil
}

func (m maker) effect() (scene.Scene, error) {
	if err := m.Entry.Bare(); err != nil {
		return nil, err
	}
	o := m.Entry.Options
	return o.Effect.Open(effect.Context{
		View: m.View, Pictures: m.Entry.Faces, SquarePixels: o.SquarePixels,
		Load: func(path string) (p *picture.Picture, _ error) {
			m.attempt(path, "skipped", func() (err error) {
				p, err = m.load(path, show.FaceSize(m.View))
				return err
			})
			return p, m.ctx.Err()
		},
	})
}

// caption adds the entry's text, or else a name. Text shows unless captions were
// turned off, and a name only if they were turned on.
func (m maker) caption() {
	_, name := filepath.Split(m.Item.Path)
	words := strings.TrimSpace(cmp.Or(m.Entry.Text, strings.TrimSuffix(name, filepath.Ext(name))))
	if o := m.Entry.Options; words == "" || !o.Caption && (m.Entry.Text == "" || o.Given("caption")) {
		return
	}
	stage := m.View.Stage
	pen := WallPen(stage)
	label := pen.Label(words, stage.X-2*pen.Size)
	label.Rect = label.Rect.Add(image.Pt(pen.Size, stage.Y-pen.Size-label.Rect.Dy()))
	m.Labels = append(m.Labels, m.View.Adopt(label))
}
