package transition

import (
	"fmt"
	"strings"

	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// A Spec is a transition as a value. It is comparable, and String gives a text
// that Parse reads back as the same Spec. Change one only through its methods.
type Spec struct {
	Name string // as in "builtin:iris", or a path
	kind *kind
	keys string // each KEY=VALUE of its text, in order, after a NUL
}

// OfFile returns the transition that a file is, with no keys: a track matte if it is a video, and else a schema.
func OfFile(path string) Spec {
	if filetype.IsVideo(path) {
		return Spec{Name: path, kind: videoKind}
	}
	return Spec{Name: path, kind: fileKind}
}

// Path returns the name of the file that it needs, or "".
func (s Spec) Path() string {
	if s.Source() == File || s.Source() == Video {
		return s.Name
	}
	return ""
}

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
func (s Spec) Has(name string) bool { return strings.Contains(s.keys, "\x00"+name+"=") }

// Get returns the value of a key as text, which is its default if it was not given.
func (s Spec) Get(name string) string {
	if _, rest, given := strings.Cut(s.keys, "\x00"+name+"="); given {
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
	switch rival := s.rival(p); {
	case rival == "speed" || rival != "" && name == "speed":
		const reason = "the classic law takes no key but invert and the schema's own"
		return s, fmt.Errorf("%s cannot go with %s: %s", name, rival, reason)
	case rival != "" && value.Get() != p.Default:
		return s, fmt.Errorf("%s cannot go with %s: choose one", name, rival)
	}
	pair := "\x00" + name + "="
	if s.Has(name) {
		s.keys = strings.Replace(s.keys, pair+s.Get(name), pair+value.Get(), 1)
	} else {
		s.keys += pair + value.Get()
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
	return takes && s.rival(p) == ""
}

// WithDefault is With, unless s has the key already or cannot take it.
func (s Spec) WithDefault(name, text string) Spec {
	if !s.Has(name) {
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
func (s Spec) Bare() Spec { return Spec{Name: s.Name, kind: s.kind} }

// Without returns s with some keys left out.
func (s Spec) Without(names ...string) Spec {
	for _, name := range names {
		s.keys = strings.Replace(s.keys, "\x00"+name+"="+s.Get(name), "", 1)
	}
	return s
}
