package metadata

import (
	"encoding/json"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fxdemo/fxdemo/internal/media/folder"
)

// readSidecar gives the text of each of the named files that is beside path, until one is of use.
func readSidecar(path string, names []string, use func(text io.Reader) bool) {
	parent, _ := filepath.Split(path)
	for _, name := range names {
		done := false
		inspect(parent+name, func(content *io.SectionReader) {
			done = use(transform.NewReader(io.LimitReader(content, maxXMP), unicode.BOMOverride(transform.Nop)))
		})
		if done {
			return
		}
	}
}

// readXMPSidecar reads X.jpg.xmp, as darktable and digiKam name it, or else X.xmp, as Lightroom and Photos do.
func readXMPSidecar(path string) *node {
	root, name := new(node), filepath.Base(path)
	readSidecar(path, []string{name + ".xmp", stem(name) + ".xmp", stem(name) + ".XMP"}, func(text io.Reader) bool {
		root.parse(text)
		return true
	})
	return root
}

// A takeout is the JSON file that Google Takeout writes beside a picture. Its
// "title" is only the file's name.
type takeout struct {
	Description    string
	PhotoTakenTime struct{ Timestamp json.Number }
}

var copyNumber = regexp.MustCompile(`\(\d+\)$`)

// takeoutNames returns the names that a file's sidecar may have, likeliest first.
func takeoutNames(name string) (names []string) {
	add := func(base, number string) {
		for _, suffix := range []string{".supplemental-metadata", ""} {
			letters := []rune(base + suffix)
			candidate := string(letters[:min(len(letters), 46)]) + number + ".json"
			if !slices.Contains(names, candidate) {
				names = append(names, candidate)
			}
		}
	}
	original, extensions := folder.Original(name), []string{filepath.Ext(name), ""}
	if original != name { // an edit may be saved as a JPEG
		extensions = append(extensions, ".HEIC", ".heic")
	}
	for _, extension := range extensions {
		for _, base := range slices.Compact([]string{stem(name), stem(original)}) {
			if strings.HasSuffix(base, ")") {
				number := copyNumber.FindString(base)
				add(strings.TrimSuffix(base, number)+extension, number)
			}
			add(base+extension, "")
		}
	}
	return names
}

func readTakeout(path string) (t takeout) {
	readSidecar(path, takeoutNames(filepath.Base(path)), func(text io.Reader) bool {
		_ = json.NewDecoder(text).Decode(&t) // one bad value spares the rest
		return t != takeout{}
	})
	return t
}

func (t takeout) taken() time.Time {
	const centuries = 1e10 // seconds
	seconds, err := t.PhotoTakenTime.Timestamp.Int64()
	if err != nil || seconds == 0 || seconds <= -centuries || seconds >= centuries {
		return time.Time{}
	}
	return time.Unix(seconds, 0)
}
