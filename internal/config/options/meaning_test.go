package options

import (
	"bytes"
	"image"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// withFiles goes to a folder with photos, one of them grey, a schema, a shader and some folders.
func withFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	ramp, photo := image.NewGray(image.Rect(0, 0, 256, 64)), testkit.PNG(t, testkit.Noise(64, 64, 1))
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i)
	}
	var grey bytes.Buffer
	testkit.Must(t, jpeg.Encode(&grey, ramp, nil))
	shader := []byte("vec4 transition(vec2 uv) { return vec4(1.); }")
	for name, content := range map[string][]byte{
		"a.png": photo, "b.png": photo, "c.png": photo, "a=b.png": photo, "grey.jpg": grey.Bytes(), "photos/a.png": photo,
		"ramp.png": testkit.PNG(t, ramp), "x.glsl": shader, "fx/x.glsl": shader, "fx/LICENSE": shader,
	} {
		testkit.Write(t, ".", name, content)
	}
}

func parsed(t *testing.T, args string) *Options {
	t.Helper()
	o, err := Parse(strings.Fields(args))
	testkit.Must(t, err)
	return o
}

const (
	samples = "sample:fond1.bmp sample:fond2.bmp "
	usual   = " 5s -smooth -fit auto"
)

func TestBarePathsStandForACommand(t *testing.T) {
	withFiles(t)
	for args, want := range map[string]string{
		"a.png b.png":                   "-fade a.png b.png builtin:clouds" + usual,
		"a.png ramp.png":                "-fade a.png ramp.png builtin:clouds" + usual,
		"a.png b.png ramp.png":          "-fade a.png b.png ramp.png" + usual,
		"a.png b.png c.png 2s":          "-fade a.png b.png c.png 2s -smooth -fit auto",
		"a.png b.png ramp.png 5000 50":  "-fade a.png b.png ramp.png 5s 50 -fit auto",
		"a.png x.glsl b.png -fit cover": "-fade a.png b.png x.glsl 5s -fit cover",
		"a.mp4 b.mp4":                   "-fade a.mp4 b.mp4 builtin:clouds 1s -smooth -fit auto",
		"ramp.png":                      "-fade " + samples + "ramp.png" + usual,
		"3d:cube,direction=up":          "-fade " + samples + "3d:cube,direction=up 5s -fit auto",
		"a.png":                         "-kiosk a.png",
		"grey.jpg":                      "-kiosk grey.jpg",
		"a.png b.png c.png":             "-kiosk a.png b.png c.png",
		"a.png photos -hold 2s":         "-kiosk a.png photos -hold 2s",
		"photos x.glsl":                 "-kiosk photos -schema x.glsl",
		"show.toml":                     "-kiosk show.toml",
		"knot.obj":                      "-quad3d shape=knot.obj",
		"fx":                            "-gallery fx",
		"-quad3d a=b.png":               "-quad3d ./a=b.png",
	} {
		o := parsed(t, args)
		if got := strings.Join(o.Args(), " "); got != want || o.Window.Fullscreen || o.Unattended() {
			t.Errorf("%s is %s, fullscreen %v", args, got, o.Window.Fullscreen)
		}
	}
	for _, args := range []string{"a.png b.png", "x.glsl", "photos", "a.png b.png c.png", "show.toml", "knot.obj", "fx"} {
		if o := parsed(t, args+" -for 1s -o x.gif"); o.Export.Target != ToGIF {
			t.Errorf("%s is not exported", args)
		}
	}
	for _, args := range []string{"-kiosk photos", "photos -screensaver", "a.png b.png -wall 2x1 -tile 1",
		"photos -remote :80"} {
		if !parsed(t, args).Unattended() {
			t.Errorf("%s takes drops", args)
		}
	}
}

func TestWhatADropChanges(t *testing.T) {
	withFiles(t)
	const tuned = "a.png b.png builtin:iris 2s -edge gold"
	for _, test := range []struct {
		playing, dropped string
		well             Well
		want             string
	}{
		{"", "a.png", Anywhere, "-fade sample:fond2.bmp a.png builtin:clouds" + usual},
		{tuned, "c.png", Anywhere, "-fade b.png c.png builtin:iris 2s -smooth -edge gold -fit auto"},
		{tuned, "ramp.png", Anywhere, "-fade a.png b.png ramp.png 2s -smooth -edge gold -fit auto"},
		{tuned, "builtin:ink", Anywhere, "-fade a.png b.png builtin:ink 2s -smooth -fit auto"},
		{tuned, "ramp.png", FromWell, "-fade ramp.png b.png builtin:iris 2s -smooth -edge gold -fit auto"},
		{tuned, "c.png", TransitionWell, "-fade a.png b.png c.png 2s -smooth -edge gold -fit auto"},
		{tuned, "fx", Anywhere, "-gallery a.png b.png fx"},
		{tuned, "photos", Anywhere, "-kiosk photos"},
		{"photos -hold 2s", "c.png", Anywhere, "-kiosk photos c.png -hold 2s"},
		{"show.toml -hold 2s", "x.glsl", Anywhere, "-kiosk show.toml -hold 2s -schema x.glsl"},
		{"photos -schema set:calm", "x.glsl", Anywhere, "-kiosk photos -schema x.glsl"},
	} {
		o, err := parsed(t, test.playing).WithPaths(t.Context(), []string{test.dropped}, test.well)
		if testkit.Must(t, err); strings.Join(o.Args(), " ") != test.want {
			t.Errorf("%s on %s gives %s", test.dropped, test.playing, o.Args())
		}
	}
}

func TestAPercentSignInANameIsText(t *testing.T) {
	for name, want := range map[string]Target{"50%done.mp4": ToVideo, "50%done.png -at 0": ToPicture,
		"%d_a.png": ToSequence} {
		if got := parsed(t, "-fade a.png b.png c.png -o "+name).Export.Target; got != want {
			t.Errorf("%s is of the kind %d", name, got)
		}
	}
}

func TestWhatTheStudioPlaysCanBeExported(t *testing.T) {
	withFiles(t)
	for _, test := range []struct {
		args string
		live Layer
		want string
	}{
		{"photos -sound", nil, "-kiosk photos -overlap"},
		{"photos -order date", Layer{"shuffle": "true"}, "-kiosk photos -shuffle"},
	} {
		r := Request{Product: Products[1], Path: "x.gif", Size: image.Pt(8, 8)}
		o, err := parsed(t, test.args).Under(test.live).Exporting(r)
		if testkit.Must(t, err); strings.Join(o.Args(), " ") != test.want+" -size 8x8" {
			t.Errorf("%s gives %s", test.args, o.Args())
		}
	}
}
