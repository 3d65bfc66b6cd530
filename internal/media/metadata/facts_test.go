package metadata

import (
	"encoding/json"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// tagged returns a copy of a file that exiftool has written tags to.
func tagged(t testing.TB, source string, tags ...string) string {
	t.Helper()
	if _, err := exec.LookPath("exiftool"); err != nil {
		t.Skip("exiftool is not installed")
	}
	path := filepath.Join(t.TempDir(), "Holiday", "IMG_7"+filepath.Ext(source))
	if output, err := exec.Command("exiftool", append(tags, "-o", path, source)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return path
}

const photo, photos = "testdata/IMG_0001.jpg", "../picture/testdata/photos/"

func TestEveryKindOfFile(t *testing.T) {
	t.Parallel()
	png := testkit.Write(t, t.TempDir(), "a.png", testkit.PNG(t, testkit.Noise(4, 4, 1)))
	taken := time.Date(2019, 7, 14, 23, 30, 0, 0, time.Local)
	for _, source := range []string{photo, png, photos + "phone.heic", photos + "scan.tif"} {
		path := tagged(t, source, "-XMP-dc:Description-de=Der See", "-XMP-dc:Description=湖 & <lake>",
			"-XMP:Title=less", "-XMP-photoshop:City=Huế", "-XMP-photoshop:Country=Việt Nam",
			"-EXIF:DateTimeOriginal=2019:07:14 23:30:00", "-EXIF:CreateDate=2020:01:01 00:00:00")
		f := Read(path)
		if f.Title != "湖 & <lake>" || f.Place != "Huế, Việt Nam" || !f.Taken.Equal(taken) || !Taken(path).Equal(taken) {
			t.Errorf("%s: got %+v and %v", source, f, Taken(path))
		}
	}
}

func TestAWebPFromVipsAndASidecarWithAMark(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("vips"); err != nil {
		t.Skip("vips is not installed")
	}
	folder := t.TempDir()
	path := filepath.Join(folder, "a.webp")
	source := tagged(t, photo, "-Orientation#=6", "-AllDates=2019:07:14 12:00:00")
	testkit.Must(t, exec.Command("vips", "copy", source, path).Run())
	testkit.Write(t, folder, "a.webp.json", []byte("\ufeff"+`{"description": "Marked"}`+"\r\n"))
	header, err := picture.Probe(path)
	if f := Read(path); f.Title != "Marked" || f.Taken.Year() != 2019 || header.Size.X > header.Size.Y {
		t.Errorf("got %+v and %v, %v", f, header.Size, err)
	}
}

func TestTitles(t *testing.T) {
	t.Parallel()
	for tags, want := range map[string]string{
		"-EXIF:ImageDescription=OLYMPUS DIGITAL CAMERA   ":              " ",
		"-XMP:Description=SONY DSC|-EXIF:ImageDescription=Café at noon": "Café at noon ",
		"-charset|exif=latin|-EXIF:ImageDescription=Été (à Noël) – 5 €": "Été (à Noël) – 5 € ",
		"-IPTC:Caption-Abstract=Anna’s café – 5 €":                      "Anna’s café – 5 € ",
		"-IPTC:Caption-Abstract=Café|-IPTC:City=Zürich":                 "Café Zürich",
		"-IPTC:CodedCharacterSet=UTF8|-IPTC:ObjectName=שלום":            "שלום ",
		"-charset|iptc=UTF8|-IPTC:Country-PrimaryLocationName=日本":       " 日本",
		"-XMP:Title=%s {name}\t100%\u202e|-XMP:Description=IMG_7":       "%s {name} 100% ",
	} {
		if f := Read(tagged(t, photo, strings.Split(tags, "|")...)); f.Title+" "+f.Place != want {
			t.Errorf("%q gives %+v, want %q", tags, f, want)
		}
	}
}

func TestFacesAreTurnedWithThePicture(t *testing.T) {
	t.Parallel()
	const mwg = "-RegionInfo={RegionList=[{Area={X=0.2,Y=0.4,W=0.2,H=0.4},Type=Face}," +
		"{Area={X=0.5,Y=0.5,W=0.1,H=0.1},Type=Focus}]}"
	const windows = "-RegionInfoMP={Regions=[{Rectangle=0.1|, 0.2|, 0.2|, 0.4}]}"
	for _, c := range []struct {
		regions, orientation string
		want                 Region
	}{
		{mwg, "1", Region{0.1, 0.2, 0.3, 0.6}}, {mwg, "6", Region{0.4, 0.1, 0.8, 0.3}},
		{windows, "8", Region{0.2, 0.7, 0.6, 0.9}},
	} {
		faces := Read(tagged(t, photo, c.regions, "-Orientation#="+c.orientation)).Faces
		if !slices.EqualFunc(faces, []Region{c.want}, func(a, b Region) bool {
			return math.Hypot(a.Left-b.Left, a.Top-b.Top)+math.Hypot(a.Right-b.Right, a.Bottom-b.Bottom) < 1e-9
		}) {
			t.Errorf("orientation %s: got %v, want %v", c.orientation, faces, c.want)
		}
	}
}

func TestSidecars(t *testing.T) {
	t.Parallel()
	content, err := os.ReadFile("testdata/IMG_0001.jpg.supplemental-metadata.json")
	testkit.Must(t, err)
	for name, sidecar := range map[string]string{
		"a.mov":                          "a.mov.json",
		"a-edited.jpg":                   "a.jpg.supplemental-metadata.json",
		"a-bearbeitet.jpg":               "a.jpg.supplemental-metadata.json",
		"a-編集済み.jpg":                     "a.HEIC.json",
		"c.jpg":                          "c.supplemental-metadata.json",
		"c(1).jpg":                       "c(1).json",
		"a(1).jpg":                       "a.jpg(1).json",
		"a(2)-edited.jpg":                "a.jpg.supplemental-metadata(2).json",
		"b(3).jpg":                       "b(3).jpg.json",
		"A_name_of_some_length_.MP.jpg":  "A_name_of_some_length_.MP.jpg.supplemental-met.json",
		strings.Repeat("é", 50) + ".jpg": strings.Repeat("é", 46) + ".json",
	} {
		folder := t.TempDir()
		path := testkit.Write(t, folder, name, []byte("no picture"))
		testkit.Must(t, os.Chtimes(path, time.Time{}, time.Unix(7, 0)))
		before := Taken(path)
		testkit.Write(t, folder, sidecar, content)
		f := Read(path)
		if before.Unix() != 7 || f.Title != "The lake at night" ||
			f.Taken.Unix() != 1563105600 || !Taken(path).Equal(f.Taken) {
			t.Errorf("%s: got %v, then %+v", name, before, f)
		}
	}
}

func TestCaptions(t *testing.T) {
	t.Parallel()
	// It has no title.
	path := tagged(t, photo, "-XMP-photoshop:City={name} %d", "-DateTimeOriginal=2019:07:04 12:00:00")
	for format, want := range map[string]string{
		"{folder}/{name}: {place}":            "Holiday/IMG_7: {name} %d",
		"{title} · {date}":                    "4 July 2019",
		"{name} - {title}, {date:%-d.%m.%Y}":  "IMG_7, 4.07.2019",
		"{title}, {title} | {name} – {title}": "IMG_7",
		"{name} ({title})":                    "IMG_7",
		"{title} ({name})":                    "(IMG_7)",
		"{name} shown as {title}!":            "IMG_7!",
		"Photo: {title} - {name}":             "Photo: IMG_7",
		"Sale today · {title}":                "Sale today",
		"{title}: our shop":                   "our shop",
		"{name} {a} {title} {} {date:%Q} {":   "IMG_7 {a} {} {date:%Q} {",
		"{title}":                             "",
	} {
		if got := Caption(format, path); got != want {
			t.Errorf("%q gives %q, want %q", format, got, want)
		}
	}
	if got := Caption("Hello, {name} {date}", ""); got != "Hello" {
		t.Errorf("with no file, got %q", got)
	}
	testkit.Must(t, CheckFormat("{title}, {date:%e %B}"))
	testkit.WantError(t, CheckFormat("{tilte}"), "{tilte} is not a field: use {name}")
	testkit.WantError(t, CheckFormat("{date:%Q}"), "%Y for the year")
}

func FuzzWords(f *testing.F) {
	f.Add(`<a xmlns:d="`+dublinCore+`" xmlns:w="`+windowsRegion+`" d:title="x&#9;" w:Rectangle="0.5,0.5,NaN,2"/>`,
		"({title}) {date:%")
	f.Add("\x89PNG\r\n\x1a\n\x00\x00\x00\x20iTXtXML:com.adobe.xmp\x00\x00\x00\x00\x00<a/>", "{name}{")
	f.Fuzz(func(t *testing.T, packet, format string) {
		var root node
		root.parse(strings.NewReader(packet))
		file := io.NewSectionReader(strings.NewReader(packet), 0, int64(len(packet)))
		root.children = append(root.children, readXMP(picture.TagWalker(file), file))
		title := root.text(dublinCore, "title")
		if !utf8.ValidString(title) || strings.ContainsAny(title, "\x00\x1b\t") {
			t.Errorf("the title is %q", title)
		}
		for _, r := range root.faces(6) {
			if !(min(r.Left, r.Top) >= 0 && max(r.Right, r.Bottom) <= 1) {
				t.Errorf("a face is at %v", r)
			}
		}
		if caption := Caption(format, ""); len(caption) > len(format) {
			t.Errorf("%q grew to %q", format, caption)
		}
	})
}

func BenchmarkTaken(b *testing.B) {
	dated := tagged(b, photo, "-AllDates=2019:07:04 12:00:00")
	for name, path := range map[string]string{"EXIF": dated, "sidecar": photo, "none": tagged(b, photo, "-all=")} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Taken(path)
			}
		})
	}
}

// FuzzSidecar checks that any sidecar gives a date that can be shown.
func FuzzSidecar(f *testing.F) {
	f.Add("a-edited(1).jpg", `{"description": "x", "photoTakenTime": {"timestamp": "1563100000"}}`)
	f.Add("\xff(", `{"photoTakenTime": {"timestamp": -9223372036854775808}}`)
	f.Fuzz(func(t *testing.T, name, content string) {
		var s takeout
		_ = json.Unmarshal([]byte(content), &s) // one bad value spares the rest
		for _, taken := range []time.Time{s.taken(), dateInName(name), parseDate(name)} {
			if !taken.IsZero() && (taken.Year() < 1600 || taken.Year() > 10000) || len(takeoutNames(name)) == 0 {
				t.Errorf("%q is from %v, and has the sidecars %q", name, taken, takeoutNames(name))
			}
		}
	})
}
