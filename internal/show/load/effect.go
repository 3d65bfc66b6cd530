package load

import (
	"context"
	"errors"
	"image"
	"io/fs"
	"log"
	"slices"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
)

// Effect opens the slide's effect. The context needs only what a Loader does not know. A picture for which
// spare holds is left out if it is bad.
func (l Loader) Effect(c effect.Context, spare func(path string) bool) (scene.Scene, error) {
	c.View, c.SquarePixels, c.Exact = l.View, l.Slide.SquarePixels, l.Exact
	lasting := l
	lasting.Context = context.WithoutCancel(l.Context) // a scene can still be drawn once it is closed
	c.Load = func(path string) (p *picture.Picture, _ error) {
		if !slices.Contains(c.Pictures, path) {
			return lasting.face(path)
		}
		l.Attempt(Problem{Name: path, Consequence: Skipped, Spare: spare(path)}, func() (err error) {
			p, err = lasting.face(path)
			return err
		})
		return p, nil
	}
	c.Fetch = c.Load
	c.Warn = func(path string, err error) {
		if model.IsName(path) || errors.Is(err, fs.ErrNotExist) { // models are often passed on without these
			log.Printf("%v; using plain colours", err)
			return
		}
		l.Report(Problem{Name: path, Err: err, Consequence: "using plain colours"})
	}
	if c.LoadModel == nil {
		c.LoadModel = l.Model
	}
	if c.Background == nil && l.Slide.Background != "" {
		backdrop, err := l.Backdrop()
		if err != nil {
			return nil, err
		}
		c.Background = backdrop
	}
	return l.Slide.Effect.Open(c)
}

// Model loads a Wavefront model.
func (l Loader) Model(path string) (*model.File, error) {
	m, err := decode(l, path, model.Load)
	if err == nil {
		disk.Note(l.Context, m.Pictures()...)
		for _, library := range m.Libraries {
			l.note(l.Context, library)
		}
	}
	return m, err
}

// face loads a picture with as many pixels as an effect takes from one.
func (l Loader) face(path string) (*picture.Picture, error) {
	side := max(l.View.Stage.Y, 864)
	return l.Picture(path, image.Pt(side*4/3, side))
}
