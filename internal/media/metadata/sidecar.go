package metadata

import (
	"encoding/json"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A sidecar is the JSON file that Google Takeout writes beside a picture. Its
// "title" is only the file's name.
type sidecar struct {
	Description    string
	PhotoTakenTime struct{ Timestamp json.Number }
}

var (
	editedMark = regexp.MustCompile(`(?i)-edited(\(\d+\))?$`)
	copyNumber = regexp.MustCompile(`\(\d+\)$`)
)

// sidecarNames returns the names that a file's sidecar may have, likeliest first.
func sidecarNames(name string) (names []string) {
	add := func(base, number string) {
		for _, suffix := range []string{".supplemental-metadata", ""} {
			letters := []rune(base + filepath.Ext(name) + suffix)
			if candidate := string(letters[:min(len(letters), 46)]) + number + ".json"; !slices.Contains(names, candidate) {
				names = append(names, candidate)
			}
		}
	}
	for _, base := range slices.Compact([]string{stem(name), editedMark.ReplaceAllString(stem(name), "$1")}) {
		if number := copyNumber.FindString(base); number != "" {
			add(base[:len(base)-len(number)], number)
		}
		add(base, "")
	}
	return names
}

func readSidecar(path string) (s sidecar) {
	folder, name := filepath.Split(path)
	for _, candidate := range sidecarNames(name) {
		inspect(folder+candidate, func(content *io.SectionReader) {
			_ = json.NewDecoder(transform.NewReader(io.LimitReader(content, 1<<20), unicode.BOMOverride(transform.Nop))).Decode(&s) // one bad value spares the rest
		})
		if s != (sidecar{}) {
			break
		}
	}
	return s
}

// taken returns the sidecar's date, or else the time of the file at path.
func (s sidecar) taken(path string) time.Time {
	const centuries = 1e10 // seconds
	if seconds, err := s.PhotoTakenTime.Timestamp.Int64(); err == nil && seconds != 0 && seconds > -centuries && seconds < centuries {
		return time.Unix(seconds, 0)
	}
	return modified(path)
}
