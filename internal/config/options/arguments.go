package options

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// This file reads the arguments that are no flags.

func (o *Options) takeArguments(plain, ended []string) error {
	if o.Slide.Effect != nil {
		return o.takeEffectArguments(plain, ended)
	}
	o.Paths = slices.Concat(plain, ended)
	usage, _ := usageOf(o.Mode)
	counts := map[Mode][2]int{FadeMode: {3, 5}, MapMode: {1, 1}, StingerMode: {2, 3}, SamplesMode: {1, 1}}
	allowed, fixed := counts[o.Mode]
	switch count := len(o.Paths); {
	case o.Mode == DemoMode, o.Mode == CheckMode && count == 0 && o.given["schema"]:
		return nil
	case count == 0 && o.Mode != GalleryMode, fixed && (count < allowed[0] || count > allowed[1]):
		return Misusef("wrong number of arguments (%d): the form is %s", count, usage)
	case slices.Contains(o.Paths, ""):
		return Misusef("an argument is empty: the form is %s", usage)
	case o.Mode == GalleryMode:
		return o.takeGalleryArguments()
	case o.Mode == CheckMode:
		return o.takeCheckArguments()
	case o.Mode == StingerMode && checkBackground(o.Paths[0]) != nil:
		return Misusef("the cover %w", checkBackground(o.Paths[0]))
	case o.Mode == SamplesMode || !fixed:
		return nil
	}
	pictures := allowed[0] - 1
	for i, text := range o.Paths[pictures:] {
		if err := o.Set([]string{"schema", "MS", "SPEED"}[i], text); err != nil {
			return Misusef("%s %w", []string{"the transition", "the duration MS", "the speed"}[i], err)
		}
	}
	o.Paths = o.Paths[:pictures]
	return nil
}

// isTransition reports whether an argument can be nothing else.
func isTransition(arg string) bool {
	spec, err := ParseTransition(arg)
	return err != nil && !transition.IsFile(arg) || err == nil &&
		(spec.Path() == "" || spec.Given() != nil || filetype.IsDefinition(spec.Name))
}

// takeCheckArguments takes those that are transitions as if they came after -schema.
func (o *Options) takeCheckArguments() error {
	for _, arg := range o.Paths {
		if isTransition(arg) {
			if err := o.schemas().Set(arg); err != nil {
				return Misusef("a transition %w", err)
			}
		}
	}
	o.Paths = slices.DeleteFunc(o.Paths, isTransition)
	return nil
}

// SamplePictures stand for the two that are built in.
var SamplePictures = []string{"sample:fond1.bmp", "sample:fond2.bmp"}

// SampleSchema stands for the article's kind of schema, which is built in.
const SampleSchema = "sample:transition.bmp"

// takeGalleryArguments reads [FROM TO] [TRANSITION|FOLDER...].
func (o *Options) takeGalleryArguments() error {
	isPicture := func(arg string) bool {
		info, err := os.Stat(arg)
		return transition.IsFile(arg) && !isTransition(arg) && (err != nil || !info.IsDir())
	}
	transitions := o.Paths
	if len(o.Paths) >= 2 && isPicture(o.Paths[0]) && isPicture(o.Paths[1]) {
		o.Paths, transitions = o.Paths[:2], o.Paths[2:]
	} else {
		o.Paths = SamplePictures
	}
	if len(transitions) == 0 {
		transitions = []string{"set:all"}
	}
	if err := o.Set("schema", transitions...); err != nil {
		return Misusef("a transition %w", err)
	}
	return nil
}

// AsFade returns the -fade that opens one of a gallery's transitions in the studio.
func (o *Options) AsFade(spec transition.Spec) *Options {
	fade := New(FadeMode)
	fade.Paths, fade.Slide, fade.Window, fade.given = o.Paths, o.Slide, o.Window, maps.Clone(o.given)
	fade.Slide.Transitions, fade.Fade.Length, fade.Window.Inspect = []transition.Spec{spec}, o.Slide.Over, true
	fade.Show.At, fade.Show.Chosen, fade.given["smooth"] = o.Slide.Over/2, true, true
	delete(fade.given, "size") // which is the grid's
	if !o.given["fit"] {
		fade.Slide.Fit = picture.Contain
	}
	return fade
}

// AsKiosk returns the -kiosk that plays one of the paths that are being checked.
func (o *Options) AsKiosk(path string) *Options {
	kiosk := o.Clone()
	kiosk.Mode, kiosk.Paths = KioskMode, []string{path}
	return kiosk
}

// Timed reports whether someone has chosen a show's timing, and so may want to see it.
func (o *Options) Timed() bool {
	return IsPlaylist(o.Paths[0]) ||
		slices.ContainsFunc([]string{"hold", "over", "ends", "music", "sound", "overlap"}, o.Given)
}

// IsPlaylist reports whether a path names a playlist.
func IsPlaylist(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// cutSetting tells NAME=VALUE from a path that has an equals sign in it.
func cutSetting(arg string) (name, value string, isSetting bool) {
	name, value, hasEquals := strings.Cut(arg, "=")
	return name, value, hasEquals && !strings.ContainsAny(name, `./\`)
}

func isFile(arg string) bool {
	_, err := os.Lstat(arg)
	return err == nil
}

func (o *Options) takeEffectArguments(plain, ended []string) error {
	for _, arg := range plain {
		name, value, isSetting := cutSetting(arg)
		switch {
		case !isSetting, o.Slide.Kind.Pictures && !slices.Contains(o.EffectNames(), name) && isFile(arg):
			o.Paths = append(o.Paths, arg)
		case !slices.Contains(o.EffectNames(), name):
			return Misusef("-%s has no setting %q: it has %s", o.Mode, name, strings.Join(o.EffectNames(), ", "))
		default:
			if err := o.Set(string(o.Mode)+"."+name, value); err != nil {
				return Misusef("%s %w", name, err)
			}
		}
	}
	o.Paths = append(o.Paths, ended...)
	if len(o.Paths) > 0 && !o.Slide.Kind.Pictures {
		return Misusef("-%s takes only NAME=VALUE, not %q: it has %s", o.Mode, o.Paths[0],
			strings.Join(o.EffectNames(), ", "))
	}
	if err := o.Slide.Effect.Check(); err != nil {
		return Misuse{err}
	}
	return nil
}
