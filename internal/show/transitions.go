package show

import (
	"fmt"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// Levels returns a transition's schema as the law is to see it, or nil if it has
// none. Opening returns the whole stage as the scene that comes in first shows it.
func (l Loader) Levels(spec transition.Spec, opening func() (*image.RGBA, error)) (levels *image.Gray16, err error) {
	switch spec.Source() {
	case transition.Brightness:
		to, err := opening()
		if err != nil {
			return nil, err
		}
		levels = schema.FromBrightness(to)
	case transition.Formula:
		levels, err = cached(l, "built-in", fmt.Sprint(spec.Name, spec.Recipe), func() (*image.Gray16, error) {
			return spec.Recipe.Draw(l.View.Stage), nil
		})
	case transition.File:
		levels, err = cached(l, "schema", spec.Name, func() (*image.Gray16, error) {
			load := func() (*picture.Picture, error) { return picture.Load(spec.Name) }
			file, err := timeout.Decode(l.Context, spec.Name, load)
			if err != nil {
				return nil, err
			}
			return schema.Stretch(schema.FromImage(file.Values()), l.View.Stage), nil
		})
	default:
		return nil, nil //nolint:nilnil // it has no schema
	}
	if err != nil {
		return nil, err
	}
	return spec.Levels(levels), nil
}

// Transition opens a transition that Options.Resolve has given the flags. It also
// returns its Levels.
func (l Loader) Transition(
	spec transition.Spec, opening func() (*image.RGBA, error),
) (transition.Transition, *image.Gray16, error) {
	levels, err := l.Levels(spec, opening)
	if err != nil {
		return nil, nil, err
	}
	stage := transition.Stage{View: l.View, Levels: levels}
	if spec.ShowsBackground() && l.Options.Background != "" {
		backdrop, err := l.Backdrop()
		if err != nil {
			return nil, nil, err
		}
		stage.Background = backdrop.Picture
	}
	if spec.Source() == transition.Video {
		stage.Matte, err = l.matte(spec.Name)
		if err != nil {
			return nil, nil, err
		}
	}
	t, err := spec.Open(stage)
	return t, levels, err
}

// matte stretches a video over the stage, and over the length of a fade.
func (l Loader) matte(path string) (transition.Matte, error) {
	view := pixels.View{Stage: l.View.Stage, Tile: l.View.Tile}
	playing, info, err := l.clip(path, view, clip.Options{Fit: picture.Stretch})
	if err != nil {
		return nil, err
	}
	_, length := info.Rate()
	frame, was := view.Canvas(), timing.Never
	return func(elapsed, total time.Duration) *image.RGBA {
		t, _ := timing.MulDiv(int64(elapsed), int64(length), int64(total))
		playing.Draw(frame, was, time.Duration(t))
		was = time.Duration(t)
		return frame
	}, nil
}

// Expand returns the transitions that some stand for, each resolved: a set gives
// its members, and a folder its files. On a wall a set leaves out those that
// cannot cross it. What cannot be read stays, for Transition to report.
func (l Loader) Expand(specs []transition.Spec) (all []transition.Spec) {
	for _, spec := range specs {
		var paths []string
		if spec.Source() == transition.File {
			paths = folder.Paths(l.Context, spec.Name, folder.Rules{Clips: true})
		}
		for _, path := range paths {
			all = append(all, l.Options.Resolve(options.FileTransition(path).Inherit(spec)))
		}
		if len(paths) > 0 {
			continue
		}
		for _, member := range spec.Members() {
			member = l.Options.Resolve(member)
			if spec.Source() != transition.Set || member.CheckWall(l.View.Screens()) == nil {
				all = append(all, member)
			}
		}
	}
	return all
}
