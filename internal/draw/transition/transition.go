// Package transition reads the text NAME[,KEY=VALUE...] into a Spec, and opens a
// Spec as something that draws. The names are the rows of kinds.go, each of which
// declares its own parameters.
package transition

import (
	"fmt"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/shader"
)

// A Transition goes from one picture to another, and is made for one View. It is
// exactly from at 0, and exactly to from total on. Only one goroutine may use it
// at a time.
type Transition interface {
	// Mix paints the moment elapsed on dst, which holds the moment was, or anything
	// if was is timing.Never: the bytes come out the same. Was is Never unless from
	// and to are as they were then. All three pictures have the tile's bounds, and
	// dst is neither of the others. No pixel changes outside the rectangles
	// returned, which are the transition's own until its next Mix.
	Mix(dst, from, to *image.RGBA, was, elapsed, total time.Duration) []image.Rectangle
	// Until returns a moment before which the picture stays as it is at elapsed, if
	// from and to stand still. That is elapsed if it is moving, and Forever at rest.
	Until(elapsed, total time.Duration) time.Duration
}

// A Masker tells where the first picture shows. All that Open returns are Maskers.
type Masker interface {
	// Alpha fills dst, whose bounds are the tile, with the first picture's alpha.
	Alpha(dst *image.Alpha, elapsed, total time.Duration)
}

// A Schematic is a wipe, which also has a schema to show.
type Schematic interface {
	Masker
	// Level returns the schema's level at a pixel of the stage, or 0 outside the tile.
	Level(x, y int) uint16
}

// A Stage is what a transition is opened on, and comes from Files.Stage. The transition changes none of it.
type Stage struct {
	View           pixels.View
	Levels         *image.Gray16              // of the whole stage, if the Spec has a schema
	Samplers       map[string]*shader.Picture // of a shader, by its uniforms' names
	Report         func(error)                // may be nil; is told once if a shader runs away, and so becomes a crossfade
	Budget         time.Duration              // the CPU time past which a shader's frame counts as running away; 0 is none
	Background     *image.RGBA                // with the tile's bounds, in the view's order; nil is black
	Matte, Overlay Film                       // if the Spec is a Video; the second is nil unless its layout has one
}

// Open returns the transition that s describes. It must be defined, and no set.
func (s Spec) Open(stage Stage) (Transition, error) {
	if err := s.CheckWall(stage.View.Screens()); err != nil {
		return nil, err
	}
	if s.Source() == Shader {
		steady, err := newShader(s, stage)
		return s.Ease().apply(steady), err
	}
	open := s.kind.open
	if open == nil {
		return nil, fmt.Errorf("%s is several transitions, and one is needed", s.Name)
	}
	steady := open(s, stage)
	if _, ok := steady.(Masker); !ok {
		openTwin := func(stage Stage) Transition { return open(s.Without("edge", "through"), stage) }
		steady = &measured{Transition: steady, stage: stage, open: openTwin}
	}
	return s.Ease().apply(steady), nil
}

// CheckMap reports a transition that a wipe map cannot stand for. The softness is
// the editor's own setting.
func (s Spec) CheckMap() error {
	if s.Source() != File && s.Source() != Formula {
		return fmt.Errorf("%s has no wipe map", s.Name)
	}
	for _, name := range s.Given() {
		if p, _ := s.kind.param(name); name == "speed" || name != "softness" && p.smooth {
			return fmt.Errorf("a wipe map cannot hold %s=%s", name, s.Get(name))
		}
	}
	return nil
}

// CheckWall reports a transition that needs pixels from other screens, on a wall of
// so many columns and rows.
func (s Spec) CheckWall(screens image.Point) error {
	const reason = "cannot cross a wall, where each screen has only its own part of the picture"
	direction := s.Get("direction")
	along, across, ways := screens.X, screens.Y, "up or down"
	if direction == "up" || direction == "down" {
		along, across, ways = across, along, "left or right"
	}
	switch {
	case along <= 1 && across <= 1:
		return nil
	case s.kind.slides && along > 1 && across == 1:
		return fmt.Errorf("%s going %s %s: on this wall, direction may be %s", s.Name, direction, reason, ways)
	}
	if s.kind.whole || s.kind.slides && along > 1 {
		return fmt.Errorf("%s %s", s.Name, reason)
	}
	if look := s.Look(); look != "" {
		return fmt.Errorf("%s %s", look, reason)
	}
	return nil
}

// ShowsBackground reports whether anything behind the two pictures is ever seen.
func (s Spec) ShowsBackground() bool { return s.kind.background || s.Look() == "tiles" }

// Crossfade returns the transition that needs no schema.
func Crossfade(view pixels.View) Transition {
	flat := image.NewGray16(image.Rectangle{Max: view.Stage})
	return newWipe(MustParse("builtin:crossfade"), Stage{View: view, Levels: flat})
}
