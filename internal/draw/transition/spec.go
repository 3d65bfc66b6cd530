package transition

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// A Spec is a transition as a value. It is comparable, and String gives a text that Parse, and then
// Files.Define, read back as the same transition. Change one only through its methods.
type Spec struct {
	Name   string // as in "builtin:iris", or a path
	kind   *kind
	keys   string // each KEY=VALUE of its text, in order, after a NUL
	preset string // the path that it was read from, if any
}

// OfFile returns the transition that a file is, with no keys. Unless its name says otherwise, it is a schema.
func OfFile(path string) Spec {
	switch {
	case filetype.IsVideo(path):
		return Spec{Name: path, kind: videoKind}
	case filetype.IsDefinition(path):
		return Spec{Name: path, kind: undefinedKind}
	}
	return Spec{Name: path, kind: fileKind}
}

// Path returns its name if that is a file's, or else "".
func (s Spec) Path() string {
	if s.kind.name == "" {
		return s.Name
	}
	return ""
}

// Title returns a short name for people, with its looks or its schema.
func (s Spec) Title() string {
	title := s.Origin()
	if IsFile(title) {
		title = strings.TrimSuffix(filepath.Base(title), filepath.Ext(title))
	} else {
		_, title, _ = strings.Cut(strings.ReplaceAll(title, "-", " "), ":")
		title = strings.ToUpper(title[:1]) + title[1:]
	}
	look := cmp.Or(s.Look(), s.active(colours))
	if s.steered() {
		look = OfFile(strings.TrimPrefix(s.Get(steering.Name), schema.Prefix)).Title()
	}
	if look == "" || s.preset != "" {
		return title
	}
	return title + " · " + look
}

// Origin returns the name that it was given by: a preset's, or else its own.
func (s Spec) Origin() string { return cmp.Or(s.preset, s.Name) }

// Paths lists the files that its name and its keys name.
func (s Spec) Paths() (paths []string) {
	s.MapPaths(func(path string) string {
		paths = append(paths, path)
		return path
	})
	return paths
}

// MapPaths returns s with each of its Paths changed.
func (s Spec) MapPaths(change func(path string) string) Spec {
	if s.Path() != "" {
		s.Name = change(s.Name)
	}
	for _, name := range s.Given() {
		if value := s.Get(name); namesFile(value) {
			s.keys = strings.Replace(s.keys, pair(name, value), pair(name, change(value)), 1)
		}
	}
	return s
}

func pair(name, value string) string { return "\x00" + name + "=" + value }

func (s Spec) String() string { return s.Name + strings.ReplaceAll(s.keys, "\x00", ",") }

// Source says where the schema comes from.
func (s Spec) Source() Source { return s.kind.source }

// Help says in a few words what the name means. A schema has none.
func (s Spec) Help() string { return s.kind.help }

// Given lists the keys in its text.
func (s Spec) Given() (names []string) {
	for _, pair := range strings.Split(s.keys, "\x00")[1:] {
		name, _, _ := strings.Cut(pair, "=")
		names = append(names, name)
	}
	return names
}

// Has reports whether a key is in its text.
func (s Spec) Has(name string) bool { return strings.Contains(s.keys, pair(name, "")) }

// Get returns the value of a key as text, which is its default if it was not given.
func (s Spec) Get(name string) string {
	if _, rest, given := strings.Cut(s.keys, pair(name, "")); given {
		value, _, _ := strings.Cut(rest, "\x00")
		return value
	}
	p, _ := s.kind.param(name)
	return p.Default
}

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

// Instead is With, and drops any key that would rule the new one out.
func (s Spec) Instead(name, text string) (Spec, error) {
	changed, err := s.With(name, text)
	if p, _ := s.kind.param(name); err != nil && s.active(p.group) != "" {
		return s.Without(s.active(p.group)).With(name, text)
	}
	return changed, err
}

// Unstyled returns s without the looks that rule others out.
func (s Spec) Unstyled() Spec { return s.Without(s.active(movesPixels), s.active(colours)) }

// Common returns s with only the keys that are worth keeping when another transition takes its place.
func (s Spec) Common() Spec {
	if s.preset != "" { // whose keys are part of it
		return s.Bare()
	}
	own := slices.DeleteFunc(s.Given(), func(name string) bool { return !s.isUniform(name) })
	return s.Without(append(own, "angle", "x", "y", "repeat", "seed")...)
}

// Without returns s with some keys left out.
func (s Spec) Without(names ...string) Spec {
	for _, name := range names {
		s.keys = strings.Replace(s.keys, pair(name, s.Get(name)), "", 1)
	}
	return s
}
