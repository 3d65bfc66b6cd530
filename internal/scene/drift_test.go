package scene_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func zoomed(stage image.Point, zoom float64) (width, height int) {
	return int(math.Ceil(float64(stage.X) * zoom)), int(math.Ceil(float64(stage.Y) * zoom))
}

func noiseDrift(view pixels.View, path scene.DriftPath) *scene.Drift {
	width, height := zoomed(view.Stage, path.Closest())
	return scene.NewDrift(testkit.Noise(width, height, 1), view, path)
}

// driftOver returns the frames of a drift over a grey pattern.
func driftOver(
	stage image.Point, path scene.DriftPath, frames int, grey func(x, y float64) float64,
) (result []*image.RGBA) {
	width, height := zoomed(stage, path.Closest())
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.Set(i%width, i/width, color.Gray{Y: uint8(grey(float64(i%width)+0.5, float64(i/width)+0.5) + 0.5)})
	}
	path.Length = time.Duration(frames - 1)
	drift := scene.NewDrift(picture, pixels.Whole(stage), path)
	for t := range time.Duration(frames) {
		result = append(result, scenetest.Frame(drift, pixels.Whole(stage), t))
	}
	return result
}

// contrast returns the amplitude of a sine wave along a frame's middle row.
func contrast(frame *image.RGBA) float64 {
	squares, width := 0.0, frame.Rect.Dx()
	for x := 8; x < width-8; x++ {
		squares += math.Pow(float64(frame.RGBAAt(x, frame.Rect.Dy()/2).R)-128, 2)
	}
	return math.Sqrt(2 * squares / float64(width-16))
}

func TestDriftsKeepTheContract(t *testing.T) {
	stage := image.Pt(301, 43)
	for seed, path := range []scene.DriftPath{
		{Framing: scene.Wandering(1.15), Length: time.Second}, {Framing: scene.Wandering(2), Length: time.Hour},
		{Framing: scene.Wandering(1.5)}, {Framing: scene.Wandering(1), Length: time.Second},
		{Framing: scene.Wandering(1.3), Length: time.Minute, Faces: []image.Rectangle{image.Rect(380, 50, 999, 99)}},
		{Framing: scene.Framing{Zoom: [2]float64{2, 1.2}, Focus: [2]scene.Spot{{1, 0}, {0.2, 0.9}}}, Length: time.Second},
	} {
		path.Seed = uint64(seed)
		open := func(view pixels.View) scene.Scene { return noiseDrift(view, path) }
		scenetest.Contract(t, open(pixels.Whole(stage)), pixels.Whole(stage), path.Length+path.Length/8)
		scenetest.Views(t, open, stage, 0, path.Length/3, path.Length)
	}
}

func TestDriftOfAnySizeShowsOnlyItsPicture(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		view := pixels.Whole(image.Pt(rapid.IntRange(1, 200).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height")))
		view.Tile.Min = image.Pt(rapid.IntRange(0, view.Stage.X-1).Draw(t, "left"),
			rapid.IntRange(0, view.Stage.Y-1).Draw(t, "top"))
		view.Tile.Max.X = rapid.IntRange(view.Tile.Min.X+1, view.Stage.X).Draw(t, "right")
		path := scene.DriftPath{
			Framing: scene.Wandering(rapid.Float64Range(1, 2).Draw(t, "zoom")), Length: 100, Seed: rapid.Uint64().Draw(t,
				"seed"),
		}
		width, height := zoomed(view.Stage, path.Closest())
		colour := color.RGBA{200, 100, 7, 255}
		frame := scenetest.Frame(scene.NewDrift(testkit.Flat(width, height, colour), view, path), view,
			time.Duration(rapid.IntRange(-5, 105).Draw(t, "t")))
		if want := testkit.Flat(view.Tile.Dx(), view.Tile.Dy(), colour); !slices.Equal(frame.Pix, want.Pix) {
			t.Fatalf("a flat picture drifts as %v", frame.Pix)
		}
	})
}

func TestDriftGlidesBetweenPixels(t *testing.T) {
	spot := func(x, y float64) float64 { return 250 * math.Exp(-((x-30)*(x-30)+(y-22)*(y-22))/12) }
	var places []float64
	for _, frame := range driftOver(image.Pt(160, 40), scene.DriftPath{Framing: scene.Wandering(1.1), Seed: 3}, 60, spot) {
		moment, mass := 0.0, 0.0
		for i := range 160 * 40 {
			moment, mass = moment+float64(i%160)*float64(frame.Pix[4*i]), mass+float64(frame.Pix[4*i])
		}
		places = append(places, moment/mass)
	}
	for i := 2; i < len(places); i++ {
		if jolt := places[i] - 2*places[i-1] + places[i-2]; math.Abs(jolt) > 0.08 || math.Abs(places[0]-places[59]) < 1 {
			t.Fatalf("the spot jolts by %.3f at frame %d, on its way from %.2f to %.2f", jolt, i, places[0], places[59])
		}
	}
}

func TestDriftIsSteadilySharpAndDoesNotAlias(t *testing.T) {
	waves := func(period float64) func(x, _ float64) float64 {
		return func(x, _ float64) float64 { return 128 + 100*math.Sin(2*math.Pi*x/period) }
	}
	for i, frame := range driftOver(image.Pt(216, 4), scene.DriftPath{Framing: scene.Wandering(1.004)}, 30, waves(4.1)) {
		if got := contrast(frame); got < 93 || got > 104 {
			t.Errorf("in frame %d, fine lines have a contrast of %.0f%%", i, got)
		}
	}
	ends := driftOver(image.Pt(216, 4), scene.DriftPath{Framing: scene.Wandering(2)}, 2, waves(2.7))
	if a, b := contrast(ends[0]), contrast(ends[1]); min(a, b) > 4 || max(a, b) < 60 {
		t.Errorf("lines too fine for the widest view have contrasts of %.0f%% and %.0f%%", a, b)
	}
}

func TestDriftsDifferLeanUpAndStayWithin(t *testing.T) {
	inward, seen := 0, map[string]bool{}
	for seed := range uint64(20) {
		// The picture's grey is its height, so a frame says which rows it shows.
		ends := driftOver(image.Pt(4, 100), scene.DriftPath{Framing: scene.Wandering(2), Seed: seed}, 2,
			func(_, y float64) float64 { return y })
		rows := func(frame *image.RGBA) (top, bottom int) {
			return int(frame.RGBAAt(0, 0).R), int(frame.RGBAAt(0, 99).R)
		}
		if top, _ := rows(ends[0]); top < 3 {
			inward++
			slices.Reverse(ends)
		}
		top, bottom := rows(ends[0])
		if first, last := rows(ends[1]); bottom-top < 98 || bottom-top > 100 || top+bottom >= 200 || first > 2 || last < 198 {
			t.Errorf("seed %d goes between the rows %d to %d and %d to %d", seed, top, bottom, first, last)
		}
		seen[testkit.Hash(ends[0].Pix)] = true
	}
	if inward < 5 || inward > 15 || len(seen) < 12 {
		t.Errorf("of 20 seeds, %d zoom in and %d differ", inward, len(seen))
	}
}

func TestDriftKeepsFacesInView(t *testing.T) {
	view := pixels.Whole(image.Pt(80, 60))
	faces := []image.Rectangle{image.Rect(2, 2, 6, 6), image.Rect(130, 90, 150, 110), image.Rect(90, 70, 100, 80)}
	for seed := range uint64(6) {
		picture := testkit.Flat(160, 120, testkit.Black)
		draw.Draw(picture, faces[1], image.NewUniform(testkit.Red), image.Point{}, draw.Src)
		draw.Draw(picture, faces[2], image.NewUniform(testkit.Green), image.Point{}, draw.Src)
		drift := scene.NewDrift(picture, view,
			scene.DriftPath{Framing: scene.Wandering(2), Length: 4, Seed: seed, Faces: faces})
		for moment := range time.Duration(5) {
			var sums [4]float64
			for i, value := range scenetest.Frame(drift, view, moment).Pix {
				sums[i%4] += float64(value) / 255
			}
			if sums[1] < 24 || math.Abs(sums[0]/sums[1]-4) > 0.4 {
				t.Errorf("seed %d at %d shows %.0f and %.0f pixels of the two faces", seed, moment, sums[0], sums[1])
			}
		}
	}
}

func TestOnlyASlowDriftWaitsAndNoneAllocates(t *testing.T) {
	view := pixels.Whole(image.Pt(320, 180))
	slow := noiseDrift(view, scene.DriftPath{Framing: scene.Wandering(1.1), Length: time.Minute})
	quick := noiseDrift(view, scene.DriftPath{Framing: scene.Wandering(1.5), Length: time.Second})
	frames, dst := 0, view.Canvas()
	for moment := time.Duration(0); moment != timing.Forever; moment = slow.Until(moment) {
		frames++
	}
	if frames < 4*16 || frames > 4*50 || quick.Until(77) != 77 { // a corner travels 16 to 37 pixels
		t.Errorf("the slow drift has %d frames, and the quick one waits until %v", frames, quick.Until(77))
	}
	if n := testing.AllocsPerRun(3, func() { quick.Draw(dst, timing.Never, 5) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func BenchmarkDrift(b *testing.B) {
	view := pixels.Whole(image.Pt(1920, 1080))
	for _, zoom := range []float64{1.15, 2} {
		b.Run(fmt.Sprint(zoom), func(b *testing.B) {
			drift, dst := noiseDrift(view, scene.DriftPath{Framing: scene.Wandering(zoom), Length: 120}), view.Canvas()
			for frame := time.Duration(0); b.Loop(); frame = (frame + 1) % 120 {
				drift.Draw(dst, timing.Never, frame)
			}
		})
	}
}
