package transition_test

import (
	"errors"
	"image"
	"image/draw"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/sdlfade/transition"
)

const width, height = 70, 45

// inset returns a copy of img that has another origin and another stride.
func inset(img *image.RGBA) *image.RGBA {
	part := image.NewRGBA(image.Rect(-9, 0, 99, 99)).SubImage(img.Rect.Add(image.Pt(-3, 7))).(*image.RGBA)
	draw.Draw(part, part.Rect, img, image.Point{}, draw.Src)
	return part
}

func TestItGivesTheProgramsBytes(t *testing.T) {
	t.Chdir(t.TempDir())
	from, to := testkit.Noise(width, height, 1), testkit.Noise(width, height, 2)
	view := pixels.Whole(image.Pt(width, height))
	for name, img := range map[string]*image.RGBA{"a.png": from, "b.png": to, "s,x=1.png": testkit.Noise(9, 9, 3)} {
		testkit.Write(t, ".", name, testkit.PNG(t, img))
	}
	keyed := "s,x=1.png a.png,speed=50 builtin:ink,speed=9,invert builtin:picture,edge=red builtin:iris,tiles=5,ease=ease"
	for _, text := range append(strings.Fields(keyed), transition.Names()...) {
		o, err := options.Parse([]string{"-fade", "a.png", "b.png", text, "1s", "-smooth"})
		testkit.Must(t, err)
		program, err := show.Open(t.Context(), o, view, show.Parts{})
		testkit.Must(t, err)
		library, err := transition.New(text, width, height)
		testkit.Must(t, err)
		testkit.Must(t, library.Draw(view.Canvas(), to, from, 1, 2)) // which must leave no trace
		for _, moment := range []time.Duration{0, 130e6, 600e6, time.Second} {
			apart, inPlace, got := inset(view.Canvas()), inset(from), view.Canvas()
			testkit.Must(t, library.Draw(apart, inset(from), inset(to), moment, time.Second))
			testkit.Must(t, library.Draw(inPlace, inPlace, to, moment, time.Second))
			for _, drawn := range []*image.RGBA{apart, inPlace} {
				draw.Draw(got, got.Rect, drawn, drawn.Rect.Min, draw.Src)
				if gap, _ := testkit.Difference(got, scenetest.Frame(program, view, moment)); gap != 0 {
					t.Errorf("%s at %v is off by %d", text, moment, gap)
				}
			}
		}
	}
}

func TestBadArgumentsAreErrors(t *testing.T) {
	for text, want := range map[string]string{
		"builtin:irs": "did you mean builtin:iris?", "set:calm": "several", "iris": "write builtin:iris", "": "needs",
	} {
		_, err := transition.New(text, width, height)
		testkit.WantError(t, err, want)
	}
	_, err := transition.New("3d:cube", 0, 5)
	testkit.WantError(t, err, "from 1 to 16384")

	cube, err := transition.New("3d:cube", width, height)
	testkit.Must(t, err)
	good := testkit.Noise(width, height, 1)
	short := &image.RGBA{Pix: good.Pix[:99], Stride: good.Stride, Rect: good.Rect}
	testkit.WantError(t, cube.Draw(good, nil, good, 1, 2), "nil")
	testkit.WantError(t, cube.Draw(short, good, good, 1, 2), "short of pixels")
	testkit.WantError(t, cube.Draw(good, good, testkit.Noise(3, 4, 1), 1, 2), "3x4, and not 70x45")
	testkit.WantError(t, new(transition.Transition).Draw(good, good, good, 1, 2), "not made by New")
}

func TestNewFSReadsShadersPresetsAndPictures(t *testing.T) {
	files := fstest.MapFS{
		"fx/mine.transition": {Data: []byte("tint.glsl,p=../green.png")},
		"fx/tint.glsl":       {Data: []byte("uniform sampler2D p; vec4 transition(vec2 uv) { return texture(p, uv); }")},
		"fx/runaway.glsl":    {Data: []byte("vec4 transition(vec2 uv) { while (uv.x < 2.) uv *= .5; return uv.xxxx; }")},
		"green.png":          {Data: testkit.PNG(t, testkit.Flat(3, 3, testkit.Green))},
	}
	dst, from, to := testkit.Flat(8, 8, testkit.Black), testkit.Flat(8, 8, testkit.Red), testkit.Flat(8, 8, testkit.Blue)
	mine, err := transition.NewFS(files, "fx/mine.transition", 8, 8)
	testkit.Must(t, err)
	if testkit.Must(t, mine.Draw(dst, from, to, 1, 2)); dst.RGBAAt(4, 4) != testkit.Green {
		t.Errorf("it draws %v", dst.RGBAAt(4, 4))
	}
	runaway, err := transition.NewFS(files, "fx/runaway.glsl", 8, 8)
	testkit.Must(t, err)
	if testkit.WantError(t, runaway.Draw(dst, from, to, 1, 2), "runaway.glsl:1:"); dst.RGBAAt(4, 4).B != 128 {
		t.Errorf("%v is no crossfade", dst.RGBAAt(4, 4))
	}
	if _, err := transition.NewFS(files, "fx/tint.glsl,p=../transition.go", 8, 8); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a path outside the files gives %v", err)
	}
}
