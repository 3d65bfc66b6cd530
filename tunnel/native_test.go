package tunnel

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/vga"
)

func native(t *testing.T, size image.Point, elapsed time.Duration, change func(*Params)) *image.RGBA {
	t.Helper()
	p := Defaults()
	p.Native = true
	change(&p)
	tunnel, err := New(p)
	testkit.Must(t, err)
	dst := testkit.Noise(size.X, size.Y, 1)
	tunnel.Draw(dst, elapsed)
	return dst
}

// lightOf returns the middle of the light in one channel, and its amount.
func lightOf(pix []uint8, step, width int) (x, y, sum float64) {
	for i := range len(pix) / step {
		light := float64(pix[i*step]) * float64(pix[i*step])
		x, y, sum = x+light*(float64(i%width)+0.5), y+light*(float64(i/width)+0.5), sum+light
	}
	return x / sum, y / sum, sum
}

// oneRing leaves the first ring alone, in a palette where it is lit.
func oneRing(p *Params) { p.Depth, p.Palette = 1, "sunset" }

func TestNativeSwaysAsTheListingDoes(t *testing.T) {
	t.Parallel()
	for _, n := range []int{0, 17, 100, 7008} {
		wantX, wantY, _ := lightOf(frame(t, n, oneRing).Pix[:], 1, vga.Width)
		x, y, _ := lightOf(native(t, image.Pt(960, 600), timing.Retrace.Start(int64(n)), oneRing).Pix, 4, 960)
		if math.Hypot(x/3-wantX, y/3-wantY) > 1.5 { // the listing drops its fractions
			t.Errorf("at retrace %d the ring is at %.1f, %.1f, want %.1f, %.1f", n, x/3, y/3, wantX, wantY)
		}
	}
}

func TestNativeDotsGlideWithoutTwinkling(t *testing.T) {
	t.Parallel()
	oneDot := func(p *Params) { oneRing(p); p.Precision = 360 }
	lastX, _, first := lightOf(native(t, image.Pt(960, 600), 0, oneDot).Pix, 4, 960)
	for moment := time.Millisecond; moment < 30*time.Millisecond; moment += time.Millisecond {
		x, _, sum := lightOf(native(t, image.Pt(960, 600), moment, oneDot).Pix, 4, 960)
		if x <= lastX || x > lastX+1 || math.Abs(sum/first-1) > 0.03 {
			t.Fatalf("at %v the dot goes from %.2f to %.2f, with %.2f of its light", moment, lastX, x, sum/first)
		}
		lastX = x
	}
}

func TestNativeFillsAnyShape(t *testing.T) {
	t.Parallel()
	for _, size := range []image.Point{{480, 270}, {270, 480}} {
		for _, count := range []int{1, 2, 9} {
			img := native(t, size, time.Second, func(p *Params) { p.Count = count })
			for _, strip := range []image.Rectangle{image.Rect(0, 0, size.X, 20), image.Rect(0, 0, 20, size.Y)} {
				for _, side := range []image.Rectangle{strip, strip.Add(size.Sub(strip.Max))} {
					light, _ := testkit.Difference(img.SubImage(side), image.NewGray(side))
					if light < 100 || !img.Opaque() {
						t.Errorf("%d tunnels leave %v of %v dark", count, side, size)
					}
				}
			}
		}
	}
}

// The hash is this package's own, and holds all processors to the same bytes.
func TestNativeIsTheSameOnEveryProcessor(t *testing.T) {
	t.Parallel()
	dots := native(t, image.Pt(640, 360), time.Second, func(p *Params) { p.Palette = "neon" })
	sprites := native(t, image.Pt(333, 500), time.Hour, func(p *Params) {
		p.Count, p.Sprite = 2, testkit.Noise(20, 14, 1)
	})
	if got := testkit.Hash(append(dots.Pix, sprites.Pix...))[:16]; got != "1c82784bbb2db39e" {
		t.Errorf("got %s", got)
	}
}
