package options

import (
	"regexp"
	"slices"
	"strings"
)

// This file is what the inspector asks of the options.

// inForce leaves out the settings of the law that is not in use.
func (o *Options) inForce(option Option) bool {
	switch option.Name {
	case "SPEED", "rate":
		return o.Mode == Fade && !o.Smooth
	case "softness":
		return o.Smooth
	case "smooth":
		return o.Mode == Fade || o.Mode == Demo
	case "schema":
		return o.Mode == Fade || o.Mode == Kiosk
	}
	return option.AppliesTo(o.Mode)
}

// Adjustable lists the options that can be changed while the scene plays.
func (o *Options) Adjustable() []Option {
	return slices.DeleteFunc(o.Table(), func(option Option) bool {
		return !option.Use.Has(Live) || option.Next == nil || !o.inForce(option)
	})
}

// With returns a copy of o with one value changed, if the result can be drawn.
func (o *Options) With(name, value string) (*Options, error) {
	changed := o.Clone()
	err := changed.Set(name, value)
	if err == nil && changed.Effect != nil {
		err = changed.Effect.Check()
	}
	return changed, err
}

// Args returns arguments that draw the same frames as o, ending with extra.
// They say nothing of the window or of an output.
func (o *Options) Args(extra ...string) []string {
	var args []string
	if o.Mode != Demo {
		args = append(args, flagName(o.Mode))
	}
	for _, path := range o.Paths {
		args = append(args, asPath(path))
	}
	if o.Mode == Fade {
		length, _ := o.Find("MS")
		args = append(args, asPath(o.Schemas[0]), length.Get())
		if speed, _ := o.Find("SPEED"); !o.Smooth {
			args = append(args, speed.Get())
		}
	}
	for _, option := range o.Table() {
		_, effectName, ofEffect := strings.Cut(option.Name, ".")
		switch value := option.Get(); {
		case !o.Given(option.Name) || !option.Use.Has(Pictorial) || !o.inForce(option) || !option.AppliesTo(o.Mode):
		case ofEffect:
			args = append(args, effectName+"="+value)
		case option.Name == "schema":
			for _, name := range o.Schemas {
				args = append(args, "-schema", name)
			}
		case option.Arg != "":
			args = append(args, "-"+option.Name, value)
		case value == "true":
			args = append(args, "-"+option.Name)
		case o.Mode == Kiosk: // where it may override a playlist
			args = append(args, "-"+option.Name+"=false")
		}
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
