package transition

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// deepest is how many presets may lead to one another.
const deepest = 8

// parsePreset reads one transition's text, among blank lines and lines that start with #. The text may go on
// after a comma on another line.
func parsePreset(path string, content []byte) (Spec, error) {
	content, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), content) // what it cannot read becomes U+FFFD
	text, first := "", 0
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content)), "\n") {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case text != "" && !strings.HasSuffix(text, ",") && line[0] != ',':
			return Spec{}, fmt.Errorf("%s: line %d: a preset holds one transition, and line %d has it: "+
				"part keys with commas, and start a remark with #", path, i+1, first)
		default:
			text, first = text+line, cmp.Or(first, i+1)
		}
	}
	s, err := Parse(text)
	switch {
	case text == "":
		return s, fmt.Errorf("%s: there is no transition in it", path)
	case err != nil:
		return s, fmt.Errorf("%s: line %d: %w", path, first, err)
	case s.Source() == Set:
		return s, fmt.Errorf("%s: line %d: a preset holds one transition, not a set", path, first)
	}
	return s.MapPaths(func(typed string) string { return setting.Beside(path, typed) }), nil
}

// Preset returns the content of a preset of s that is to have some path. The files that it names are relative to
// it where they can be, so that they can be moved together.
func (s Spec) Preset(path string) []byte {
	folder, _ := filepath.Abs(filepath.Dir(path))
	return []byte(s.MapPaths(func(file string) string {
		file, _ = filepath.Abs(file)
		if relative, err := filepath.Rel(folder, file); err == nil {
			file = relative
		}
		if !IsFile(file) || file[0] == '#' {
			file = "./" + file
		}
		return filepath.ToSlash(file)
	}).String() + "\n")
}
