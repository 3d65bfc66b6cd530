package options

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A Control is a setting that can be changed while a show plays. Its Name is the one that users know.
type Control struct {
	setting.Setting
	// Change returns what gives it a value.
	Change func(text string) Layer
}

// Controls lists the options that are in force, and after the transition its own parameters.
func (o *Options) Controls() (controls []Control) {
	for _, option := range o.All() {
		if !option.Use.Has(Live) || !o.inForce(option) {
			continue
		}
		c := Control{
			setting.Setting{Name: strings.ToLower(option.Key()), Arg: option.Arg, Help: option.Help, Value: option.Of(o)},
			func(text string) Layer { return Layer{option.Name: text} },
		}
		switch {
		case option.Name == "schema":
			c.Next = o.nextSchema
			controls = append(append(controls, c), o.parameters()...)
			continue
		case option.Name == "smooth":
			c.Value = setting.Bool(new(!o.anyTransition(func(_, resolved transition.Spec) bool { return resolved.Classic() })))
		case keyOf(option) != "" && len(o.Slide.Transitions) == 1: // the transition may have a default of its own
			c.Value = o.Slide.Resolve(o.Slide.Transitions[0]).Setting(keyOf(option)).Value
		}
		if option.Name == "background" || option.Name == "edge" {
			c.Next = func(steps int) string { return o.cycle(option.Name, c.Choices, c.Get(), steps) }
		}
		if c.Next != nil {
			controls = append(controls, c)
		}
	}
	return controls
}

// parameters returns the transition's keys as controls that change its text. A key that has a flag is left to
// the flag, unless the text has it.
func (o *Options) parameters() (controls []Control) {
	if len(o.Slide.Transitions) != 1 {
		return nil
	}
	spec := o.Slide.Transitions[0]
	for _, p := range spec.Params() {
		s := spec.Setting(p.Name)
		hasFlag := !p.Uniform && slices.ContainsFunc(o.All(), func(option *Option) bool { return keyOf(option) == s.Name })
		if spec.Has(s.Name) || !hasFlag && o.Slide.Resolve(spec).Takes(s.Name) {
			controls = append(controls, Control{s, func(text string) Layer {
				changed, _ := spec.With(s.Name, text) // a refusal leaves it as it was
				return Layer{"schema": changed.String()}
			}})
		}
	}
	return controls
}

// nextSchema steps through the names, and keeps the look.
func (o *Options) nextSchema(steps int) string {
	if len(o.Slide.Transitions) != 1 {
		return o.cycle("schema", transition.Names(), "", steps)
	}
	spec := o.Slide.Transitions[0]
	current := spec.Name
	if spec.String() == cmp.Or(o.beneath, o).Get("schema") {
		current = spec.String()
	}
	next := o.cycle("schema", transition.Names(), current, steps)
	if next == "" {
		return ""
	}
	chosen := transition.MustParse(next)
	for _, name := range spec.Common().Given() {
		if !slices.ContainsFunc(chosen.Params(), func(p transition.Param) bool { return p.Name == name && p.Uniform }) {
			chosen = chosen.WithDefault(name, spec.Get(name))
		}
	}
	return chosen.String()
}

// cycle returns the choice some steps on. The user's own value stays among the choices, as the empty text that
// lifts a live setting.
func (o *Options) cycle(name string, choices []string, current string, steps int) string {
	if !slices.Contains(choices, cmp.Or(o.beneath, o).Get(name)) {
		choices = append([]string{""}, choices...)
		if !slices.Contains(choices, current) {
			current = ""
		}
	}
	return setting.Cycle(choices, current, steps)
}
