package options

import (
	"os"
	"slices"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
)

// SamplePictures are FROM and TO when a gallery is given none.
var SamplePictures = []string{"fond1.bmp", "fond2.bmp"}

// takeGalleryArguments reads [FROM TO] [TRANSITION|FOLDER...].
func (o *Options) takeGalleryArguments() error {
	isPicture := func(arg string) bool {
		info, err := os.Stat(arg)
		return transition.IsFile(arg) && (err != nil || !info.IsDir())
	}
	transitions := o.Paths
	if len(o.Paths) >= 2 && isPicture(o.Paths[0]) && isPicture(o.Paths[1]) {
		o.Paths, transitions = o.Paths[:2], o.Paths[2:]
	} else {
		o.Paths, o.Sampled = slices.Clone(SamplePictures), true
	}
	if len(transitions) == 0 {
		transitions = []string{"set:all"}
	}
	if err := o.Set("schema", transitions...); err != nil {
		return Misusef("a transition %w", err)
	}
	o.Loop = true
	return nil
}

// Reports tells whether a gallery writes a row for each transition, and not frames of its grid.
func (o *Options) Reports() bool {
	return o.Mode == Gallery && o.Target() == Picture && !o.Given("at") && !o.Given("frame")
}

// Inspecting returns the -fade that opens one of a gallery's transitions in the inspector.
func (o *Options) Inspecting(spec transition.Spec) *Options {
	fade := o.Clone()
	fade.SetMode(Fade)
	fade.Schemas, fade.Length, fade.Inspect = []transition.Spec{spec}, o.Over, true
	fade.Loop, fade.For, fade.Frame, fade.At = false, 0, 0, o.Over/2
	fade.given["smooth"], fade.given["at"] = true, true
	delete(fade.given, "size") // which is the grid's
	delete(fade.given, "frame")
	return fade
}
