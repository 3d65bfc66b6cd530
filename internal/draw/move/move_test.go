package move

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"os/exec"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// Package transition holds every move to the contract of all transitions.

var (
	slideNames = []string{"push", "cover", "uncover", "squeeze"}
	ways       = []string{"left", "right", "up", "down"}
)

func frame(m *Move, from, to *image.RGBA, progress float64) *image.RGBA {
	dst := image.NewRGBA(from.Rect)
	m.Mix(dst, from, to, timing.Never, time.Duration(progress*(1<<40)), 1<<40)
	return dst
}

func every(view pixels.View) map[string]*Move {
	all := map[string]*Move{}
	for _, name := range slideNames {
		for _, way := range ways {
			all[name+" "+way] = Slide(name, way, view)
		}
	}
	for way := range rates {
		all["camera "+way] = Camera(way, view)
	}
	return all
}

// grey returns the picture whose levels a function gives.
func grey(size image.Point, level func(x, y float64) float64) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		img.Set(x, y, color.Gray{Y: uint8(math.Round(level(float64(x)+0.5, float64(y)+0.5)))})
	}
	return img
}

func TestOnWholePixelsAPushIsFFmpegs(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
	const frames = 8
	size, folder := image.Pt(96, 64), t.TempDir()
	from, to := testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2)
	for _, way := range ways {
		var args []string
		for i, picture := range []*image.RGBA{from, to} {
			path := testkit.Write(t, folder, fmt.Sprint(i, ".png"), testkit.PNG(t, picture))
			args = append(args, "-loop", "1", "-framerate", fmt.Sprint(frames), "-t", "2", "-i", path)
		}
		args = append(args, "-v", "error", "-frames:v", fmt.Sprint(frames), "-filter_complex",
			"[0]format=gbrp[a];[1]format=gbrp[b];[a][b]xfade=slide"+way+":duration=1:offset=0",
			"-pix_fmt", "rgba", "-f", "rawvideo", "-")
		output, err := exec.CommandContext(t.Context(), "ffmpeg", args...).Output()
		if err != nil || len(output) != frames*len(from.Pix) {
			t.Fatalf("ffmpeg gave %d bytes: %v", len(output), err)
		}
		for n := 1; n < frames; n++ {
			got := frame(Slide("push", way, pixels.Whole(size)), from, to, float64(n)/frames)
			if !bytes.Equal(got.Pix, output[n*len(from.Pix):][:len(from.Pix)]) {
				t.Errorf("going %s, frame %d differs", way, n)
			}
		}
	}
}

// A smooth picture can be worked out at any place, which gives the truth for any seam.
func TestSlidesPutEachPictureWhereItBelongs(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		name, way := rapid.SampledFrom(slideNames).Draw(t, "name"), rapid.SampledFrom(ways).Draw(t, "way")
		length, breadth := rapid.IntRange(60, 150).Draw(t, "length"), rapid.IntRange(1, 40).Draw(t, "breadth")
		p := float64(rapid.IntRange(150, 850).Draw(t, "progress")) / 1000
		// Along goes from 0 to 1, against the way that the pictures travel.
		size, along := image.Pt(length, breadth), func(x, _ float64) float64 { return x / float64(length) }
		if way == "up" || way == "down" {
			size, along = image.Pt(breadth, length), func(_, y float64) float64 { return y / float64(length) }
		}
		if forward := along; way == "right" || way == "down" {
			along = func(x, y float64) float64 { return 1 - forward(x, y) }
		}
		first := func(u float64) float64 { return 70 + 50*math.Cos(math.Pi*u) }
		second := func(u float64) float64 { return 190 - 50*math.Cos(math.Pi*u) }
		want := grey(size, func(x, y float64) float64 {
			u, seam := along(x, y), 1-p
			leaving := [...]float64{stays: u, slides: u + p, squeezes: u / seam}[motions[name][0]]
			coming := [...]float64{stays: u, slides: u - seam, squeezes: (u - seam) / p}[motions[name][1]]
			share := min(1, max(0, (seam-u)*float64(length)+0.5))
			return share*first(leaving) + (1-share)*second(coming)
		})
		from := grey(size, func(x, y float64) float64 { return first(along(x, y)) })
		to := grey(size, func(x, y float64) float64 { return second(along(x, y)) })
		if gap, _ := testkit.Difference(frame(Slide(name, way, pixels.Whole(size)), from, to, p), want); gap > 3 {
			t.Fatalf("it is off by %d", gap)
		}
	})
}

// wave returns the strength and the place of the stripes, four pixels apart, in a row's middle.
func wave(img *image.RGBA) (strength, place float64) {
	var sin, cos float64
	for x := 40; x < 80; x++ {
		s, c := math.Sincos(float64(x) * math.Pi / 2)
		sin, cos = sin+s*float64(img.Pix[4*x]), cos+c*float64(img.Pix[4*x])
	}
	return math.Hypot(sin, cos) / 20, math.Atan2(sin, cos) * 2 / math.Pi
}

// Bilinear sampling would lose 29% of these stripes between two pixels.
func TestASlowPushGlidesAndKeepsItsSharpness(t *testing.T) {
	t.Parallel()
	size := image.Pt(160, 2)
	stripes := grey(size, func(x, _ float64) float64 { return 128 + 100*math.Cos((x-0.5)*math.Pi/2) })
	push := Slide("push", "left", pixels.Whole(size))
	for moved := 0.05; moved < 1; moved += 0.05 {
		strength, place := wave(frame(push, stripes, stripes, moved/float64(size.X)))
		if math.Abs(strength-100) > 5 || math.Abs(place+moved) > 0.03 {
			t.Errorf("after %.2f of a pixel, the stripes have moved by %.2f and are %.0f%% as strong", moved, -place, strength)
		}
	}
}

func TestSqueezedDetailTurnsGreyAndDoesNotSparkle(t *testing.T) {
	t.Parallel()
	size := image.Pt(400, 400)
	checks := grey(size, func(x, y float64) float64 { return float64(255 * ((int(x) + int(y)) % 2)) })
	for _, way := range []string{"left", "up"} {
		for p := 0.4; p < 0.97; p += 0.013 {
			squeezed := frame(Slide("squeeze", way, pixels.Whole(size)), checks, checks, p)
			for i := 3; i < int((1-p)*400)-3; i++ {
				if level := squeezed.RGBAAt(i, i).R; level < 116 || level > 140 {
					t.Fatalf("going %s, at %.3f line %d has the level %d", way, p, i, level)
				}
			}
		}
	}
}

func TestASlideOnAWallsScreenIsThatPartOfTheWhole(t *testing.T) {
	t.Parallel()
	stage := image.Pt(550, 70)
	from, to := testkit.Noise(stage.X, stage.Y, 1), testkit.Noise(stage.X, stage.Y, 2)
	for way, tile := range map[string]image.Rectangle{
		"right": image.Rect(0, 35, 550, 70), "up": image.Rect(275, 0, 550, 70),
	} {
		view := pixels.View{Stage: stage, Tile: tile}
		for _, name := range slideNames {
			got := frame(Slide(name, way, view), view.Adopt(from), view.Adopt(to), 0.2345)
			if !bytes.Equal(got.Pix, view.Adopt(frame(Slide(name, way, pixels.Whole(stage)), from, to, 0.2345)).Pix) {
				t.Errorf("%s going %s differs", name, way)
			}
		}
	}
}

func TestTheCameraStreaksAPointAlongItsPath(t *testing.T) {
	t.Parallel()
	size, start := image.Pt(320, 200), complex(50, 0)
	dot := grey(size, func(x, y float64) float64 { return 255 * max(0, min(1, 4-math.Hypot(x-160-real(start), y-100))) })
	black := testkit.Flat(size.X, size.Y, color.Black)
	for way, want := range map[string]struct{ distance, degrees float64 }{
		"in": {50 * math.Exp(0.45), 0}, "out": {50 * math.Exp(-0.45), 0}, "left": {50, -45}, "right": {50, 45},
	} {
		// The mean and the spread of the light, by distance and by angle.
		var light, distance, angle, distanceSquared, angleSquared float64
		blurred := frame(Camera(way, pixels.Whole(size)), dot, black, 0.25)
		for i := range size.X * size.Y {
			x, y, level := float64(i%size.X)-159.5, float64(i/size.X)-99.5, float64(blurred.Pix[4*i])
			if r, a := math.Hypot(x, y), math.Atan2(y, x); r < 100 {
				light, distance, angle = light+level, distance+level*r, angle+level*a
				distanceSquared, angleSquared = distanceSquared+level*r*r, angleSquared+level*a*a
			}
		}
		distance, angle = distance/light, angle/light
		if math.Abs(distance/want.distance-1) > 0.04 || math.Abs(angle*180/math.Pi-want.degrees) > 1 {
			t.Errorf("going %s, the point is %.1f away at %.1f degrees", way, distance, angle*180/math.Pi)
		}
		streak := math.Sqrt(distanceSquared/light-distance*distance) / math.Sqrt(angleSquared/light-angle*angle) / distance
		if want.degrees != 0 {
			streak = 1 / streak
		}
		if streak < 1.8 {
			t.Errorf("going %s, the streak is %.1f times as long as it is wide", way, streak)
		}
	}
}

func TestNoneJumpsAtItsEnds(t *testing.T) {
	t.Parallel()
	size := image.Pt(1100, 620) // large enough for the camera to work on smaller copies
	from, to := testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2)
	all := every(pixels.Whole(size))
	for _, name := range []string{"push left", "squeeze down", "camera in", "camera left"} {
		_, first := testkit.Difference(frame(all[name], from, to, 2e-5), from)
		_, last := testkit.Difference(frame(all[name], from, to, 1-2e-5), to)
		if max(first, last) > 3 { // a tenth of a pixel's shift would give 7
			t.Errorf("%s jumps by %.2f at the start and %.2f at the end", name, first, last)
		}
	}
}

func TestAFlatColourStaysFlatOnAnyStage(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		side := rapid.OneOf(rapid.IntRange(1, 14), rapid.IntRange(1, 70))
		size := image.Pt(side.Draw(t, "width"), side.Draw(t, "height"))
		flat, progress := testkit.Flat(size.X, size.Y, color.RGBA{255, 3, 130, 255}), rapid.Float64Range(0, 1).Draw(t, "at")
		for name, m := range every(pixels.Whole(size)) {
			if !bytes.Equal(frame(m, flat, flat, progress).Pix, flat.Pix) {
				t.Fatalf("%s changes it", name)
			}
		}
	})
}

// The tests run with each kernel and on arm64, so this holds them all to the same bytes.
func TestBytesAreTheSameOnEveryProcessor(t *testing.T) {
	t.Parallel()
	var all []byte
	for _, size := range []image.Point{{131, 77}, {1100, 530}} {
		from, to := testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2)
		moves := every(pixels.Whole(size))
		names := []string{"camera in", "camera right"}
		if size.X < 1000 {
			names = slices.Sorted(maps.Keys(moves))
		}
		for _, name := range names {
			for _, progress := range []float64{0.0371, 0.4817, 0.8123} {
				all = append(all, testkit.Hash(frame(moves[name], from, to, progress).Pix)...)
			}
		}
	}
	if got := testkit.Hash(all); got != "a99ec48c8552a0715bbe58a8f42c15b65ea09717bdd29383a94cd0901367ab65" {
		t.Errorf("the frames hash to %s", got)
	}
}

func TestFramesDoNotAllocate(t *testing.T) {
	view := pixels.Whole(image.Pt(90, 50))
	dst, from, to := view.Canvas(), view.Canvas(), view.Canvas()
	for name, m := range every(view) {
		var elapsed time.Duration
		count := testing.AllocsPerRun(10, func() {
			elapsed += 87
			m.Mix(dst, from, to, timing.Never, elapsed, 1000)
		})
		if count > 0 && !testkit.Racing() {
			t.Errorf("a frame of %s allocates %v times", name, count)
		}
	}
}
