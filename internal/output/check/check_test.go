package check

import (
	"encoding/json"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// run checks some files in a folder that has two photos, a schema, an upright one and a file that is cut short.
func run(t *testing.T, args string, more map[string]string) (report string, _ error) {
	t.Chdir(t.TempDir())
	ramp := func(width, height int) []byte {
		img := image.NewGray(image.Rect(0, 0, width, height))
		for i := range img.Pix {
			img.Pix[i] = uint8(i % width * 256 / width)
		}
		return testkit.PNG(t, img)
	}
	photo := testkit.PNG(t, testkit.Noise(320, 180, 1))
	for name, content := range map[string][]byte{
		"photos/a.png": photo, "photos/b.png": photo, "cut.png": photo[:99],
		"wide.png": ramp(320, 180), "upright.png": ramp(256, 512),
	} {
		testkit.Write(t, ".", name, content)
	}
	for name, content := range more {
		testkit.Write(t, ".", name, []byte(content))
	}
	o, err := options.Parse(strings.Fields("-check " + args))
	testkit.Must(t, err)
	var out strings.Builder
	err = Run(t.Context(), &out, o, nil)
	return out.String(), err
}

func TestVerdicts(t *testing.T) {
	for _, test := range []struct{ args, playlist, says, fails string }{
		{"photos -hold 2s -over 1s", "", "photos: 2 scenes, and a lap lasts 6s", ""},
		{"wide.png -smooth -strict", "", "wide.png: ok: PNG 320x180", ""},
		{"photos/a.png upright.png -smooth", "", "upright.png: warning:   shape:", ""},
		{"photos/a.png upright.png -smooth -strict", "", "2 files", "there are warnings for 1 of 2"},
		{"photos cut.png", "", "cut.png: bad:", "1 of 3 cannot be used"},
		{"photos -exclude b.png", "", "photos/b.png: left-out:", ""},
		{"list.toml", "[[scene]]\npictures = 'cut.png'", "(list.toml: line 2)", "1 of 2 cannot be used"},
		{"list.toml -now 2030-01-01T12:00", "[[scene]]\npictures = 'photos'\nuntil = 2029-01-01", "can never play again", ""},
		{"list.toml -now 2030-01-01T12:00", "[[scene]]\npictures = 'photos'\nwhen = '09:00-17:30'", "  09:00-17:30  ", ""},
	} {
		t.Run(test.args, func(t *testing.T) {
			report, err := run(t, test.args, map[string]string{"list.toml": test.playlist})
			if !strings.Contains(report, test.says) {
				t.Errorf("%q is not in\n%s", test.says, report)
			}
			if test.fails == "" {
				testkit.Must(t, err)
			} else {
				testkit.WantError(t, err, test.fails)
			}
		})
	}
}

func TestJSONHasWhatTheTextHas(t *testing.T) {
	const args = "photos cut.png upright.png"
	text, _ := run(t, args, nil)
	encoded, _ := run(t, args+" -json", nil)
	var report struct {
		Files []struct{ Path, Verdict string }
		Notes []string
	}
	testkit.Must(t, json.Unmarshal([]byte(encoded), &report))
	if len(report.Files) != 4 || len(report.Notes) == 0 {
		t.Fatal(encoded)
	}
	for _, f := range report.Files {
		report.Notes = append(report.Notes, f.Path+": "+f.Verdict+": ")
	}
	for _, line := range report.Notes {
		if !strings.Contains(text, line) {
			t.Errorf("%q is not in\n%s", line, text)
		}
	}
}

func TestTimecodes(t *testing.T) {
	for moment, want := range map[time.Duration]string{
		0: "0:00.000", time.Minute - 1: "1:00.000", time.Hour + 61_503*time.Millisecond: "1:01:01.503",
	} {
		if got := timecode(moment); got != want {
			t.Errorf("%v is %s, want %s", moment, got, want)
		}
	}
}
