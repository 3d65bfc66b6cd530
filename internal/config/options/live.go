package options

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// This file is for the settings that change while a show plays.

// inForce leaves out the settings of the law that is not in use.
func (o *Options) inForce(option Option) bool {
	switch option.Name {
	case "SPEED":
		return o.Mode == Fade && o.Classic() && o.heeds("speed")
	case "rate":
		return o.Mode == Fade && o.Classic()
	case "softness", "invert", "ease", "tiles", "edge":
		return option.AppliesTo(o.Mode) && o.heeds(option.Name)
	case "smooth":
		return o.Mode == Fade && o.heeds("speed") || o.Mode == Demo || o.Mode == Gallery
	case "schema":
		return o.Mode == Fade || o.Mode == Kiosk
	}
	return option.AppliesTo(o.Mode)
}

// Adjustable lists the options that can be changed while the scene plays.
func (o *Options) Adjustable() []Option {
	adjustable := slices.DeleteFunc(o.Table(), func(option Option) bool {
		return !option.Use.Has(Live) || option.Next == nil || !o.inForce(option) || o.leavesToKey(option.Name)
	})
	after := slices.IndexFunc(adjustable, func(option Option) bool { return option.Name == "schema" })
	return slices.Insert(adjustable, after+1, o.parameters()...)
}

// A Layer is settings as they were given, to be laid over others when needed.
// It is never changed in place.
type Layer map[string]string

// With returns the layer with one more setting, or without it if the value is empty.
func (l Layer) With(name, value string) Layer {
	changed := Layer{}
	maps.Copy(changed, l)
	changed[name] = value
	if value == "" {
		delete(changed, name)
	}
	return changed
}

// WithLayer returns o with a layer over it, if the result can be drawn.
func (o *Options) WithLayer(layer Layer) (*Options, error) {
	changed := o.Clone()
	changed.beneath = o
	for name, value := range layer {
		if err := changed.Set(name, value); err != nil {
			return o, fmt.Errorf("%s %w", name, err)
		}
	}
	if err := changed.Agree(); err != nil {
		return o, err
	}
	return changed, nil
}

// Args returns arguments that draw the same frames as o, ending with extra.
// They say nothing of the window or of an output.
func (o *Options) Args(extra ...string) []string {
	var args []string
	if o.Mode != Demo {
		args = append(args, flagName(o.Mode))
	}
	for _, path := range o.Paths {
		if !o.Sampled || o.Mode != Gallery {
			args = append(args, asPath(path))
		}
	}
	if o.Mode == Gallery {
		option, _ := o.Find("schema")
		args = append(args, option.All()...)
	}
	if o.Mode == Fade {
		length, _ := o.Find("MS")
		spec := o.Schemas[0]
		if spec.Path() != "" {
			spec.Name = asPath(spec.Name)
		}
		args = append(args, spec.String(), length.Get())
		if speed, _ := o.Find("SPEED"); o.inForce(speed) {
			args = append(args, speed.Get())
		}
	}
	for _, option := range o.Table() {
		_, effectName, ofEffect := strings.Cut(option.Name, ".")
		switch value := option.Get(); {
		case !o.Given(option.Name) || !option.Use.Has(Pictorial) || !o.inForce(option) || !option.AppliesTo(o.Mode):
		case ofEffect:
			args = append(args, effectName+"="+value)
		case option.All != nil:
			for _, one := range option.All() {
				args = append(args, "-"+option.Name, one)
			}
		case option.Arg != "":
			args = append(args, "-"+option.Name, value)
		case value == "true":
			args = append(args, "-"+option.Name)
		case o.Mode == Kiosk, o.Mode == Gallery: // where it may override a playlist or a default
			args = append(args, "-"+option.Name+"=false")
		}
	}
	if o.Effect != nil && o.Effect.Moves() {
		args = append(args, "-for", o.Get("for"))
	}
	return append(args, extra...)
}

// asPath keeps a file's name from being read as a flag or a setting.
func asPath(path string) string {
	if _, _, isSetting := cutSetting(path); isSetting || strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

var safeInShell = regexp.MustCompile(`^[\pL\pN_@%+=:,./-]+$`)

// CommandLine returns arguments as a command for a POSIX shell.
func CommandLine(args []string) string {
	line := "fxdemo"
	for _, arg := range args {
		if !safeInShell.MatchString(arg) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		line += " " + arg
	}
	return line
}

// ScreenNames are the playlist's keys that are read only when the program starts.
var ScreenNames = []string{"size", "rotate", "display", "fullscreen", "wall", "sync", "resume"}

// KeepScreen gives o the values that those keys have in first.
func (o *Options) KeepScreen(first *Options) {
	o.Size, o.Rotate, o.Display, o.Fullscreen = first.Size, first.Rotate, first.Display, first.Fullscreen
	o.Wall, o.Sync, o.Resume = first.Wall, first.Sync, first.Resume
	for _, name := range ScreenNames {
		o.given[name] = first.given[name]
	}
}

// underneath returns an option's value beneath the live layer.
func (o *Options) underneath(name string) string { return cmp.Or(o.beneath, o).Get(name) }

// inRound returns the choice some steps on. The user's own value stays in the
// round, as the empty text that lifts a live setting.
func (o *Options) inRound(name string, choices []string, current string, steps int) string {
	if !slices.Contains(choices, o.underneath(name)) {
		choices = append([]string{""}, choices...)
		if !slices.Contains(choices, current) {
			current = ""
		}
	}
	return setting.Cycle(choices, current, steps)
}
