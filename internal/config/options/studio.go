package options

import (
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
)

// This file has the commands that the studio makes of another, and what it asks of one.

// Reopened returns o as the command of a new show in the same window, which plays from its start.
func (o *Options) Reopened() *Options {
	again := o.Clone()
	again.beneath, again.Window = nil, Window{Studio: o.Window.Studio}
	again.Show.Chosen, again.Show.At, again.Show.Frame = false, 0, 0
	if o.Stage.Size == o.Stage.Natural { // so that it follows the pictures
		again.Stage.Size, again.given["size"] = image.Point{}, false
	}
	again.Stage.Natural, again.given["fullscreen"] = New(o.Mode).Stage.Natural, false
	return again
}

// Swapped returns a fade that goes the other way.
func (o *Options) Swapped() *Options {
	swapped := o.Reopened()
	swapped.Paths = []string{o.Paths[1], o.Paths[0]}
	return swapped
}

// Chooser returns a gallery of the built-in transitions, after those of the user's own that are in some folders.
// It has a fade's own pictures.
func (o *Options) Chooser(folders ...string) *Options {
	gallery := New(GalleryMode)
	gallery.Paths, gallery.Window.Chooser = SamplePictures, true
	if o.Mode == FadeMode {
		gallery.Paths = o.Paths
	}
	for _, name := range folders {
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			gallery.Slide.Transitions = append(gallery.Slide.Transitions,
				transition.OfFile(filepath.Join(name, "*.transition")), transition.OfFile(filepath.Join(name, "*.glsl")))
		}
	}
	for _, set := range []string{"set:lively", "set:all"} {
		gallery.Slide.Transitions = append(gallery.Slide.Transitions, transition.MustParse(set))
	}
	return gallery
}

// Unattended reports whether nobody is meant to work at the screen, so that it takes no drops and offers nothing.
func (o *Options) Unattended() bool {
	return o.Mode == KioskMode && !o.Window.Studio || o.Window.Screensaver || o.Stage.Tile > 0 || o.Show.Synced ||
		o.Remote != Remote{} || o.Window.Power != ""
}

// Names lists what it shows, briefly.
func (o *Options) Names() (names []string) {
	if o.Slide.Effect != nil {
		names = []string{string(o.Mode)}
		if o.Option("quad3d.shape") != nil {
			names[0] = filepath.Base(o.Get("quad3d.shape"))
		}
	}
	for _, path := range o.Paths {
		if o.Mode != GalleryMode {
			names = append(names, strings.TrimPrefix(filepath.Base(path), "sample:"))
		}
	}
	for _, spec := range o.Slide.Transitions {
		if o.Mode != KioskMode {
			names = append(names, filepath.Base(spec.Origin()))
		}
	}
	if o.Mode == DemoMode {
		return []string{"Demo"}
	}
	return names
}

// OpensStudio reports whether the window starts with the controls.
func (o *Options) OpensStudio() bool {
	return o.Window.Inspect || o.Window.Studio && o.Mode == FadeMode
}
