package transition

import (
	"cmp"
	"path/filepath"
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
