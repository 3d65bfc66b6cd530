package metadata

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

const withOffset = "2006-01-02 15:04:05 -07:00"

// TestMain puts the screen four hours west of Greenwich in July, where clocks change at midnight.
func TestMain(m *testing.M) {
	var err error
	time.Local, err = time.LoadLocation("America/Santiago")
	if err != nil {
		panic(err)
	}
	m.Run()
}

// wantDate takes "" for the file's own time.
func wantDate(t *testing.T, what, path, want string) {
	t.Helper()
	if want == "" {
		testkit.Must(t, os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)))
		want = time.Unix(1e9, 0).Format(withOffset)
	}
	if got := Taken(path); got.Format(withOffset) != want || !Read(path).Taken.Equal(got) {
		t.Errorf("%s is from %s, want %s", what, got.Format(withOffset), want)
	}
}

func TestDatesInTags(t *testing.T) {
	t.Parallel()
	const scanned = "|-EXIF:CreateDate=2024:01:01 12:00:00"
	for _, c := range [][2]string{
		{"-EXIF:DateTimeOriginal=2019:07:14 01:00:00|-OffsetTimeOriginal=+09:00", "2019-07-14 01:00:00 +09:00"},
		{"-EXIF:CreateDate=2019:07:14 23:50:00|-OffsetTimeDigitized=-09:30", "2019-07-14 23:50:00 -09:30"},
		{"-XMP-exif:DateTimeOriginal=2019:07:14 10:00:00.25+02:00" + scanned, "2019-07-14 10:00:00 +02:00"},
		{"-XMP-photoshop:DateCreated=1975:06" + scanned, "1975-06-01 00:00:00 -04:00"},
		{"-XMP-photoshop:DateCreated=2027:09:05", "2027-09-05 01:00:00 -03:00"}, // it has no midnight
		{"-XMP-xmp:CreateDate=2019:07:14 02:00Z", "2019-07-13 22:00:00 -04:00"},
		{"-IPTC:DateCreated=2019:07:14|-IPTC:TimeCreated=10:00:00+05:30", "2019-07-14 10:00:00 +05:30"},
		{"-IPTC:DateCreated=2019:07:14", "2019-07-14 00:00:00 -04:00"},
		{"-EXIF:DateTimeOriginal#=0000:00:00 00:00:00|-XMP-xmp:CreateDate=1970:01:01 00:00:00Z", ""},
		{"-EXIF:DateTimeOriginal#=2019:02:30 10:00:00", ""},
	} {
		wantDate(t, c[0], tagged(t, photo, strings.Split("-all=|"+c[0], "|")...), c[1])
	}
}

func TestZonesOrderByTheMomentAndShowTheirOwnDay(t *testing.T) {
	t.Parallel()
	first, second := Taken("testdata/zones/1-first.jpg"), Taken("testdata/zones/2-second.jpg")
	if second.Sub(first) != 30*time.Minute {
		t.Errorf("%v is not half an hour before %v", first, second)
	}
	if got := Caption("{date:%d %H:%M}", "testdata/zones/1-first.jpg"); got != "14 21:00" {
		t.Errorf("its caption is %q", got)
	}
}

func TestDatesInNames(t *testing.T) {
	t.Parallel()
	const day, afternoon = "2019-07-14 00:00:00 -04:00", "2019-07-14 15:04:05 -04:00"
	folder := t.TempDir()
	for want, names := range map[string][]string{
		day: {"IMG-20190714-WA0003", "2019-07-14 Lake 12", "Lake 2019.07.14", "20190714_999999", "20190714_0042"},
		afternoon: {
			"IMG_20190714_150405", "IMG20190714150405", "20190714_150405(1)", "PXL_20190714_190405123.MP",
			"Screenshot_20190714-150405_Maps", "Screenshot_2019-07-14-15-04-05-123_com.app",
			"Screenshot 2019-07-14 150405", "Screenshot from 2019-07-14 15-04-05", "signal-2019-07-14-150405",
			"Screenshot 2019-07-14 at 3.04.05\u202fPM", "Bildschirmfoto 2019-07-14 um 15.04.05",
			"Captura de pantalla 2019-07-14 a las 15.04.05", "WhatsApp Image 2019-07-14 at 15.04.05 (1)",
			"photo_2019-07-14_15-04-05", "mmexport1563131045000", "FB_IMG_1563131045000",
		},
		"2019-07-14 00:04:05 -04:00": {"Screen Shot 2019-07-14 at 12.04.05 AM"},
		"": {
			"IMG_2019", "DSC20191399", "20190714123_b0c4e1_o", "120190714", "2019-0714", "00000000_000000", "1920x1080",
		},
	} {
		for _, name := range names {
			wantDate(t, name, testkit.Write(t, folder, name+".jpg", []byte("no picture")), want)
		}
	}
}

func TestXMPSidecarsComeFirst(t *testing.T) {
	t.Parallel()
	packet, err := os.ReadFile("testdata/dates/side.jpg.xmp")
	testkit.Must(t, err)
	for _, name := range []string{"IMG_7.jpg.xmp", "IMG_7.xmp", "IMG_7.XMP"} {
		path := tagged(t, photo, "-AllDates=2002:01:01 12:00:00", "-XMP:Description=Older", "-XMP:City=Huế")
		testkit.Write(t, filepath.Dir(path), name, append([]byte("\ufeff"), packet...))
		if got := Caption("{title}, {place}, {date}", path); got != "Sidecar words, Huế, 14 July 2019" {
			t.Errorf("with %s, the caption is %q", name, got)
		}
	}
}

func TestDatesOfClips(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
	const utc = "-metadata creation_time=2019-07-14T10:00:00Z"
	const apple = utc + " -movflags use_metadata_tags " +
		"-metadata com.apple.quicktime.creationdate=2019-07-14T19:00:00+0900"
	folder := t.TempDir()
	for _, name := range []string{"takeout.mp4", "iphone.mov"} {
		testkit.Write(t, folder, name+".json", []byte(`{"photoTakenTime": {"timestamp": "1500000000"}}`))
	}
	for _, c := range [][3]string{
		{"VID_20000101_000000.mp4", utc, "2019-07-14 06:00:00 -04:00"},
		{"a.mkv", utc, "2019-07-14 06:00:00 -04:00"},
		{"iphone.mov", apple, "2019-07-14 19:00:00 +09:00"},
		{"takeout.mp4", utc, "2017-07-13 22:40:00 -04:00"},
		{"zero.mp4", "", ""},
		{"epoch.mkv", "-metadata creation_time=1970-01-01T00:00:00Z", ""},
	} {
		path := filepath.Join(folder, c[0])
		args := append(strings.Fields("-f lavfi -i color=s=16x16:d=0.1 "+c[1]), path)
		testkit.Must(t, exec.Command("ffmpeg", args...).Run())
		wantDate(t, c[0], path, c[2])
	}
}

func TestASidecarThatComesLateIsFound(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	path := testkit.Write(t, folder, "É.jpg", []byte("no picture"))
	settle := func(ago time.Duration) { testkit.Must(t, os.Chtimes(folder, time.Time{}, time.Now().Add(-ago))) }
	settle(time.Hour)
	wantDate(t, "a picture alone", path, "")
	testkit.Write(t, folder, "É.json", []byte(`{"photoTakenTime": {"timestamp": "1500000000"}}`))
	wantDate(t, "one with a new sidecar", path, "2017-07-13 22:40:00 -04:00")
	settle(time.Minute)
	wantDate(t, "one with an old sidecar", path, "2017-07-13 22:40:00 -04:00")
}
