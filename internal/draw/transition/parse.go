package transition

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/value/setting"
)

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
		s = Spec{Name: k.name, kind: k}
	}
	if name == "" {
		return Spec{}, fmt.Errorf("it needs a file's name, or one such as %s", kinds[0].name)
	}
	for _, part := range strings.Split(text[len(name):], ",")[1:] {
		name, value, hasValue := strings.Cut(part, "=")
		name = strings.ToLower(strings.TrimSpace(name))
		if p, _ := s.kind.param(name); !hasValue && p.Arg == "" {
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

// WithHint adds advice to the error of a missing file whose name is nearly a built-in's.
func WithHint(path string, err error) error {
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
