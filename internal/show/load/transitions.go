package load

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// Levels returns a transition's schema as the law is to see it, or nil if it has
// none. Opening returns the whole stage as the scene that comes in first shows it.
func (l Loader) Levels(spec transition.Spec, opening func() (*image.RGBA, error)) (levels *image.Gray16, err error) {
	type stretched image.Point
	type formula struct {
		schema.Recipe
		size image.Point
	}
	switch spec.Source() {
	case transition.Brightness:
		to, err := opening()
		if err != nil {
			return nil, err
		}
		levels = schema.FromBrightness(to)
	case transition.Formula:
		levels, err = cached(l, "", formula{spec.Recipe(), l.View.Stage}, func() (*image.Gray16, error) {
			return spec.Recipe().Draw(l.View.Stage), nil
		})
	case transition.File:
		levels, err = cached(l, spec.Name, stretched(l.View.Stage), func() (*image.Gray16, error) {
			file, err := decode(l, spec.Name, picture.Load)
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

// Transition opens a transition that Slide.Resolve has given the flags. It also
// returns its Levels.
func (l Loader) Transition(
	spec transition.Spec, opening func() (*image.RGBA, error),
) (transition.Transition, *image.Gray16, error) {
	levels, err := l.Levels(spec, opening)
	if err != nil {
		return nil, nil, err
	}
	stage := transition.Stage{View: l.View, Levels: levels}
	if spec.ShowsBackground() && l.Slide.Background != "" {
		backdrop, err := l.Backdrop()
		if err != nil {
			return nil, nil, err
		}
		stage.Background = backdrop.Picture
	}
	if spec.Source() == transition.Video {
		stage.Matte, stage.Overlay, err = l.matte(spec)
		if err != nil {
			return nil, nil, err
		}
	}
	t, err := spec.Open(stage)
	return t, levels, err
}

// Expand returns the transitions that some stand for, each resolved: a set gives
// its members, and a folder its files. On a wall a set leaves out those that
// cannot cross it. What cannot be read stays, for Transition to report.
func (l Loader) Expand(specs []transition.Spec) (all []transition.Spec) {
	for _, spec := range specs {
		var paths []string
		problem := func(err error) { l.Report(Problem{Name: spec.Name, Err: err, Consequence: "left out"}) }
		if spec.Source() == transition.File {
			paths = folder.Paths(l.Context, spec.Name, folder.Rules{Clips: true, Problem: problem})
		}
		for _, path := range paths {
			all = append(all, l.Slide.Resolve(transition.OfFile(path).Inherit(spec)))
		}
		if len(paths) > 0 {
			continue
		}
		for _, member := range spec.Members() {
			member = l.Slide.Resolve(member)
			if spec.Source() != transition.Set || member.CheckWall(l.View.Screens()) == nil {
				all = append(all, member)
			}
		}
	}
	return all
}

// Opening returns the first moment of a scene that was made for a whole stage in R, G, B, A.
func Opening(s scene.Scene, stage image.Point) *image.RGBA {
	picture := pixels.Whole(stage).Canvas()
	s.Draw(picture, timing.Never, 0)
	return picture
}
