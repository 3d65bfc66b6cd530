package deck

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A Slide is a scene that is ready to be drawn, and the transition into it.
type Slide struct {
	Request
	Scene      scene.Scene // nil if it cannot be shown
	Transition transition.Transition
	Labels     []Label

	Stamps   map[string]picture.Stamp // of the files that it was made from
	Problems []Problem

	clip    *clip.Clip
	release func() bool // from the deck's context
	closed  bool
	fonts   *text.Fonts
	alone   bool // its partner could not be loaded
}

// A Label is a layer, which is not wiped with the scene.
type Label struct {
	Picture *image.RGBA // this screen's part of it
	Says    string      // all of it, so that a wall's screens agree on whether it changes
}

// Skipped is the consequence of most problems.
const Skipped = "skipped"

// A Problem is a file or a scene that could not be used.
type Problem struct {
	Name        string
	Err         error
	Consequence string
}

// Close ends whatever feeds the scene, which can still be drawn.
func (s *Slide) Close() {
	if s != nil && s.clip != nil && !s.closed {
		s.clip.Close()
		if s.closed = true; s.release != nil {
			s.release()
		}
	}
}

// Broken returns the problem of a clip that has failed while playing.
func (s *Slide) Broken() (_ Problem, broken bool) {
	if s == nil || s.clip == nil || s.closed || s.clip.Err() == nil {
		return Problem{}, false
	}
	return Problem{s.Item.Path, s.clip.Err(), Skipped}, true
}

// Name returns a file's path, or else says which scene of the playlist it is.
func (r Request) Name() string { return cmp.Or(r.Item.Path, r.Entry.Name()) }

// A maker is a slide in the making.
type maker struct {
	*Slide
	show.Loader
	shelf *shelf
}

func prepare(ctx context.Context, r Request, shelf *shelf) *Slide {
	m := maker{&Slide{Request: r, Stamps: map[string]picture.Stamp{}}, show.Loader{Context: ctx, View: r.View, Options: r.Entry.Options}, shelf}
	m.Cache = m.keep
	if r.Notice != nil {
		if r.Notice != Night { // which waits for no disk
			m.openFonts()
		}
		return r.Notice.Slide(r, m.fonts)
	}
	if !m.attempt(r.Name(), Skipped, m.fill) {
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
func (m maker) note(path string) { m.Stamps[path] = catalog.Stamp(m.Context, path) }

func (m maker) fill() (err error) {
	m.openFonts()
	m.attempt(m.Options.Background, "using black", func() error {
		_, err := m.Background()
		if err != nil {
			m.Options, _ = m.Options.WithLayer(options.Layer{"background": "black"})
		}
		return err
	})
	if m.Scene, err = m.scene(); err != nil {
		return err
	}
	m.attempt(m.Options.Logo, "left out", func() error {
		logo, err := m.Logo()
		if logo != nil {
			m.Labels = append(m.Labels, Label{logo, m.Options.Logo})
		}
		return err
	})
	m.captions()
	m.Slide.Transition = m.transition()
	return nil
}

// background is nil for black. Fill has reported any problem with it.
func (m maker) background() *image.RGBA {
	background, _ := m.Background()
	return background
}

func (m maker) scene() (s scene.Scene, err error) {
	switch {
	case m.Item.Path != "":
		s, err = m.file()
	case m.Options.Effect != nil:
		s, err = m.effect()
	default:
		s, err = m.Backdrop()
	}
	if err != nil || m.Entry.Title == "" {
		return s, err
	}
	return m.title(s), nil
}

func (m maker) effect() (_ scene.Scene, err error) {
	if err := m.Entry.Bare(); err != nil {
		return nil, err
	}
	c := effect.Context{Load: func(path string) (p *picture.Picture, _ error) {
		m.note(path)
		m.attempt(path, Skipped, func() (err error) {
			p, err = m.Face(path)
			return err
		})
		return p, m.Context.Err()
	}}
	if behind := m.Loader; m.Entry.Behind != nil {
		behind.Options = m.Entry.Behind.Clone()
		behind.Options.SquarePixels = m.Options.SquarePixels
		if c.Background, err = behind.Effect(c); err != nil {
			return nil, err
		}
	}
	c.Pictures, c.Length, c.Round = m.Entry.Faces, m.Length, int(max(0, m.Lap))
	return m.Effect(c)
}
