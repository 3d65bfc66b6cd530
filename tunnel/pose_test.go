package tunnel

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/vga"
)

func TestOnesOwnPaletteGoesThroughTheDAC(t *testing.T) {
	t.Parallel()
	plain, own := frame(t, 5, func(*Params) {}), frame(t, 5, func(p *Params) { p.Palette = "black:#F00: lime:white" })
	want := map[int]vga.Color{16: {}, 21: {R: 63}, 26: {G: 63}, 31: {R: 63, G: 63, B: 63}, 18: {R: 25}, 32: plain.DAC[32]}
	for entry, c := range want {
		if own.DAC[entry] != c || own.Pix != plain.Pix {
			t.Errorf("entry %d is %v, not %v, or the memory differs", entry, own.DAC[entry], c)
		}
	}
	for text, want := range map[string]string{
		"red": "black:red:gold", "red:": `not ""`, "red:blu": `"blu"`,
		"red:red:red:red:red:red:red:red:red:red:red:red:red:red:red:red:red": "up to 16",
	} {
		p := Defaults()
		p.Palette = text
		_, err := New(p)
		testkit.WantError(t, err, want)
	}
}

func TestFlyingRingsGrow(t *testing.T) {
	t.Parallel()
	// The listing's rings are at 30, 32 ... 40, 43 ... 70, 74 and so on.
	for n, want := range map[int][]int{0: {70, 74, 78}, 4: {72, 76, 80}, 6: {73, 77, 81}, 8: {70, 74, 78}} {
		s := frame(t, n, func(p *Params) { p.Fly, p.AmplitudeX, p.AmplitudeY = true, 0, 0 })
		var got []int
		for radius := 70; radius < 82; radius++ {
			if s.Pix[100*vga.Width+160+radius] != 0 {
				got = append(got, radius)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("frame %d has rings at %v, not %v", n, got, want)
		}
	}
}

func TestNativeFlightNeverPops(t *testing.T) {
	t.Parallel()
	fly := func(p *Params) { p.Fly, p.Palette, p.Depth = true, "white:white", 40 }
	at := timing.Retrace.Start(flightRetraces)
	before, after := native(t, image.Pt(640, 400), at-2, fly), native(t, image.Pt(640, 400), at+2, fly)
	if gap, _ := testkit.Difference(before, after); gap > 80 {
		t.Errorf("a pixel jumps by %d as the rings change places", gap)
	}
}

func TestAPoseAndOtherNumbersDrawWhatTheConstantsDo(t *testing.T) {
	t.Parallel()
	for _, isNative := range []bool{false, true} {
		p := Defaults()
		p.Native, p.Palette, p.Sprite, p.Fly = isNative, "ice", testkit.Noise(9, 7, 1), true
		first, err := New(p)
		testkit.Must(t, err)
		p.Depth, p.Count, p.MoveX, p.MoveY = 90, 2, 0, 0
		fresh, err := New(p)
		testkit.Must(t, err)
		p.Palette, p.AmplitudeX = "fire", 5 // of which one is no number, and the pose replaces the other
		varied, err := first.With(p)
		testkit.Must(t, err)

		got, want := testkit.Noise(200, 150, 1), testkit.Noise(200, 150, 2)
		first.Draw(got, time.Second)
		fresh.Draw(want, 0)
		varied.DrawPose(got, got.Rect, Pose{SwayX: 256, AmplitudeX: 60, AmplitudeY: 30, Flown: -24})
		if !slices.Equal(got.Pix, want.Pix) || !varied.DrawPose(got, got.Rect, Pose{SwayY: math.NaN()}).Empty() {
			t.Errorf("native=%v: they differ", isNative)
		}
	}
}
