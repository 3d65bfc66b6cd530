// Package metadata reads what files say of themselves, and words it as captions.
// Nothing here fails: damaged metadata only tells less.
package metadata

import (
	"cmp"
	"image"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/bep/imagemeta"
	"golang.org/x/text/encoding/charmap"

	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// Facts are what is known of a picture or a clip.
type Facts struct {
	Title, Place string
	Taken        time.Time // zero only if there is no such file
	Faces        []Region
}

// A Region is a part of the upright picture, in fractions of its size.
type Region struct{ Left, Top, Right, Bottom float64 }

// In returns where the region is when the whole picture lies at a place.
func (r Region) In(place image.Rectangle) image.Rectangle {
	width, height := float64(place.Dx()), float64(place.Dy())
	return image.Rect(int(r.Left*width), int(r.Top*height), int(r.Right*width), int(r.Bottom*height)).Add(place.Min)
}

// Read returns what a file's XMP, IPTC, EXIF and Takeout sidecar say, in that
// order of trust.
func Read(path string) Facts {
	var exif, iptc tags
	var xmp node
	inspect(path, func(content *io.SectionReader) { // in turn, so that damage to one spares the others
		exif, iptc, xmp = readTags(content, imagemeta.EXIF), readTags(content, imagemeta.IPTC), readXMP(content)
		exif.mend("ImageDescription", content)
	})
	sidecar := readSidecar(path)
	facts := Facts{Taken: exif.taken(), Faces: xmp.faces(exif.orientation())}
	if facts.Taken.IsZero() {
		facts.Taken = sidecar.taken(path)
	}
	name := filepath.Base(path)
	empty := []string{"", name, stem(name), exif.text("Make"), exif.text("Model")}
	for _, title := range []string{
		xmp.text(dublinCore, "description"), xmp.text(dublinCore, "title"), iptc.text("Caption-Abstract"),
		iptc.text("ObjectName"), exif.text("ImageDescription"), clean(sidecar.Description),
	} {
		if !slices.Contains(empty, title) && !boilerplate.MatchString(title) {
			facts.Title = title
			break
		}
	}
	city := cmp.Or(xmp.text(photoshop, "City"), xmp.text(iptcExtension, "City"), iptc.text("City"))
	country := cmp.Or(xmp.text(photoshop, "Country"), xmp.text(iptcExtension, "CountryName"), iptc.text("Country-PrimaryLocationName"))
	if facts.Place = cmp.Or(city, country); country != "" && facts.Place != country {
		facts.Place += ", " + country
	}
	return facts
}

// Taken returns Read's date, and reads no more than it must.
func Taken(path string) time.Time {
	var exif tags
	inspect(path, func(content *io.SectionReader) {
		exif = readTags(content, imagemeta.EXIF, "DateTimeOriginal", "CreateDate")
	})
	if taken := exif.taken(); !taken.IsZero() {
		return taken
	}
	return readSidecar(path).taken(path)
}

// boilerplate matches what cameras and editors write in place of a description.
var boilerplate = regexp.MustCompile(`^((?i:[\w -]*digital (still )?camera|sony dsc|samsung( camera pictures| csc)?|<.*(samsung|kenox|digimax).*>|` +
	`dcim[\\/\d]\S*|default|untitled|exif_jpeg\w*|created with gimp|processed with .*|lead technologies .*|my beautiful picture)|` +
	`dav|mde|cof|sdr|ptr|rpt|dig|edf|btr|fbt|rbt|oznor\w*|nor|rhdr|hdrpl|smart|cptHDR)$`)

func inspect(path string, use func(*io.SectionReader)) {
	if file, length, err := picture.OpenRegular(path); err == nil {
		defer file.Close()
		use(io.NewSectionReader(file, 0, length))
	}
}

func modified(path string) time.Time {
	if info, err := os.Stat(path); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// tags holds the first value of each EXIF or IPTC tag.
type tags map[string]any

// readTags reads the tags that are named, or all if none is.
func readTags(content *io.SectionReader, source imagemeta.Source, names ...string) tags {
	found := tags{}
	picture.WalkTags(content, imagemeta.Options{
		Sources: source,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool {
			return (names == nil || slices.Contains(names, tag.Tag)) && found[tag.Tag] == nil && !strings.HasPrefix(tag.Namespace, "IFD1")
		},
		HandleTag: func(tag imagemeta.TagInfo) error {
			if found[tag.Tag] = tag.Value; len(found) == len(names) {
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
		if value = raw; !utf8.ValidString(raw) {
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
	head, _ := io.ReadAll(charmap.ISO8859_1.NewDecoder().Reader(io.NewSectionReader(content, 0, longestEXIF))) // what was read will do
	if pattern, err := regexp.Compile(strings.ReplaceAll(regexp.QuoteMeta(value), lost, `[^[:ascii:]]`) + `\s*\x00`); err == nil {
		t[name] = string(pattern.Find(head))
	}
}

func (t tags) orientation() picture.Orientation {
	value, _ := t["Orientation"].(uint16)
	return picture.Orientation(value)
}

// taken gives the camera's clock as local time, so that it shows as it read.
func (t tags) taken() time.Time {
	const layout = "2006:01:02 15:04:05"
	for _, name := range []string{"DateTimeOriginal", "CreateDate"} {
		value, _ := t[name].(string)
		if taken, err := time.ParseInLocation(layout, value[:min(len(value), len(layout))], time.Local); err == nil && taken.Year() > 1800 {
			return taken
		}
	}
	return time.Time{}
}

// clean makes spaces of control characters other than a line's end, and drops
// those that would turn the words after the value round.
func clean(value string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r != '\n' && unicode.IsControl(r):
			return ' '
		case r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069':
			return -1
		}
		return r
	}, value))
}
