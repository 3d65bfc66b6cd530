package deck

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/sound"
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

	Stamps   map[string]disk.Stamp // of the files that it was made from
	Problems []Problem

	clip    *clip.Clip
	sound   *sound.Track // the clip's, or nil
	matte   *clip.Clip   // that feeds the transition
	release func() bool  // from the deck's context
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
	if s != nil && s.matte != nil {
		s.matte.Close()
	}
	if s != nil && s.clip != nil && !s.closed {
		s.stopDecoding()
		s.closed = true
		if s.release != nil {
			s.release()
		}
	}
}

// stopDecoding may be called from any goroutine.
func (s *Slide) stopDecoding() {
	s.clip.Close()
	s.sound.Close()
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

// A builder is a slide in the making.
type builder struct {
	*Slide
	show.Loader
	cache *cache
}

func prepare(ctx context.Context, r Request, cache *cache) *Slide {
	loader := show.Loader{Context: ctx, View: r.View, Options: r.Entry.Options}
	b := builder{&Slide{Request: r, Stamps: map[string]disk.Stamp{}}, loader, cache}
	b.Cache = b.keep
	if r.Notice != nil {
		b.openFonts()
		return r.Notice.Slide(r, b.fonts)
	}
	if !b.attempt(r.Name(), Skipped, b.fill) {
		b.Close()
		b.Scene = nil
	}
	return b.Slide
}

// attempt reports whether work succeeds. A panic costs only what it was for.
func (b builder) attempt(name, consequence string, work func() error) (ok bool) {
	var err error
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%s: %v", name, failure)
		}
		ok = err == nil
		if !ok {
			b.Problems = append(b.Problems, Problem{name, err, consequence})
		}
	}()
	err = work()
	return err == nil
}

// note is called before a file is read, so that a change during the read is seen.
func (b builder) note(path string) { b.Stamps[path] = timeout.Stamp(b.Context, path) }

func (b builder) fill() (err error) {
	b.openFonts()
	b.attempt(b.Options.Background, "using black", func() error {
		_, err := b.Background()
		if err != nil {
			b.Options, _ = b.Options.WithLayer(options.Layer{"background": "black"})
		}
		return err
	})
	b.Scene, err = b.scene()
	if err != nil {
		return err
	}
	b.attempt(b.Options.Logo, "left out", func() error {
		logo, err := b.Logo()
		if logo != nil {
			b.Labels = append(b.Labels, Label{logo, b.Options.Logo})
		}
		return err
	})
	b.captions()
	b.Slide.Transition = b.transition()
	return nil
}

// background is nil for black. Fill has reported any problem with it.
func (b builder) background() *image.RGBA {
	background, _ := b.Background()
	return background
}

func (b builder) scene() (s scene.Scene, err error) {
	switch {
	case b.Item.Path != "":
		s, err = b.file()
	case b.Options.Effect != nil:
		s, err = b.effect()
	default:
		s, err = b.Backdrop()
	}
	if err != nil {
		return nil, err
	}
	if b.Entry.Title != "" {
		s = b.title(s)
	}
	if b.sound != nil {
		s = &scene.Audible{Scene: s, Sound: b.sound}
	}
	return s, nil
}

func (b builder) effect() (_ scene.Scene, err error) {
	if err := b.Entry.Bare(); err != nil {
		return nil, err
	}
	c := effect.Context{Load: func(path string) (p *picture.Picture, _ error) {
		b.note(path)
		b.attempt(path, Skipped, func() (err error) {
			p, err = b.Face(path)
			return err
		})
		return p, b.Context.Err()
	}}
	c.Span = b.Length
	c.Warn = func(path string, err error) {
		b.Problems = append(b.Problems, Problem{path, err, "using plain colours"})
	}
	if behind := b.Loader; b.Entry.Behind != nil {
		behind.Options = b.Entry.Behind.Clone()
		behind.Options.SquarePixels = b.Options.SquarePixels
		c.Background, err = behind.Effect(c)
		if err != nil {
			return nil, err
		}
	}
	c.Pictures, c.Length, c.Round = b.Entry.Faces, b.Length, int(max(0, b.Lap))
	return b.Effect(c)
}
