package transition

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A Spec is a transition as a value. It is comparable, and String gives a text
// that Parse reads back as the same Spec. Change one only through its methods.
type Spec struct {
	Name string // as in "builtin:iris", or a path
	Values
	given string // the names of the keys in its text, in order, with spaces between
}

func (k *kind) spec(name string) Spec {
	s := Spec{Name: name, Values: Values{kind: k, Softness: 0.1, Ease: k.ease}}
	if k.source == Formula {
		s.Recipe = *schema.NewRecipe(strings.TrimPrefix(name, schema.Prefix))
	}
	if k.directions != nil {
		s.Direction = k.directions[0]
	}
	return s
}

// OfFile returns the wipe that a file steers, whatever its name looks like.
func OfFile(path string) Spec { return fileKind.spec(path) }

// AsVideo returns a File as a track matte, which takes fewer keys.
func (s Spec) AsVideo() (video Spec, err error) {
	video = videoKind.spec(s.Name)
	for _, name := range s.Given() {
		video, err = video.With(name, s.Get(name))
		if err != nil {
			break
		}
	}
	return video, err
}

// Path returns the name of the file that it needs, or "".
func (s Spec) Path() string {
	if s.Source() == File || s.Source() == Video {
		return s.Name
	}
	return ""
}

// IsFile reports whether a text names a file, having none of the prefixes.
func IsFile(text string) bool {
	prefix, _, found := strings.Cut(text, ":")
	return !found || !slices.ContainsFunc(named(), func(k *kind) bool { return strings.HasPrefix(k.name, prefix+":") })
}

// fileKeys matches the keys after a path, which may have commas of its own.
var fileKeys = regexp.MustCompile(`,\s*(?:[A-Za-z]+\s*=[^/\\]*|invert(?:,[^/\\]*)?)$`)

// Parse reads NAME[,KEY=VALUE...]. It opens no file.
func Parse(text string) (Spec, error) {
	name, _, _ := strings.Cut(text, ",")
	s := OfFile(strings.TrimSuffix(text, fileKeys.FindString(text)))
	if IsFile(text) {
		name = s.Name
	} else {
		k, err := find(name)
		if err != nil {
			return Spec{}, err
		}
		s = k.spec(k.name)
	}
	if name == "" {
		return Spec{}, fmt.Errorf("it needs a file's name, or one such as %s", kinds[0].name)
	}
	for _, part := range strings.Split(text[len(name):], ",")[1:] {
		name, value, hasValue := strings.Cut(part, "=")
		name = strings.ToLower(strings.TrimSpace(name))
		if !hasValue && name == "invert" {
			value = "true"
		}
		if s.Has(name) {
			return Spec{}, fmt.Errorf("%s is given twice", name)
		}
		var err error
		s, err = s.With(name, value)
		if err != nil {
			return Spec{}, err
		}
	}
	return s, nil
}

// MustParse is Parse for a text that is part of the program.
func MustParse(text string) Spec {
	s, err := Parse(text)
	if err != nil {
		panic(fmt.Sprintf("%s: %v", text, err))
	}
	return s
}

func find(name string) (*kind, error) {
	name = strings.ToLower(strings.ReplaceAll(name, " ", ""))
	prefix, _, _ := strings.Cut(name, ":")
	var family []string
	for _, k := range named() {
		if k.name == name {
			return k, nil
		}
		if rest, ok := strings.CutPrefix(k.name, prefix+":"); ok {
			family = append(family, rest)
		}
	}
	err := fmt.Errorf("%s: is followed by one of %s", prefix, strings.Join(family, ", "))
	if nearest := nearestName(name); nearest != "" {
		err = fmt.Errorf("did you mean %s? %w", nearest, err)
	}
	return nil, err
}

// WithCure adds advice to the error of a missing file whose name is nearly a built-in's.
func WithCure(path string, err error) error {
	nearest := nearestName(filepath.Base(path))
	if nearest == "" || filepath.Ext(path) != "" || !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return fmt.Errorf("%w; for the built-in schema, write %s", err, nearest)
}

// nearestName returns the name that a wrong one was probably meant to be, or "". The
// prefix may be wrong too, or missing.
func nearestName(name string) string {
	var words []string
	for _, k := range named() {
		_, word, _ := strings.Cut(k.name, ":")
		words = append(words, word)
	}
	word := setting.Nearest(name[strings.Index(name, ":")+1:], words)
	if word == "" {
		return ""
	}
	return named()[slices.Index(words, word)].name
}

func (s Spec) String() string {
	text := s.Name
	for _, name := range s.Given() {
		text += "," + name + "=" + s.Get(name)
	}
	return text
}

// Source says where the schema comes from.
func (s Spec) Source() Source { return s.kind.source }

// Help says in a few words what the name means. A schema has none.
func (s Spec) Help() string { return s.kind.help }

// Classic reports whether it follows the article's law.
func (s Spec) Classic() bool { return s.Speed > 0 }

// Given lists the keys in its text.
func (s Spec) Given() []string { return strings.Fields(s.given) }

// Has reports whether a key is in its text.
func (s Spec) Has(name string) bool { return slices.Contains(s.Given(), name) }

// Get returns the value of a key that applies, as text.
func (s Spec) Get(name string) string { return keyNamed(name).value(&s.Values).Get() }

// Settings lists the keys that apply, bound to a copy of s.
func (s Spec) Settings() (settings []setting.Setting) {
	for _, k := range keys {
		if slices.Contains(s.kind.keys, k.name) {
			settings = append(settings, s.Setting(k.name))
		}
	}
	return settings
}

func keyNamed(name string) *key {
	return keys[slices.IndexFunc(keys, func(k *key) bool { return k.name == name })]
}

// With returns s with a key set.
func (s Spec) With(name, value string) (Spec, error) {
	if !slices.Contains(s.kind.keys, name) {
		err := fmt.Errorf("%s takes %s, and not %q", s.Name, strings.Join(s.kind.keys, ", "), name)
		return s, suggest(err, name, s.kind.keys)
	}
	k, changed := keyNamed(name), s
	if err := k.value(&changed.Values).Set(value); err != nil {
		takes := func(word string) bool { return k.value(&changed.Values).Set(word) == nil }
		words := slices.DeleteFunc(slices.Clone(k.words), func(word string) bool { return !takes(word) })
		return s, suggest(fmt.Errorf("%s %w", name, err), strings.TrimSpace(value), words)
	}
	if rival := s.rival(k); rival != "" && (changed.active(k) || k.group == "" || rival == "speed") {
		return s, conflict(name, rival)
	}
	if !s.Has(name) {
		changed.given = strings.TrimSpace(s.given + " " + name)
	}
	return changed, nil
}

func conflict(a, b string) error {
	if a == "speed" || b == "speed" {
		return fmt.Errorf("%s cannot go with %s: the classic law takes no key but invert and the schema's own", a, b)
	}
	return fmt.Errorf("%s cannot go with %s: choose one", a, b)
}

// rival returns a key of s that rules k out, or "".
func (s Spec) rival(k *key) string {
	for _, name := range s.Given() {
		switch other := keyNamed(name); {
		case k.smooth && name == "speed", k.name == "speed" && other.smooth:
			return name
		case k != other && k.group != "" && k.group == other.group && s.active(other):
			return name
		}
	}
	return ""
}

// active reports whether a key has left its default.
func (s Spec) active(k *key) bool { return s.Get(k.name) != s.Bare().Get(k.name) }

// Look returns the name of the key that draws in place of the plain wipe, or "".
func (s Spec) Look() string {
	if look := s.look(); look != nil {
		return look.name
	}
	return ""
}

func (s Spec) look() *key {
	for _, k := range keys {
		if k.open != nil && s.Source() != Set && s.Has(k.name) && s.active(k) {
			return k
		}
	}
	return nil
}

// Takes reports whether a key applies, and goes with those that s has.
func (s Spec) Takes(name string) bool {
	return slices.Contains(s.kind.keys, name) && s.rival(keyNamed(name)) == ""
}

// WithDefault is With, unless s has the key already or cannot take it.
func (s Spec) WithDefault(name, value string) Spec {
	if !s.Has(name) {
		s, _ = s.With(name, value) // a refusal leaves it as it was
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
func (s Spec) Bare() Spec { return s.kind.spec(s.Name) }

// Without returns s with some keys left out.
func (s Spec) Without(names ...string) Spec {
	kept := slices.DeleteFunc(s.Given(), func(name string) bool { return slices.Contains(names, name) })
	s.given = strings.Join(kept, " ")
	return s.Bare().Inherit(s)
}
