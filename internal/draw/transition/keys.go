package transition

import (
	"fmt"
	"slices"
	"strings"
)

// This file changes a Spec's keys.

// With returns s with a key set.
func (s Spec) With(name, text string) (Spec, error) {
	p, takes := s.kind.param(name)
	if !takes {
		var names []string
		for _, p := range s.kind.params {
			names = append(names, p.Name)
		}
		return s, suggest(fmt.Errorf("%s takes %s, and not %q", s.Name, strings.Join(names, ", "), name), name, names)
	}
	value, err := p.value(text)
	if err != nil {
		return s, err
	}
	name = p.Name
	switch rival := s.rival(p); {
	case p.ofSchema && !s.steered():
		return s, fmt.Errorf("%s is that of a schema: add schema=NAME", name)
	case rival == "speed" || rival != "" && name == "speed":
		const reason = "the classic law takes no key but invert and the schema's own"
		return s, fmt.Errorf("%s cannot go with %s: %s", name, rival, reason)
	case rival != "" && value.Get() != p.Default:
		return s, fmt.Errorf("%s cannot go with %s: choose one", name, rival)
	}
	switch {
	case name == steering.Name && s.steered() && value.Get() == p.Default:
		return s.Without(slices.DeleteFunc([]string{name, "softness", "invert"}, s.isUniform)...), nil
	case s.Has(name):
		s.keys = strings.Replace(s.keys, pair(name, s.Get(name)), pair(name, value.Get()), 1)
	case name == steering.Name: // before the keys that need it
		s.keys = pair(name, value.Get()) + s.keys
	default:
		s.keys += pair(name, value.Get())
	}
	return s, nil
}

// rival returns a key of s that rules p out, or "".
func (s Spec) rival(p Param) string {
	if p.smooth && s.Classic() {
		return "speed"
	}
	for _, name := range s.Given() {
		if other, _ := s.kind.param(name); other.smooth && p.Name == "speed" && (s.HasSchema() || s.Source() == Set) {
			return name
		}
	}
	if other := s.active(p.group); other != p.Name {
		return other
	}
	return ""
}

// active returns the key of a group that has left its default, or "".
func (s Spec) active(group string) string {
	for _, p := range s.kind.params {
		if p.group != "" && p.group == group && s.Get(p.Name) != p.Default {
			return p.Name
		}
	}
	return ""
}

// Takes reports whether a key applies, and goes with those that s has.
func (s Spec) Takes(name string) bool {
	p, takes := s.kind.param(name)
	return takes && s.Source() != Undefined && s.rival(p) == "" && (!p.ofSchema || s.steered())
}

// WithDefault is With, unless s has the key already or is not known to take it.
func (s Spec) WithDefault(name, text string) Spec {
	if p, _ := s.kind.param(name); !s.Has(p.Name) && s.Source() != Undefined {
		s, _ = s.With(name, text) // a refusal leaves it as it was
	}
	return s
}

// Inherit returns s with the keys of another that it lacks and can take.
func (s Spec) Inherit(other Spec) Spec {
	for _, name := range other.Given() {
		s = s.WithDefault(name, other.Get(name))
	}
	return s
}

// Bare returns s with no keys.
func (s Spec) Bare() Spec {
	s.keys = ""
	return s
}

// unset is Bare, but for a shader's schema, without which it would not take that schema's keys.
func (s Spec) unset() Spec {
	if s.steered() {
		return s.Bare().WithDefault(steering.Name, s.Get(steering.Name))
	}
	return s.Bare()
}

// Under returns s with all the keys of another, which beat its own.
func (s Spec) Under(other Spec) (_ Spec, err error) {
	over := s.unset()
	for _, name := range other.Given() {
		over, err = over.With(name, other.Get(name))
		if err != nil {
			return s, err
		}
	}
	if other.Has(steering.Name) { // which may be none
		s = s.Without(steering.Name)
	}
	return over.Inherit(s), nil
}

// WithInstead is With, and drops any key that would rule the new one out.
func (s Spec) WithInstead(name, text string) (Spec, error) {
	changed, err := s.With(name, text)
	if p, _ := s.kind.param(name); err != nil && s.active(p.group) != "" {
		return s.Without(s.active(p.group)).With(name, text)
	}
	return changed, err
}

// Unstyled returns s without the looks that rule others out.
func (s Spec) Unstyled() Spec { return s.Without(s.active(movesPixels), s.active(colours)) }

// Portable returns s with only the keys that are worth keeping when another transition takes its place.
func (s Spec) Portable() Spec {
	if s.preset != "" { // whose keys are part of it
		return s.Bare()
	}
	for _, p := range s.kind.params {
		if p.Uniform || p.own {
			s = s.Without(p.Name)
		}
	}
	return s
}

// Without returns s with some keys left out.
func (s Spec) Without(names ...string) Spec {
	for _, name := range names {
		s.keys = strings.Replace(s.keys, pair(name, s.Get(name)), "", 1)
	}
	return s
}
