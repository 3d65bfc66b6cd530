package load

import (
	"context"
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// Files returns what transitions read their own through.
func (l Loader) Files() transition.Files {
	return transition.Files{
		Text: func(path string) ([]byte, error) { return decode(l, path, disk.Reader(transition.MaxText)) },
		Picture: func(path string) (transition.Picture, error) {
			if samples[path] != "" {
				return picture.Sample(samples[path]), nil
			}
			return decode(l, path, picture.Load)
		},
		Keep: func(path string, key any, create func() (any, error)) (any, error) {
			return cached(l, path, key, create)
		},
	}
}

// Transition opens one with the flags' keys. It also returns its schema, if it has one. Opening returns the whole
// stage as the scene that comes in first shows it.
func (l Loader) Transition(
	spec transition.Spec, opening func() (*image.RGBA, error),
) (transition.Transition, *image.Gray16, error) {
	spec, err := l.Files().Define(spec)
	if err != nil {
		return nil, nil, err
	}
	return l.Exactly(l.Slide.Resolve(spec), opening)
}

// Exactly is Transition for one that is defined, and has all the keys that it is to have.
func (l Loader) Exactly(
	spec transition.Spec, opening func() (*image.RGBA, error),
) (transition.Transition, *image.Gray16, error) {
	stage, err := l.Files().Stage(spec, l.View, opening)
	if err != nil {
		return nil, nil, err
	}
	stage.Report = func(err error) { l.Report(Problem{Name: spec.Origin(), Err: err, Consequence: Crossfading}) }
	if !l.Exact { // the window takes no key while it draws
		stage.Budget = 2 * time.Second
	}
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
	return t, stage.Levels, err
}

// Members returns the transitions that one stands for, each defined if it can be: a set gives its members, and a
// folder its files. What cannot be read stays, for Transition to report.
func (l Loader) Members(spec transition.Spec, rules folder.Rules) (members []transition.Spec) {
	if spec.Path() == "" {
		return spec.Members()
	}
	rules.Transitions, rules.Clips = true, true
	for _, path := range folder.Paths(l.Context, spec.Name, rules) {
		member := transition.OfFile(path)
		if path == spec.Name {
			member = spec
		}
		member, _ = l.Files().Define(member)
		members = append(members, member.Inherit(spec))
	}
	return members
}

// Expand returns the Members of some transitions. On a wall, those that cannot cross it are left out of a set.
func (l Loader) Expand(specs []transition.Spec) (all []transition.Spec) {
	for _, spec := range specs {
		problem := func(err error) { l.Report(Problem{Name: spec.Name, Err: err, Consequence: "left out"}) }
		members := l.Members(spec, folder.Rules{Problem: problem})
		if len(members) == 0 {
			members = []transition.Spec{spec}
		}
		all = append(all, slices.DeleteFunc(members, func(member transition.Spec) bool {
			return spec.Source() == transition.Set && l.Slide.Resolve(member).CheckWall(l.View.Screens()) != nil
		})...)
	}
	return all
}

// Poster returns a picture, or a clip's first frame. The caller must not change it.
func (l Loader) Poster(path string) (*image.RGBA, error) {
	type poster pixels.View
	if !l.Slide.Moves(path) {
		still, err := l.Still(path)
		return still.Picture, err
	}
	return cached(l, path, poster(l.View), func() (*image.RGBA, error) {
		var stop context.CancelFunc
		l.Context, stop = context.WithCancel(l.Context)
		defer stop()
		l.Exact = true
		take, err := l.File(Shot{Path: path})
		if err != nil {
			return nil, err
		}
		frame := l.View.Canvas()
		take.Scene.Draw(frame, timing.Never, 0)
		return frame, nil
	})
}

// Opening returns the first moment of a scene that was made for a whole stage in R, G, B, A.
func Opening(s scene.Scene, stage image.Point) *image.RGBA {
	picture := pixels.Whole(stage).Canvas()
	s.Draw(picture, timing.Never, 0)
	return picture
}
