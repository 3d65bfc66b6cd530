package transition

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// IsFile reports whether a text names a file, having none of the prefixes.
func IsFile(text string) bool {
	prefix, _, found := strings.Cut(text, ":")
	return !found || !slices.ContainsFunc(named(), func(k *kind) bool { return strings.HasPrefix(k.name, prefix+":") })
}

// Paths may have commas, be they the name or a value.
var (
	// definition matches the path of a shader or a preset, whose keys may be paths too.
	definition = regexp.MustCompile(`(?i)^(.*?\.(?:glsl|transition))\s*(?:,|$)`)
	// fileKeys matches the keys after any other path.
	fileKeys = regexp.MustCompile(`,\s*(?:[A-Za-z]+\s*=[^/\\]*|invert(?:,[^/\\]*)?)$`)
	key      = regexp.MustCompile(`^\s*(?:[A-Za-z_][\w.\[\]]*\s*=|(?:[A-Za-z_]\w*)?\s*$)`)
)

// namesFile tells a path from any other value, before it is known what its key takes.
func namesFile(value string) bool {
	_, err := strconv.ParseFloat(value[strings.LastIndexByte(value, ':')+1:], 64)
	return err != nil && filepath.Ext(value) != ""
}

// splitKeys parts what follows a name. The schema comes first, since other keys need it.
func splitKeys(text string) (parts []string) {
	for part := range strings.SplitSeq(text, ",") {
		if len(parts) > 1 && !key.MatchString(part) {
			parts[len(parts)-1] += "," + part
		} else {
			parts = append(parts, part)
		}
	}
	later := func(part string) int {
		name, _, _ := strings.Cut(part, "=")
		if strings.EqualFold(strings.TrimSpace(name), steering.Name) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(parts[1:], func(a, b string) int { return later(a) - later(b) })
	return parts[1:]
}

// Parse reads NAME[,KEY=VALUE...]. It opens no file.
func Parse(text string) (Spec, error) {
	name, _, _ := strings.Cut(text, ",")
	s := OfFile(strings.TrimSuffix(text, fileKeys.FindString(text)))
	if found := definition.FindStringSubmatch(text); found != nil {
		s = OfFile(found[1])
	}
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
	for _, part := range splitKeys(text[len(name):]) {
		if strings.TrimSpace(part) == "" { // as after a preset's last line
			continue
		}
		name, value, hasValue := strings.Cut(part, "=")
		name = strings.TrimSpace(name)
		p, _ := s.kind.param(name)
		if !hasValue && p.Arg == "" {
			value = "true"
		}
		if s.Has(p.Name) {
			return Spec{}, fmt.Errorf("%s is given twice", p.Name)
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
		switch {
		case k.name == name && k.compile != nil:
			return k.compile(), nil
		case k.name == name:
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
