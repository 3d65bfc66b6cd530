package options

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// This file is where the text of a transition meets files and flags.

// ParseTransition reads NAME[,KEY=VALUE...], unless a file has the whole text as
// its name. The error reads on from the name of the setting that holds it.
func ParseTransition(text string) (transition.Spec, error) {
	spec, err := parseTransition(text)
	if spec != transition.OfFile(text) {
		if _, missing := os.Lstat(text); missing == nil {
			return transition.OfFile(text), nil
		}
	}
	return spec, err
}

func parseTransition(text string) (transition.Spec, error) {
	spec, err := transition.Parse(text)
	if err != nil {
		return spec, fmt.Errorf("cannot be %q: %w", text, err)
	}
	return spec, nil
}

// defaultKey returns the flag that gives a key to each transition that lacks it and can take it.
func defaultKey(name string, modes []Mode) *Option {
	key := transition.OfFile("").Setting(name)
	return &Option{name, key.Arg, modes, Flag | Top | PerScene | Pictorial | Live, key.Help, func(o *Options) value {
		v := o.Slide.Keys.Setting(name).Value
		check := v.Set
		v.Set = func(text string) error {
			err := check(text)
			if err == nil {
				o.Slide.Keys, err = o.Slide.Keys.With(name, text)
			}
			return err
		}
		return v
	}}
}

// keyOf returns the key of a transition that an option stands for, or "".
func keyOf(option *Option) string {
	switch {
	case option.Name == "SPEED" || option.Name == "rate":
		return "speed"
	case transition.OfFile("").Takes(option.Name):
		return option.Name
	}
	return ""
}

func (o *Options) schemas() value {
	parse := ParseTransition
	if o.beneath != nil {
		parse = parseTransition // a live layer is laid while drawing, which waits for no disk
	}
	return setting.List(&o.Slide.Transitions, func(spec *transition.Spec) value {
		set := func(text string) (err error) {
			*spec, err = parse(text)
			return err
		}
		return value{Set: set, Get: func() string { return spec.String() }, IsPath: transition.IsFile}
	})
}

func (o *Options) against() value {
	other := &o.Fade.Against
	return value{
		Set: func(text string) (err error) {
			other.Value, err = ParseTransition(text)
			if err == nil && other.Value.Source() == transition.Set {
				return errors.New("takes one transition, not a set")
			}
			return err
		},
		Get: func() string { return other.Value.String() },
	}.Marking(&other.Given)
}

// transitions returns those that were named, as they were written.
func (o *Options) transitions() []transition.Spec {
	if o.Fade.Against.Given {
		return append(slices.Clip(o.Slide.Transitions), o.Fade.Against.Value)
	}
	return o.Slide.Transitions
}

// defined returns o with the shaders and presets read, as far as they can be. Loading says what is wrong.
func (o *Options) defined() *Options {
	read := o.Clone()
	read.Slide.Transitions = slices.Clone(o.Slide.Transitions)
	for i, spec := range read.Slide.Transitions {
		read.Slide.Transitions[i], _ = transition.Files{Text: disk.Reader(transition.MaxText)}.Define(spec)
	}
	return read
}

// WithDefinition returns o with its one transition defined, if a show has read that as another.
func (o *Options) WithDefinition(defined transition.Spec) *Options {
	written := o.Slide.Transitions
	if len(written) != 1 || written[0].Source() != transition.Undefined || written[0].Name != defined.Origin() {
		return o
	}
	if defined.Name == defined.Origin() { // it has no keys but those of an earlier text
		defined = defined.Bare()
	}
	known, err := defined.Under(written[0])
	if err != nil {
		return o
	}
	knowing := o.Clone()
	knowing.Slide.Transitions = []transition.Spec{known}
	return knowing
}

// anyTransition reports whether a test holds for one of those that were named, as it was written and as it is
// resolved. If none was, a plain schema stands for the show's own.
func (o *Options) anyTransition(test func(written, resolved transition.Spec) bool) bool {
	named := o.transitions()
	if len(named) == 0 {
		named = []transition.Spec{transition.OfFile("")}
	}
	return slices.ContainsFunc(named, func(spec transition.Spec) bool { return test(spec, o.Slide.Resolve(spec)) })
}

// inForce reports whether an option would change what is drawn. A default key does not where the transition
// has its own, or cannot take it.
func (o *Options) inForce(option *Option) bool {
	key := keyOf(option)
	switch {
	case option.Name == "schema":
		return o.Mode == FadeMode || o.Mode == KioskMode
	case option.Name == "smooth":
		return o.Mode == DemoMode || o.Mode == GalleryMode || o.Mode == FadeMode &&
			o.anyTransition(func(written, _ transition.Spec) bool { return written.WithLaw(1) != written })
	case key == "":
		return option.AppliesTo(o.Mode)
	}
	return option.AppliesTo(o.Mode) && o.anyTransition(func(written, resolved transition.Spec) bool {
		if key == "speed" {
			return resolved.Classic() && (option.Name == "rate" || !written.Classic())
		}
		return resolved.Takes(key) && !written.Has(key)
	})
}

// checkDefaultKeys refuses a flag that no transition ends up with. One that a key beats is let be.
func (o *Options) checkDefaultKeys() error {
	for _, option := range o.All() {
		key := keyOf(option)
		if key == "" || !o.given[option.Name] ||
			o.anyTransition(func(_, resolved transition.Spec) bool {
				return resolved.Has(key) || resolved.Source() == transition.Undefined
			}) {
			continue
		}
		rival := o.Slide.Keys
		if len(o.Slide.Transitions) > 0 {
			rival = o.Slide.Resolve(o.Slide.Transitions[0])
		}
		return Misusef("%s cannot go with %s", strings.Fields(option.Form())[0], cmp.Or(rival.String(), "the classic law"))
	}
	return nil
}

// checkWallTransitions refuses a transition that cannot cross the wall. A set leaves such members out.
func (o *Options) checkWallTransitions() (err error) {
	o.anyTransition(func(written, _ transition.Spec) bool {
		for _, member := range written.Members() {
			err = o.Slide.Resolve(member).CheckWall(o.Stage.Wall)
			if err == nil {
				break
			}
		}
		return err != nil
	})
	return err
}

// checkView refuses a view that would show nothing.
func (o *Options) checkView(view scene.View) error {
	hasSchema := func(written, _ transition.Spec) bool {
		return written.ShowsSchema() || written.Source() == transition.Set || written.Source() == transition.Undefined
	}
	switch {
	case view == scene.Difference && !o.Fade.Against.Given:
		return errors.New("the view difference needs -fade with -against TRANSITION")
	case view == scene.Schema && !o.anyTransition(hasSchema):
		return fmt.Errorf("%s has no schema to view: -view matte shows where TO is", o.Slide.Transitions[0])
	}
	return nil
}

// SchemaUse returns what is known of how a schema is to be played. Checking assumes no law that was not named.
func (s *Slide) SchemaUse(spec transition.Spec) review.Use {
	spec = s.Resolve(spec)
	smooth := !spec.Classic() && (s.Smooth.Given || !spec.Takes("speed"))
	return review.Use{Smooth: smooth, Speed: spec.Speed(), Invert: spec.On("invert")}
}
