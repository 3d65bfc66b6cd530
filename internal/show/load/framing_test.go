package load

import (
	"image"
	"image/color"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const span = 2 * time.Second

var square = image.Pt(120, 120)

// chart writes a picture whose red is its x and whose green is its y.
func chart(t *testing.T, size image.Point) string {
	img := image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		img.SetRGBA(x, y, color.RGBA{uint8(256 * x / size.X), uint8(256 * y / size.Y), 128, 255})
	}
	return testkit.Write(t, t.TempDir(), "chart.png", testkit.PNG(t, img))
}

func framed(t *testing.T, path, keys string, view pixels.View) scene.Scene {
	t.Helper()
	o := options.New(options.KioskMode)
	for key := range strings.FieldsSeq(keys) {
		name, value, _ := strings.Cut(key, "=")
		testkit.Must(t, o.Set(name, value))
	}
	l := Loader{Context: t.Context(), View: view, Slide: &o.Slide, Exact: true, Record: new(Record)}
	take, err := l.File(Shot{Path: path, Length: span})
	testkit.Must(t, err)
	return take.Scene
}

// looksAt returns the point of a chart that is in the middle of a frame, and how much of its width the frame spans.
func looksAt(frame *image.RGBA) [3]float64 {
	at := func(x int) color.RGBA { return frame.RGBAAt(x, 60) }
	return [3]float64{float64(at(60).R) / 255, float64(at(60).G) / 255,
		(float64(at(105).R) - float64(at(15).R)) / 255 * 4 / 3}
}

func TestFramingOfPhotosAndClips(t *testing.T) {
	t.Parallel()
	photo := chart(t, image.Pt(400, 200))
	film := filepath.Join(t.TempDir(), "chart.mp4")
	testkit.FFmpeg(t, "-loop 1 -r 5 -t 2 -i "+photo+" -pix_fmt yuv420p "+film)
	for keys, want := range map[string][2][3]float64{
		"fit=cover focus=0.4,0.1":                       {{0.4, 0.5, 0.5}, {0.4, 0.5, 0.5}},
		"fit=cover focus=0,0..1,1":                      {{0.25, 0.5, 0.5}, {0.75, 0.5, 0.5}},
		"fit=cover zoom=1..2":                           {{0.5, 0.5, 0.5}, {0.5, 0.5, 0.25}},
		"fit=cover zoom=2..1 focus=0.85,0.3":            {{0.85, 0.3, 0.25}, {0.75, 0.5, 0.5}},
		"fit=cover zoom=2..2 focus=0.2,1..0.6,0.4":      {{0.2, 0.75, 0.25}, {0.6, 0.4, 0.25}},
		"fit=stretch zoom=1..2 focus=1,0.3":             {{0.5, 0.5, 1}, {0.75, 0.3, 0.5}},
		"fit=contain zoom=1.6..1.6 focus=0.4,0":         {{0.4, 0.5, 0.625}, {0.4, 0.5, 0.625}},
		"fit=blur zoom=1..1.6 focus=0,0 background=red": {{0.5, 0.5, 1}, {0.3125, 0.5, 0.625}},
	} {
		for _, path := range []string{photo, film} {
			t.Run(keys+filepath.Ext(path), func(t *testing.T) {
				t.Parallel()
				s := framed(t, path, keys, pixels.Whole(square))
				for end, moment := range []time.Duration{0, span} {
					got := looksAt(scenetest.Frame(s, pixels.Whole(square), moment))
					for i := range got {
						if math.Abs(got[i]-want[end][i]) > 0.025 {
							t.Fatalf("at %v it looks at %.3f, want %.3f", moment, got, want[end])
						}
					}
				}
				if strings.Contains(keys, "0.6,0.4") || strings.Contains(keys, "blur") {
					scenetest.Views(t, func(view pixels.View) scene.Scene { return framed(t, path, keys, view) }, square, span/3)
				}
			})
		}
	}
	if got := looksAt(scenetest.Frame(framed(t, film, "fit=cover zoom=2", pixels.Whole(square)), pixels.Whole(square),
		span)); got[2] < 0.45 {
		t.Errorf("a clip wanders to %.2f", got)
	}
}

func TestAClipPlaysOnUnderADrift(t *testing.T) {
	t.Parallel()
	film, view := filepath.Join(t.TempDir(), "moving.mp4"), pixels.Whole(square)
	testkit.FFmpeg(t, "-f lavfi -i testsrc2=s=160x90:r=5:d=2 "+film)
	s, dst := framed(t, film, "fit=cover zoom=1.5..1.5", view), view.Canvas()
	s.Draw(dst, timing.Never, 0)
	next := s.Until(0)
	if len(s.Draw(dst, 0, next-1)) > 0 || len(s.Draw(dst, next-1, next)) == 0 || next > time.Second/5 {
		t.Errorf("it is not drawn just when its next frame comes, at %v", next)
	}
}

func TestAPanOverAnyShapeIsBounded(t *testing.T) {
	t.Parallel()
	for _, size := range []image.Point{{1, 1}, {30000, 2}, {1, 5000}} {
		for _, stage := range []image.Point{{1, 1}, {640, 360}, {3, 500}} {
			s := framed(t, chart(t, size), "fit=cover zoom=1..2 focus=0,0..1,1", pixels.Whole(stage))
			if c := scenetest.Frame(s, pixels.Whole(stage), span/2).RGBAAt(0, 0); c.B != 128 {
				t.Errorf("%v on %v shows %v", size, stage, c)
			}
		}
	}
}
