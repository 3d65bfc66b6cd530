package load

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"sync"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/render/obj"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
)

// SampleModel stands for the one that is built in.
const SampleModel = "sample:knot.obj"

// Effect opens the slide's effect. The context needs only what a Loader does not know. A picture for which
// spare holds is left out if it is bad.
func (l Loader) Effect(c effect.Context, spare func(path string) bool) (scene.Scene, error) {
	c.View, c.SquarePixels, c.Exact, c.Samples = l.View, l.Slide.SquarePixels, l.Exact, options.SamplePictures
	if c.Background == nil && l.Slide.Background != "" {
		switch backdrop, err := l.Backdrop(); {
		case errors.Is(err, hidden.ErrHidden):
			l.Report(Problem{Name: l.Slide.Background, Err: err})
		case err != nil:
			return nil, err
		default:
			c.Background = backdrop
		}
	}
	l.Context = context.WithoutCancel(l.Context) // a scene can still be drawn once it is closed
	c.Files = &effectFiles{loader: l, pictures: c.Pictures, spare: spare}
	return l.Slide.Effect.Open(c)
}

// effectFiles are one scene's effect.Files.
type effectFiles struct {
	loader   Loader
	pictures []string
	spare    func(path string) bool
	model    string // has named any other picture, unless it is empty
}

func (f *effectFiles) Picture(
	path string, cover image.Point, key any, prepare func(*picture.Picture) any,
) (any, error) {
	l := f.loader
	made, err := cached(l, path, key, func() (any, error) {
		p, err := l.Picture(path, cover)
		switch {
		case err == nil:
			return prepare(p), nil
		case transient.Is(err) || errors.Is(err, hidden.ErrHidden):
			return nil, err
		}
		return err, nil // is kept too, since it may take as long to find a fault as to read a picture
	})
	if fault, bad := made.(error); bad {
		err = fault
	}
	problem := Problem{Name: path, Err: err, Consequence: Skipped}
	switch {
	case err == nil:
		return made, nil
	case slices.Contains(f.pictures, path):
		problem.Spare = f.spare(path)
	case f.model == "":
		return nil, err
	default:
		problem.Err, problem.Consequence = fmt.Errorf("%s: %w", f.model, err), obj.ErrPlain.Error()
		if errors.Is(err, fs.ErrNotExist) { // models are often passed on without them
			l.warn(path, problem.String())
			return nil, nil
		}
	}
	l.Report(problem)
	return nil, nil
}

func (f *effectFiles) Model(path string) (*model.File, error) {
	m, err := f.loader.Model(path)
	if f.model = path; err == nil && len(m.Warnings) > 0 { // -check lists them all
		f.loader.warn(path, m.Warnings[0].Error())
	}
	return m, err
}

// Model returns a Wavefront model, which is kept until it changes or a library does. Only the model can say which
// those are. The caller must not change it.
func (l Loader) Model(path string) (*model.File, error) {
	type libraries struct{}
	type withLibraries string
	if l.Source(path) == SampleModel {
		return cached(l, "", SampleModel, model.Sample)
	}
	read := sync.OnceValues(func() (*model.File, error) { return decode(l, path, model.Load) })
	names, err := cached(l, path, libraries{}, func() ([]string, error) {
		m, err := read()
		if err != nil {
			return nil, err
		}
		return m.Libraries, nil
	})
	if err != nil {
		return nil, err
	}
	var stamps []disk.Stamp
	for _, name := range names {
		stamps = append(stamps, l.note(l.Context, name))
	}
	m, err := cached(l, path, withLibraries(fmt.Sprint(stamps)), read)
	if err == nil {
		disk.Note(l.Context, m.Pictures()...)
	}
	return m, err
}
