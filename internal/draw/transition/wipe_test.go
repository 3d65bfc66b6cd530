package transition_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const wipeLength = 3 * time.Second

// wiping is a wipe between two stills, as a scene.
type wiping struct {
	wipe     transition.Transition
	from, to *image.RGBA
}

func newWiping(levels *image.Gray16, keys string, view pixels.View) wiping {
	still := func(seed byte) *image.RGBA { return view.Adopt(testkit.Noise(view.Stage.X, view.Stage.Y, seed)) }
	wipe, _ := transition.MustParse("file," + keys).Open(transition.Stage{View: view, Levels: levels})
	return wiping{wipe, still(1), still(2)}
}

func (w wiping) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	return w.wipe.Mix(dst, w.from, w.to, was, t, wipeLength)
}

func (w wiping) Until(t time.Duration) time.Duration { return w.wipe.Until(t, wipeLength) }

func wipeSchema(t testing.TB, text string, size image.Point) *image.Gray16 {
	t.Helper()
	levels, err := schema.Builtin(text, size)
	testkit.Must(t, err)
	return levels
}

func TestWipesKeepTheContract(t *testing.T) {
	stage := image.Pt(333, 50)
	iris := wipeSchema(t, "iris", stage)
	styles := []string{"speed=50", "softness=0", "ease=ease", "softness=0.3,edge=red"}
	for _, levels := range []*image.Gray16{iris, schema.Darken(iris), wipeSchema(t, "crossfade", stage)} {
		for _, style := range styles {
			open := func(view pixels.View) wiping { return newWiping(levels, style, view) }
			scenetest.Views(t, open, stage, 0, wipeLength/5, wipeLength/2, wipeLength)
			view := pixels.View{Stage: stage, Tile: image.Rect(7, 3, 333, 50)}
			w := newWiping(levels, style, view)
			scenetest.Contract(t, w, view, wipeLength+wipeLength/10)
			if got, want := w.wipe.(transition.Schematic).Level(100, 20), levels.Gray16At(100, 20).Y; got != want {
				t.Errorf("%+v: the level is %d, want %d", style, got, want)
			}
			for moment, want := range map[time.Duration]*image.RGBA{0: w.from, wipeLength: w.to} {
				if gap, _ := testkit.Difference(scenetest.Frame(w, view, moment), want); gap != 0 {
					t.Errorf("%+v: at %v it is off by %d", style, moment, gap)
				}
			}
		}
	}
}

func TestClassicWipeRestsBetweenPasses(t *testing.T) {
	view := pixels.Whole(image.Pt(64, 8))
	w := newWiping(image.NewGray16(view.Tile), "speed=50", view)
	frames, dst := 0, view.Canvas()
	for moment := time.Duration(0); moment != timing.Forever; moment = w.Until(moment) {
		frames++
		if changed := w.Draw(dst, moment, moment+time.Millisecond); len(changed) != 0 {
			t.Fatalf("within a pass, at %v, it draws %v", moment, changed)
		}
	}
	if frames != 256 {
		t.Errorf("%d frames for 255 passes", frames)
	}
}

func TestWipeReportsLittleAndAllocatesNothing(t *testing.T) {
	view := pixels.Whole(image.Pt(1280, 720))
	w, dst := newWiping(wipeSchema(t, "iris", view.Stage), "softness=0.1", view), view.Canvas()
	const frames = 20
	was, area, most := time.Duration(0), 0, 0
	allocations := testing.AllocsPerRun(frames-1, func() {
		changed := w.Draw(dst, was, was+wipeLength/frames)
		for _, r := range changed {
			area += r.Dx() * r.Dy()
		}
		was, most = was+wipeLength/frames, max(most, len(changed))
	})
	if percent := 100 * area / frames / (1280 * 720); allocations != 0 || percent > 35 || most > 40 {
		t.Errorf("%v allocations a frame, %d%% of the stage, and up to %d rectangles", allocations, percent, most)
	}
}

func BenchmarkWipe(b *testing.B) {
	view := pixels.Whole(image.Pt(1920, 1080))
	dst := view.Canvas()
	b.Run("copy", func(b *testing.B) {
		from := testkit.Noise(1920, 1080, 1)
		for b.Loop() {
			copy(dst.Pix, from.Pix)
		}
	})
	for _, name := range []string{"iris", "clouds", "burn", "burn+edge"} {
		b.Run(name, func(b *testing.B) {
			style := "softness=0.1"
			name, glows := strings.CutSuffix(name, "+edge")
			if glows {
				style = "edge=red"
			}
			w := newWiping(wipeSchema(b, name, view.Stage), style, view)
			for was := time.Duration(0); b.Loop(); was = (was + wipeLength/120) % wipeLength {
				w.Draw(dst, was, was+wipeLength/120)
			}
		})
	}
}
