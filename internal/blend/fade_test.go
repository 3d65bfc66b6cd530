package blend

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestPassesUntilGone(t *testing.T) {
	for speed, want := range map[int][4]int{1: {1, 2, 26, 255}, 50: {33, 45, 69, 255}, 255: {185, 220, 253, 255}} {
		law := NewClassic(speed)
		if got := [4]int{law.Gone(255), law.Gone(128), law.Gone(10), law.Gone(0)}; got != want {
			t.Errorf("speed %d: %v, want %v", speed, got, want)
		}
	}
}

// smoothWeight is the second picture's weight, as the manual gives it.
func smoothWeight(level, darkest, brightest uint16, progress, softness float64) float64 {
	if darkest == brightest {
		return progress
	}
	l := float64(level-darkest) / float64(brightest-darkest)
	if softness == 0 {
		if l > 1-progress || progress == 1 {
			return 1
		}
		return 0
	}
	u := min(1, max(0, (l-1+progress*(1+softness))/softness))
	return u * u * (3 - 2*u)
}

func TestSmoothFollowsItsFormula(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		const total = 99991 // a prime, so that no level sits exactly on a hard edge
		width, height := rapid.IntRange(1, 400).Draw(t, "width"), rapid.IntRange(1, 6).Draw(t, "height")
		softness := rapid.SampledFrom([]float64{0, 0.0001, 0.003, 0.1, 0.5, 1}).Draw(t, "softness")
		elapsed := rapid.OneOf(rapid.IntRange(0, total), rapid.IntRange(total/3, total/2), rapid.Just(total)).Draw(t, "elapsed")
		spread := rapid.SampledFrom([]int{0, 3, 200, 40000}).Draw(t, "spread")
		scale := 1
		if spread < 256 && rapid.Bool().Draw(t, "8 bits") {
			scale = 257
		}
		schema, levels := image.NewGray16(image.Rect(0, 0, width, height)), make([]uint16, width*height)
		for i := range levels {
			levels[i] = uint16((20 + i*spread/len(levels)) * scale)
			schema.SetGray16(i%width, i/width, color.Gray16{Y: levels[i]})
		}
		darkest, brightest := slices.Min(levels), slices.Max(levels)
		from, to, got := testkit.Noise(width, height, 1), testkit.Noise(width, height, 2), testkit.Noise(width, height, 3)
		NewFade(Smooth(softness), schema, schema.Rect).Mix(got, from, to, -1, time.Duration(elapsed), total)

		for i, value := range got.Pix {
			weight := smoothWeight(levels[i/4], darkest, brightest, float64(elapsed)/total, softness)
			want := float64(from.Pix[i])*(1-weight) + float64(to.Pix[i])*weight
			if math.Abs(float64(value)-want) > 2 {
				t.Fatalf("byte %d is %d, want %.2f", i, value, want)
			}
		}
		if elapsed == 0 && !bytes.Equal(got.Pix, from.Pix) || elapsed == total && !bytes.Equal(got.Pix, to.Pix) {
			t.Fatal("the fade does not start exactly on FROM and end exactly on TO")
		}
	})
}

func TestHardEdgeKeepsTheLevelOnIt(t *testing.T) {
	schema := &image.Gray16{Pix: []uint8{0, 0, 1, 1, 2, 2}, Stride: 6, Rect: image.Rect(0, 0, 3, 1)}
	alpha := image.NewAlpha(schema.Rect)
	NewFade(Smooth(0), schema, schema.Rect).Alpha(alpha, time.Second, 2*time.Second)
	if want := []uint8{255, 255, 0}; !bytes.Equal(alpha.Pix, want) {
		t.Errorf("half way, the alphas are %v, want %v", alpha.Pix, want)
	}
}

func TestAFrameSharedAmongCores(t *testing.T) {
	const width, height = 2003, pixelsPerCore/2000 + 1
	schema := &image.Gray16{Pix: testkit.Random(2*width*height, 1), Stride: 2 * width, Rect: image.Rect(0, 0, width, height)}
	fade, alpha := NewFade(Smooth(0.5), schema, schema.Rect), image.NewAlpha(schema.Rect)
	got := testkit.Flat(width, height, testkit.White)
	fade.Mix(got, got, testkit.Flat(width, height, testkit.Black), -1, 1, 2)
	fade.Alpha(alpha, 1, 2)
	for i, want := range alpha.Pix { // white over black gives the alpha itself
		if got.Pix[4*i] != want {
			t.Fatalf("pixel %d is %d, want %d", i, got.Pix[4*i], want)
		}
	}
}
