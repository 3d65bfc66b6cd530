package metadata

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bep/imagemeta"
	"golang.org/x/text/encoding/charmap"

	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// tags holds the first value of each EXIF or IPTC tag.
type tags map[string]any

// readTags reads the tags that are named, or all if none is.
func readTags(walk func(imagemeta.Options), source imagemeta.Source, names ...string) tags {
	found := tags{}
	walk(imagemeta.Options{
		Sources: source,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool {
			wanted := names == nil || slices.Contains(names, tag.Tag)
			return wanted && found[tag.Tag] == nil && !strings.HasPrefix(tag.Namespace, "IFD1")
		},
		HandleTag: func(tag imagemeta.TagInfo) error {
			found[tag.Tag] = tag.Value
			if len(found) == len(names) {
				return imagemeta.ErrStopWalking
			}
			return nil
		},
	})
	return found
}

func (t tags) text(name string) string {
	value, _ := t[name].(string)
	// Text that names no encoding is read as Latin-1, and is really UTF-8 or Windows-1252.
	if raw, err := charmap.ISO8859_1.NewEncoder().String(value); err == nil {
		value = raw
		if !utf8.ValidString(raw) {
			value, _ = charmap.Windows1252.NewDecoder().String(raw) // every byte is a letter
		}
	}
	return clean(value)
}

// mend finds an EXIF text's bytes again, where the decoder has replaced those
// that are not UTF-8.
func (t tags) mend(name string, content io.ReaderAt) {
	const lost, longestEXIF = string(utf8.RuneError), 128 << 10
	value, _ := t[name].(string)
	if !strings.Contains(value, lost) {
		return
	}
	latin := charmap.ISO8859_1.NewDecoder().Reader(io.NewSectionReader(content, 0, longestEXIF))
	head, _ := io.ReadAll(latin) // what was read will do
	pattern, err := regexp.Compile(strings.ReplaceAll(regexp.QuoteMeta(value), lost, `[^[:ascii:]]`) + `\s*\x00`)
	if err == nil {
		t[name] = string(pattern.Find(head))
	}
}

func (t tags) orientation() picture.Orientation {
	value, _ := t["Orientation"].(uint16)
	return picture.Orientation(value)
}
