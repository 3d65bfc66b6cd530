// Package metadata reads what files say of themselves, and words it as captions.
// Nothing here fails: damaged metadata only tells less.
package metadata

import (
	"cmp"
	"image"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/bep/imagemeta"

	"github.com/fxdemo/fxdemo/internal/host/disk"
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

// sources are all that may tell of a file. Each is read when it is first asked,
// and apart from the others, so that damage to one spares the rest.
type sources struct {
	path            string
	exif, iptc      func() tags
	xmp, xmpSidecar func() *node
	takeout         func() takeout
}

// consult opens a file's sources. Of its EXIF they read the tags that are named, or all if none is.
func consult(path string, exifTags ...string) (s *sources, done func()) {
	content, done := io.NewSectionReader(strings.NewReader(""), 0, 0), func() {}
	if file, length, err := disk.Open(path); err == nil {
		content, done = io.NewSectionReader(picture.Paged(file), 0, length), func() { _ = file.Close() }
	}
	walk, beside := picture.TagWalker(content), listingOf(path)
	return &sources{
		path: path,
		exif: sync.OnceValue(func() tags {
			exif := readTags(walk, imagemeta.EXIF, exifTags...)
			exif.mend("ImageDescription", content)
			return exif
		}),
		iptc:       sync.OnceValue(func() tags { return readTags(walk, imagemeta.IPTC) }),
		xmp:        sync.OnceValue(func() *node { return readXMP(walk, content) }),
		xmpSidecar: sync.OnceValue(func() *node { return beside.xmp(path) }),
		takeout:    sync.OnceValue(func() takeout { return beside.takeout(path) }),
	}, done
}

// Read returns what a file and its sidecars say.
func Read(path string) Facts {
	s, done := consult(path)
	defer done()
	facts := Facts{Title: s.title(), Place: s.place(), Taken: s.taken()}
	facts.Faces = s.xmpSidecar().faces(s.exif().orientation())
	if facts.Faces == nil {
		facts.Faces = s.xmp().faces(s.exif().orientation())
	}
	return facts
}

// Taken returns Read's date, and reads no more than it must.
func Taken(path string) time.Time {
	s, done := consult(path, "DateTimeOriginal", "OffsetTimeOriginal", "CreateDate", "OffsetTimeDigitized")
	defer done()
	return s.taken()
}

func (s *sources) title() string {
	name := filepath.Base(s.path)
	empty := []string{"", name, stem(name), s.exif().text("Make"), s.exif().text("Model")}
	for _, title := range []string{
		s.xmpSidecar().text(dublinCore, "description"), s.xmpSidecar().text(dublinCore, "title"),
		s.xmp().text(dublinCore, "description"), s.xmp().text(dublinCore, "title"),
		s.iptc().text("Caption-Abstract"), s.iptc().text("ObjectName"),
		s.exif().text("ImageDescription"), clean(s.takeout().Description),
	} {
		if !slices.Contains(empty, title) && !boilerplate.MatchString(title) {
			return title
		}
	}
	return ""
}

func (s *sources) place() string {
	xmp := node{children: []*node{s.xmpSidecar(), s.xmp()}}
	city := cmp.Or(xmp.text(photoshop, "City"), xmp.text(iptcExtension, "City"), s.iptc().text("City"))
	country := cmp.Or(xmp.text(photoshop, "Country"), xmp.text(iptcExtension, "CountryName"),
		s.iptc().text("Country-PrimaryLocationName"))
	if city == "" || country == "" || city == country {
		return cmp.Or(city, country)
	}
	return city + ", " + country
}

// boilerplate matches what cameras and editors write in place of a description.
var boilerplate = regexp.MustCompile(`^((?i:[\w -]*digital (still )?camera|sony dsc|samsung( camera pictures| csc)?|` +
	`<.*(samsung|kenox|digimax).*>|dcim[\\/\d]\S*|default|untitled|exif_jpeg\w*|created with gimp|` +
	`processed with .*|lead technologies .*|my beautiful picture)|` +
	`dav|mde|cof|sdr|ptr|rpt|dig|edf|btr|fbt|rbt|oznor\w*|nor|rhdr|hdrpl|smart|cptHDR)$`)

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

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
