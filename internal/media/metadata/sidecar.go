package metadata

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/folder"
)

// A listing is the folder that a file is in, and the sidecars there.
type listing struct {
	folder string
	stamp  disk.Stamp
	names  map[string]bool // folded; nil if they are not known
}

// listed spares each file of a scan from asking the disk for seven sidecars that are not there.
var listed, _ = lru.New[string, listing](16) // only a size under 1 fails

func listingOf(path string) listing {
	parent, _ := filepath.Split(path)
	l := listing{folder: parent, stamp: disk.StampOf(parent + ".")}
	if known, ok := listed.Get(parent); ok && known.stamp == l.stamp {
		return known
	}
	const coarsest = 2 * time.Second // of a disk's clock, within which a second change leaves no trace
	if time.Since(l.stamp.Modified()).Abs() <= coarsest {
		return l
	}
	if names, err := namesIn(parent + "."); err == nil {
		l.names = map[string]bool{}
		for _, name := range names {
			extension := filepath.Ext(name)
			if strings.EqualFold(extension, ".xmp") || strings.EqualFold(extension, ".json") {
				l.names[folder.Fold(name)] = true
			}
		}
	}
	listed.Add(parent, l)
	return l
}

func namesIn(folder string) ([]string, error) {
	opened, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return opened.Readdirnames(0)
}

// read gives the text of each sidecar that a file may have, until one is of use.
func (l listing) read(path string, names func(name string) []string, use func(text io.Reader) bool) {
	if l.names != nil && len(l.names) == 0 {
		return
	}
	for _, name := range names(filepath.Base(path)) {
		if l.names != nil && !l.names[folder.Fold(name)] {
			continue
		}
		if file, _, err := disk.Open(l.folder + name); err == nil {
			done := use(transform.NewReader(io.LimitReader(file, maxXMP), unicode.BOMOverride(transform.Nop)))
			_ = file.Close() // it was only read
			if done {
				return
			}
		}
	}
}

// xmpNames are as darktable and digiKam name a sidecar, and then as Lightroom and Photos do.
func xmpNames(name string) []string {
	return []string{name + ".xmp", stem(name) + ".xmp", stem(name) + ".XMP"}
}

func (l listing) xmp(path string) *node {
	root := new(node)
	l.read(path, xmpNames, func(text io.Reader) bool {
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

func (l listing) takeout(path string) (t takeout) {
	l.read(path, takeoutNames, func(text io.Reader) bool {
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
