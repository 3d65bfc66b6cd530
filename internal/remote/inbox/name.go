package inbox

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/fxdemo/fxdemo/internal/media/folder"
)

// longestStem leaves room, in a name of 255 bytes, for a number and an extension.
const longestStem = 200

// mend splits an offered name into parts that are safe on any disk, and not hidden.
func mend(offered string) (stem, extension string) {
	name := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || strings.ContainsRune("<>:\"|?*\uFFFD", r) {
			return '_'
		}
		return r
	}, offered[strings.LastIndexAny(offered, `/\`)+1:])
	extension = path.Ext(name)
	stem = strings.TrimLeft(strings.TrimSuffix(name, extension), ". ")
	stem = strings.ToValidUTF8(stem[:min(len(stem), longestStem)], "")
	stem = cmp.Or(strings.TrimRight(stem, ". "), "picture")
	if device, _, _ := strings.Cut(stem, "."); !filepath.IsLocal(device) { // as NUL and CON are on Windows
		stem = "_" + stem
	}
	return stem, extension
}

// unused numbers a stem until no entry has it. Names that differ only as a Live
// Photo's halves or an edited copy do count as one, since only one would play.
func unused(stem string, entries []fs.DirEntry) string {
	taken := map[string]bool{}
	for _, entry := range entries {
		taken[folder.Shot(entry.Name())] = true
	}
	free := stem
	for n := 2; taken[folder.Shot(free+".")]; n++ {
		free = fmt.Sprintf("%s (%d)", stem, n)
	}
	return free
}
