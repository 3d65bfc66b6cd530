package wipe

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestPassesUntilGone(t *testing.T) {
	t.Parallel()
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
		elapsed := rapid.OneOf(rapid.IntRange(0, total), rapid.IntRange(total/3, total/2),
			rapid.Just(total)).Draw(t, "elapsed")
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
		New(Smooth(softness), schema, schema.Rect).Mix(got, from, to, -1, time.Duration(elapsed), total)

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

// exactAlpha is the smooth law in whole numbers, one level at a time.
func exactAlpha(level, spread int64, softness float64, elapsed, total int64) uint8 {
	soft := int64(softness * (1 << 32))
	remaining, _ := timing.MulDiv(spread<<32, total-elapsed, total)
	front, _ := timing.MulDiv(remaining, 1<<32+soft, 1<<32)
	switch ahead := front - level<<32; {
	case ahead >= spread*soft:
		return 255
	case ahead <= 0:
		return 0
	default:
		u := ahead << 15 / (spread * soft)
		return uint8(min(255, (u*u*(3<<15-2*u)+1<<36)>>37))
	}
}

func TestEveryLevelIsExactAtAnyMomentInAnyOrder(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		const total = 1 << 20
		spread := rapid.OneOf(rapid.Just(65535), rapid.IntRange(1000, 65535)).Draw(t, "spread")
		darkest := rapid.IntRange(0, 65535-spread).Draw(t, "darkest")
		softness := float64(rapid.OneOf(rapid.Just(1000), rapid.IntRange(0, 1000)).Draw(t, "softness")) / 1000
		schema := image.NewGray16(image.Rect(0, 0, 256, 256))
		for i := range 1 << 16 {
			schema.SetGray16(i%256, i/256, color.Gray16{Y: uint16(darkest + min(i, spread))})
		}
		fade, alpha := New(Smooth(softness), schema, schema.Rect), image.NewAlpha(schema.Rect)
		for _, place := range rapid.SliceOfN(rapid.Int64Range(1, total-1), 3, 3).Draw(t, "moments") {
			elapsed := (place*place*7919)%(total-1) + 1
			fade.Alpha(alpha, time.Duration(elapsed), total)
			for i, got := range alpha.Pix[:spread+1] {
				if want := exactAlpha(int64(i), int64(spread), softness, elapsed, total); got != want {
					t.Fatalf("at %d, level %d has the alpha %d, want %d", elapsed, darkest+i, got, want)
				}
			}
		}
	})
}

func TestGlowIsHottestWhereThePicturesAreEven(t *testing.T) {
	t.Parallel()
	const width, height = 1001, 5
	schema := image.NewGray16(image.Rect(0, 0, width, height))
	for i := range width * height {
		schema.SetGray16(i%width, i/width, color.Gray16{Y: uint16(i % width * 60)})
	}
	from, to := color.RGBA{200, 200, 200, 255}, color.RGBA{0, 0, 90, 255}
	fade, alpha, got := New(Smooth(0.5), schema, schema.Rect), image.NewAlpha(schema.Rect), image.NewRGBA(schema.Rect)
	fade.Glow(color.RGBA{255, 165, 0, 255})
	fade.Mix(got, testkit.Flat(width, height, from), testkit.Flat(width, height, to), -1, 1, 2)
	fade.Alpha(alpha, 1, 2)
	for i, a := range alpha.Pix {
		c := got.RGBAAt(i%width, i/width)
		wrong := a == 255 && c != from || a == 0 && c != to || c.A != 255 || c != got.RGBAAt(i%width, height-1) ||
			a == 128 && (c.R < 250 || c.G < 200 || c.B > 100) || // yellow heat
			a == 154 && (c.R < 150 || c.G > c.R/2) || // a red ember
			a == 194 && max(c.R, c.G, c.B) > 40 // char
		if wrong {
			t.Fatalf("pixel %d, at alpha %d, is %v", i, a, c)
		}
	}
}

func TestHardEdgeKeepsTheLevelOnIt(t *testing.T) {
	t.Parallel()
	schema := &image.Gray16{Pix: []uint8{0, 0, 1, 1, 2, 2}, Stride: 6, Rect: image.Rect(0, 0, 3, 1)}
	alpha := image.NewAlpha(schema.Rect)
	New(Smooth(0), schema, schema.Rect).Alpha(alpha, time.Second, 2*time.Second)
	if want := []uint8{255, 255, 0}; !bytes.Equal(alpha.Pix, want) {
		t.Errorf("half way, the alphas are %v, want %v", alpha.Pix, want)
	}
}

func TestAFrameSharedAmongCores(t *testing.T) {
	t.Parallel()
	const width, height = 2003, pixelsPerCore/2000 + 1
	schema := &image.Gray16{
		Pix: testkit.Random(2*width*height, 1), Stride: 2 * width, Rect: image.Rect(0, 0, width, height),
	}
	fade, alpha := New(Smooth(0.5), schema, schema.Rect), image.NewAlpha(schema.Rect)
	got := testkit.Flat(width, height, testkit.White)
	fade.Mix(got, got, testkit.Flat(width, height, testkit.Black), -1, 1, 2)
	fade.Alpha(alpha, 1, 2)
	for i, want := range alpha.Pix { // white over black gives the alpha itself
		if got.Pix[4*i] != want {
			t.Fatalf("pixel %d is %d, want %d", i, got.Pix[4*i], want)
		}
	}
}
