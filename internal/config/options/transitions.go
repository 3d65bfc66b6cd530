package options

import (
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// This file is where the text of a transition meets files and flags.

// keyFlags are the flags that stand in for a transition's keys, in the order in
// which they are tried.
var keyFlags = []string{"softness", "invert", "ease", "tiles", "edge"}

// ParseTransition reads NAME[,KEY=VALUE...], unless a file has the whole text as
// its name. The error reads on from the name of the setting that holds it.
func ParseTransition(text string) (transition.Spec, error) {
	spec, err := parseTransition(text)
	if spec != FileTransition(text) {
		if _, missing := os.Lstat(text); missing == nil {
			return FileTransition(text), nil
		}
	}
	return spec, err
}

// FileTransition returns what a file is as a transition: a track matte if it is a
// video, and else a schema.
func FileTransition(path string) transition.Spec {
	spec := transition.OfFile(path)
	if clip.IsVideo(path) {
		spec, _ = spec.AsVideo() // it has no key to refuse
	}
	return spec
}

func parseTransition(text string) (transition.Spec, error) {
	spec, err := transition.Parse(text)
	if err == nil && spec.Path() != "" && clip.IsVideo(spec.Name) {
		spec, err = spec.AsVideo()
	}
	if err != nil {
		return spec, fmt.Errorf("cannot be %q: %w", text, err)
	}
	return spec, nil
}

// Resolve returns a transition with the flags in place of the keys that it lacks.
func (o *Options) Resolve(spec transition.Spec) transition.Spec {
	spec = o.withLaw(spec)
	for _, name := range keyFlags {
		if o.Given(name) {
			spec = spec.WithDefault(name, o.Get(name))
		}
	}
	return spec
}

func (o *Options) withLaw(spec transition.Spec) transition.Spec {
	if o.Smooth {
		return spec
	}
	return spec.WithDefault("speed", strconv.Itoa(o.Speed))
}

// anyTransition reports whether a test holds for one of those that were named, or
// for a plain schema if none was.
func (o *Options) anyTransition(test func(transition.Spec) bool) bool {
	if len(o.Schemas) == 0 {
		return test(transition.OfFile(""))
	}
	return slices.ContainsFunc(o.Schemas, test) || o.Given("against") && test(o.Against)
}

// Classic reports whether fades follow the article's law.
func (o *Options) Classic() bool {
	return o.anyTransition(func(spec transition.Spec) bool { return o.withLaw(spec).Classic() })
}

// heeds reports whether the flag for a key would change a transition.
func (o *Options) heeds(key string) bool {
	return o.anyTransition(func(spec transition.Spec) bool {
		if key != "speed" {
			spec = o.withLaw(spec)
		}
		return !spec.Has(key) && spec.Takes(key)
	})
}

// checkKeyFlags refuses a flag that no transition can take. One that a key beats is let be.
func (o *Options) checkKeyFlags() error {
	for _, flag := range append([]string{"SPEED", "rate"}, keyFlags...) {
		key, typed := flag, "-"+flag
		switch flag {
		case "SPEED":
			key, typed = "speed", flag
		case "rate":
			key = "speed"
		}
		takes := func(spec transition.Spec) bool { return spec.Takes(key) }
		switch {
		case !o.Given(flag) || o.anyTransition(func(spec transition.Spec) bool { return takes(o.withLaw(spec)) }):
		case o.anyTransition(takes):
			return Misusef("%s needs -smooth", typed)
		default:
			return Misusef("%s cannot go with %s", typed, o.Get("schema"))
		}
	}
	return nil
}

// checkWallTransitions refuses a transition that cannot cross the wall. A set leaves such members out.
func (o *Options) checkWallTransitions() (err error) {
	o.anyTransition(func(spec transition.Spec) bool {
		for _, member := range spec.Members() {
			err = o.Resolve(member).CheckWall(o.Wall)
			if err == nil {
				break
			}
		}
		return err != nil
	})
	return err
}

// WithCure adds advice to the error of a missing file whose name is nearly a built-in's.
func WithCure(path string, err error) error { return transition.WithCure(path, err) }

func (o *Options) schemas() setting.Value {
	parse := ParseTransition
	if o.beneath != nil {
		parse = parseTransition // a live layer is laid while drawing, which waits for no disk
	}
	v := setting.List(&o.Schemas, func(spec *transition.Spec) setting.Value {
		set := func(text string) (err error) {
			*spec, err = parse(text)
			return err
		}
		return setting.Value{Set: set, Get: func() string { return spec.String() }}
	})
	v.Next = o.nextSchema
	return v
}

// nextSchema steps through the names, and keeps the look.
func (o *Options) nextSchema(steps int) string {
	if len(o.Schemas) != 1 {
		return o.inRound("schema", transition.Names(), "", steps)
	}
	spec := o.Schemas[0]
	current := spec.Name
	if spec.String() == o.underneath("schema") {
		current = spec.String()
	}
	next := o.inRound("schema", transition.Names(), current, steps)
	if next == "" {
		return ""
	}
	return transition.MustParse(next).Inherit(spec.Without("angle", "x", "y", "repeat", "seed")).String()
}

// parameters returns the transition's keys as options that change its text. A key
// that has a flag is left to the flag, unless the text has it.
func (o *Options) parameters() (found []Option) {
	if len(o.Schemas) != 1 {
		return nil
	}
	spec := o.Schemas[0]
	for _, s := range spec.Settings() {
		flagged := s.Name == "speed" || slices.Contains(keyFlags, s.Name) && !o.leavesToKey(s.Name)
		if !spec.Has(s.Name) && (flagged || !o.Resolve(spec).Takes(s.Name)) {
			continue
		}
		key, step := s.Name, s.Next
		s.Name, s.Next = "schema."+key, func(steps int) string {
			changed, _ := spec.With(key, step(steps)) // a refusal leaves it as it was
			return changed.String()
		}
		found = append(found, Option{Sets: "schema", Setting: s})
	}
	return found
}

// leavesToKey reports a flag that the inspector leaves to its key, since the
// transition has a default of its own.
func (o *Options) leavesToKey(flag string) bool {
	return flag == "ease" && !o.Given(flag) && len(o.Schemas) == 1 && o.Schemas[0].Ease != o.Ease
}

// keyFlag returns the flag that stands in for a key.
func (o *Options) keyFlag(key string) setting.Setting {
	s := o.Setting(key)
	if key == "edge" {
		s.Next = func(steps int) string { return o.inRound(key, transition.EdgeColours, s.Get(), steps) }
	}
	return s
}
