package main

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/sdlfade/transition"
)

func mixed(m *mixer, from, to *image.RGBA, position float64) *image.RGBA {
	dst := testkit.Noise(m.size.X, m.size.Y, 7)
	m.mix(dst.Pix, from.Pix, to.Pix, position)
	return dst
}

func drawn(t *testing.T, text string, from, to *image.RGBA, percent int) *image.RGBA {
	t.Helper()
	library, err := transition.New(text, from.Rect.Dx(), from.Rect.Dy())
	testkit.Must(t, err)
	dst := image.NewRGBA(from.Rect)
	testkit.Must(t, library.Draw(dst, from, to, time.Duration(percent)*time.Second, 100*time.Second))
	return dst
}

func captureErrors(t *testing.T) *bytes.Buffer {
	written := new(bytes.Buffer)
	stderr = written
	reported.Clear()
	t.Cleanup(func() { stderr = os.Stderr })
	return written
}

func TestEveryTransitionAtAnySize(t *testing.T) {
	written := captureErrors(t)
	for _, size := range []image.Point{{1, 1}, {3, 50}, {67, 2}, {45, 31}} {
		from, to, m := testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2), &mixer{size: size}
		for _, text := range append(transition.Names(), "builtin:ink,warp=0.1,edge=gold", "builtin:iris,speed=50") {
			m.choose(text)
			for position, percent := range map[float64]int{-3: 0, 0: 0, 0.4: 40, 1: 100, math.Inf(1): 100} {
				if !bytes.Equal(mixed(m, from, to, position).Pix, drawn(t, text, from, to, percent).Pix) {
					t.Errorf("%s at %v, position %v, differs from the library's", text, size, position)
				}
			}
		}
		if !bytes.Equal(mixed(m, from, to, math.NaN()).Pix, from.Pix) {
			t.Error("a position that is no number does not give the first frame")
		}
	}
	if written.Len() > 0 {
		t.Error(written)
	}
}

func TestAColonStandsForAnEqualsSign(t *testing.T) {
	from, to := testkit.Noise(20, 10, 1), testkit.Noise(20, 10, 2)
	m := &mixer{size: from.Rect.Size(), text: " builtin:iris, ease:0.3:0:1:0.5,edge:#fa0,softness=0.5\n"}
	want := drawn(t, "builtin:iris,ease=0.3:0:1:0.5,edge=#fa0,softness=0.5", from, to, 50)
	if !bytes.Equal(mixed(m, from, to, 0.5).Pix, want.Pix) {
		t.Error("they differ")
	}
}

func TestTextIsReadOnlyWhenItChanges(t *testing.T) {
	from, to := testkit.Noise(20, 10, 1), testkit.Noise(20, 10, 2)
	path := testkit.Write(t, t.TempDir(), "mine.png", testkit.PNG(t, testkit.Noise(20, 10, 3)))
	m, want := &mixer{size: from.Rect.Size()}, drawn(t, path, from, to, 50)
	for range 2 {
		m.choose(path)
		if !bytes.Equal(mixed(m, from, to, 0.5).Pix, want.Pix) {
			t.Fatal("the schema does not steer it")
		}
		testkit.Must(t, os.RemoveAll(path))
	}
}

func TestBadTextGivesACrossfadeAndOneLine(t *testing.T) {
	from, to := testkit.Noise(20, 10, 1), testkit.Noise(20, 10, 2)
	for text, says := range map[string]string{
		"builtin:irs":         "did you mean builtin:iris",
		"builtin:iris,warp=9": "warp",
		"set:calm":            "several",
		"no\nfile%s.png":      "file%s.png",
		t.TempDir():           "crossfade",
		"0.12,softness=0.3":   "write KEY:VALUE",
		testkit.Write(t, t.TempDir(), "loop.glsl", []byte(
			"vec4 transition(vec2 uv) { while (uv.x < 2.) uv *= .5; return uv.xxxx; }")): "loop.glsl:1:28",
	} {
		written := captureErrors(t)
		for range 2 { // instances
			m := &mixer{size: from.Rect.Size()}
			for percent := range 101 {
				m.choose(text)
				if !bytes.Equal(mixed(m, from, to, float64(percent)/100).Pix, drawn(t, crossfade, from, to, percent).Pix) {
					t.Fatalf("%q is no crossfade at %d%%", text, percent)
				}
			}
		}
		if line := written.String(); strings.Count(line, "\n") != 1 || !strings.Contains(line, says) {
			t.Errorf("%q writes %q, want one line with %q", text, line, says)
		}
	}
}

func TestFramesTooLargeForATransitionCrossfade(t *testing.T) {
	written := captureErrors(t)
	from, to := testkit.Flat(20000, 1, color.Black), testkit.Flat(20000, 1, color.White)
	got := mixed(&mixer{size: from.Rect.Size(), text: "builtin:iris"}, from, to, 0.5)
	if got.RGBAAt(0, 0) != (color.RGBA{128, 128, 128, 255}) || !strings.Contains(written.String(), "16384") {
		t.Errorf("it draws %v and says %q", got.At(0, 0), written)
	}
}

// A clear frame's colour must not show, and a half-clear one must keep its own.
func TestAlphaIsKept(t *testing.T) {
	straight := func(c color.RGBA) *image.RGBA { return testkit.Flat(64, 36, c) }
	clearGreen, halfRed := straight(color.RGBA{0, 255, 0, 0}), straight(color.RGBA{240, 0, 0, 128})
	for _, text := range append(transition.Names(), "builtin:iris,blur=0.1", "builtin:iris,tiles=4") {
		got, partly := mixed(&mixer{size: halfRed.Rect.Size(), text: text}, clearGreen, halfRed, 0.6), 0
		for i := 0; i < len(got.Pix); i += 4 {
			red, green, alpha := int(got.Pix[i]), int(got.Pix[i+1]), int(got.Pix[i+3])
			if alpha > 20 && green > max(red, int(got.Pix[i+2]))+1 {
				t.Fatalf("%s shows the clear frame's colour: %v", text, got.Pix[i:i+4])
			}
			if strings.HasPrefix(text, "builtin:") && !strings.Contains(text, "tiles") && alpha > 64 && red < 235 {
				t.Fatalf("%s darkens the red: %v", text, got.Pix[i:i+4])
			}
			if alpha > 0 && alpha < 230 {
				partly++
			}
		}
		if partly == 0 {
			t.Errorf("%s leaves no pixel partly clear", text)
		}
	}
}

func TestAFrameMayBeDrawnOverItsSource(t *testing.T) {
	for _, alpha := range []uint8{255, 100} {
		from, to := testkit.Flat(30, 20, color.RGBA{200, 90, 0, alpha}), testkit.Noise(30, 20, 2)
		m := &mixer{size: from.Rect.Size(), text: "builtin:iris,warp:0.2,softness:1"}
		want := mixed(m, from, to, 0.5)
		m.mix(from.Pix, from.Pix, to.Pix, 0.5)
		if !bytes.Equal(from.Pix, want.Pix) {
			t.Errorf("with an alpha of %d it differs", alpha)
		}
	}
}

func TestOpaqueSeesEveryPixel(t *testing.T) {
	frame := testkit.Noise(21, 1, 1).Pix
	for i := 3; i < len(frame); i += 4 {
		if frame[i] = 254; opaque(frame) {
			t.Errorf("it misses byte %d", i)
		}
		if frame[i] = 255; !opaque(frame) {
			t.Fatal("an opaque frame is not")
		}
	}
}

func TestNoAllocationPerFrame(t *testing.T) {
	if testkit.Racing() {
		t.Skip("the race detector allocates")
	}
	dst, from, to := testkit.Noise(64, 36, 1), testkit.Noise(64, 36, 2), image.NewRGBA(image.Rect(0, 0, 64, 36))
	m := &mixer{size: dst.Rect.Size(), text: "builtin:ripples,warp=0.1"}
	if n := testing.AllocsPerRun(5, func() { m.mix(dst.Pix, from.Pix, to.Pix, 0.5) }); n > 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

// BenchmarkWipe is the plug-in alone; scripts/bench times it within MLT.
func BenchmarkWipe(b *testing.B) {
	dst, from, to := testkit.Noise(1920, 1080, 1), testkit.Noise(1920, 1080, 2), testkit.Noise(1920, 1080, 3)
	m := &mixer{size: dst.Rect.Size(), text: "builtin:clouds"}
	m.open()
	for i := 0; b.Loop(); i++ {
		m.mix(dst.Pix, from.Pix, to.Pix, (float64(i%120)+0.5)/120)
	}
}
