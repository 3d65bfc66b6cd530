package transition3d

import (
	"image"
	"image/color"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func redToBlue(way string, size image.Point) mixed {
	red, blue := testkit.Flat(size.X, size.Y, testkit.Red), testkit.Flat(size.X, size.Y, testkit.Blue)
	return mixed{Page(way, pixels.Whole(size)), red, blue}
}

func TestAPageShowsItsBackBetweenTwoShadows(t *testing.T) {
	t.Parallel()
	const side = 301
	for way, step := range map[string]image.Point{"left": {X: 1}, "right": {X: -1}, "up": {Y: 1}, "down": {Y: -1}} {
		frame, seen := redToBlue(way, image.Pt(side, side)).at(total*4/10), ""
		for i := -side / 2; i <= side/2; i++ {
			var part string
			switch c := frame.RGBAAt(side/2+i*step.X, side/2+i*step.Y); {
			case c == testkit.Red:
				part = "F"
			case c == testkit.Blue:
				part = "T"
			case c.G > 0:
				part = "b"
			case c.B == 0:
				part = "f"
			default:
				part = "t"
			}
			if seen == "" || seen[len(seen)-1:] != part {
				seen += part
			}
		}
		if seen != "FfbtT" {
			t.Errorf("going %s it shows %s, and not FROM, its shadow, the back, TO's shadow and TO", way, seen)
		}
	}
}

// An edge with no smoothing would change by the whole contrast from one frame to the next.
func TestASlowPageGlides(t *testing.T) {
	t.Parallel()
	for _, way := range directionNames {
		m := redToBlue(way, image.Pt(160, 90))
		for moment := time.Duration(0); moment <= total; moment += total / 40 {
			const blink = total / 5000 // in which the flap goes a tenth of a pixel
			if gap, _ := testkit.Difference(m.at(moment-blink), m.at(moment+blink)); gap > 80 {
				t.Errorf("going %s, at %v a pixel jumps by %d", way, moment, gap)
			}
		}
	}
}

func TestAPageCoversAnyStage(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		side := rapid.OneOf(rapid.IntRange(1, 9), rapid.IntRange(1, 200))
		size, way := image.Pt(side.Draw(t, "width"), side.Draw(t, "height")), rapid.SampledFrom(directionNames).Draw(t, "way")
		white := testkit.Flat(size.X, size.Y, color.White)
		frame := image.NewRGBA(white.Rect)
		Page(way, pixels.Whole(size)).Mix(frame, white, white, timing.Never,
			time.Duration(rapid.IntRange(1, 999).Draw(t, "at")), 1000)
		if gap, _ := testkit.Difference(frame, white); gap > 200 || !frame.Opaque() {
			t.Fatalf("it has a hole, or a pixel that is %d darker", gap)
		}
	})
}

// The tests run with each kernel and on arm64, so this holds them all to the same bytes.
func TestAPagesBytesAreTheSameOnEveryProcessor(t *testing.T) {
	t.Parallel()
	size := image.Pt(331, 207)
	var all []byte
	for _, way := range directionNames {
		m := mixed{Page(way, pixels.Whole(size)), testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2)}
		for moment := total / 23; moment < total; moment += total / 7 {
			all = append(all, testkit.Hash(m.at(moment).Pix)...)
		}
	}
	if got := testkit.Hash(all); got != "82db78a5e111dc1a102a5db12b7c6a8655f183157d180b2459f4af78b41dfcab" {
		t.Errorf("the frames hash to %s", got)
	}
}
