package folder

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestFind(t *testing.T) {
	t.Chdir(t.TempDir())
	for name := range strings.FieldsSeq("p/img10.JPG p/img2.jpg p/IMG03.png p/été.jpg p/f.jpg p/notes.txt " +
		"p/.hidden.jpg p/._img2.jpg p/@eaDir/thumb.jpg p/.git/a.jpg p/trip[1]/a.jpg p/trip[1]/day/b.png") {
		testkit.Write(t, ".", name, nil)
	}
	testkit.Must(t, os.Symlink("..", "p/trip[1]/loop"))
	testkit.Must(t, os.Symlink("nowhere", "p/dangling.jpg"))
	const all = "p/été.jpg p/f.jpg p/img2.jpg p/IMG03.png p/img10.JPG p/trip[1]/a.jpg p/trip[1]/day/b.png"
	for path, want := range map[string]string{
		"p":                all,
		"p/i*.jpg":         "p/img2.jpg p/img10.JPG",
		"p/**/*.png":       "p/IMG03.png p/trip[1]/day/b.png",
		"p/trip[1]/*.jpg":  "p/trip[1]/a.jpg",
		"p/**/*":           all,
		"p/t*/day":         "p/trip[1]/day/b.png",
		"p/notes.txt":      "p/notes.txt",
		"p/nothing-here.*": "",
	} {
		got := strings.Join(Paths(t.Context(), path, Rules{Problem: func(err error) { t.Error(err) }}), " ")
		if got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}

func TestAPhonesFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name := range strings.FieldsSeq("IMG_1.HEIC IMG_1.MOV IMG_E1.JPG IMG_E1.MOV IMG_1.AAE IMG_2.MOV " +
		"IMG_E2.mov a.jpg a-edited.jpg a(1).jpg a-edited(1).jpg a.jpg.json b.mp4 " +
		"Screenshots/s.png 2019/Private/c.jpg 2020/private/d.jpg") {
		testkit.Write(t, "p", name, nil)
	}
	for want, rules := range map[string]Rules{
		"2019/Private/c.jpg 2020/private/d.jpg a-edited.jpg a-edited(1).jpg IMG_E1.JPG Screenshots/s.png": {},
		"2020/private/d.jpg b.mp4 IMG_E1.JPG IMG_E2.mov": {
			Clips: true, Exclude: []string{"screenshots/", "2019/PRIVATE", "A*.jpg"},
		},
	} {
		accounted := 0
		rules.LeftOut = func(string, string) { accounted++ }
		found := Paths(t.Context(), "p", rules)
		if got := strings.ReplaceAll(strings.Join(found, " "), "p/", ""); got != want || accounted+len(found) != 16 {
			t.Errorf("it plays %q, want %q, and accounts for %d more", got, want, accounted)
		}
	}
}

func TestOriginal(t *testing.T) {
	for twin, want := range map[string]string{
		"Trip-edited/Lake-edited.JPG": "Trip-edited/Lake.JPG",
		"a-b-Bearbeitet(2).jpg":       "a-b(2).jpg",
		"a-modifie\u0301.jpg":         "a.jpg", // as macOS unpacks it
		"a-ha editado.png":            "a.png",
		"写真-編集済み.jpg":                 "写真.jpg",
		"a-измененный.mp4":            "a.mp4",
		"IMG_E0042.HEIC":              "IMG_0042.HEIC",
		"IMG_E0042_HEVC.MOV":          "IMG_0042_HEVC.MOV",
	} {
		if got := Original(twin); got != want || Original(want) != want || Shot(twin) != Shot(want) {
			t.Errorf("%s stands for %s, want %s", twin, got, want)
		}
	}
	for _, name := range []string{"-edited.jpg", "a-edited-out.jpg", "unedited.jpg", "a-edited(x).jpg", "IMG_Elk.jpg"} {
		if got := Original(name); got != name {
			t.Errorf("%s is taken for a copy of %s", name, got)
		}
	}
}

func TestAPDFPlaysOnlyIfItIsAskedFor(t *testing.T) {
	t.Chdir(t.TempDir())
	for name := range strings.FieldsSeq("a.jpg b.PDF c.jpg old/d.pdf") {
		testkit.Write(t, "p", name, nil)
	}
	for _, c := range []struct {
		path string
		pdfs PDFs
		want string
	}{
		{"p", MatchedPDFs, "p/a.jpg p/c.jpg"},
		{"p/b.PDF", MatchedPDFs, "p/b.PDF"},
		{"p/*", MatchedPDFs, "p/a.jpg p/b.PDF p/c.jpg"},
		{"p/**/*.pdf", MatchedPDFs, "p/b.PDF p/old/d.pdf"},
		{"p/*", NoPDFs, "p/a.jpg p/c.jpg"},
		{"p", AllPDFs, "p/a.jpg p/b.PDF p/c.jpg p/old/d.pdf"},
	} {
		if got := strings.Join(Paths(t.Context(), c.path, Rules{PDFs: c.pdfs}), " "); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestOnlyAShortVideoIsHalfOfALivePhoto(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
	t.Chdir(t.TempDir())
	film := func(name, seconds string) {
		testkit.Must(t, exec.Command("ffmpeg", "-y", "-f", "lavfi", "-i", "color=s=16x16:r=1:d="+seconds, name).Run())
	}
	want := func(rules Rules, want string) {
		t.Helper()
		if got := strings.Join(Paths(t.Context(), ".", rules), " "); got != want {
			t.Errorf("it plays %q, want %q", got, want)
		}
	}
	for name := range strings.FieldsSeq("1.HEIC 2.JPG 3.HIF 3.MTS 4.jpg 5_HEVC.MOV") {
		testkit.Write(t, ".", name, nil)
	}
	film("1_HEVC.MOV", "3")
	film("2.MOV", "60")
	film("4.mp4", "3")
	want(Rules{}, "1.HEIC 2.JPG 3.HIF 4.jpg")
	want(Rules{Clips: true}, "1.HEIC 2.JPG 2.MOV 3.HIF 3.MTS 4.jpg 5_HEVC.MOV")
	film("4.mp4", "9")
	want(Rules{Clips: true, Exclude: []string{"[1235]*"}}, "4.jpg 4.mp4")
}
