package filter

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const total = 1000 * time.Millisecond

var black, white = color.RGBA{A: 255}, color.RGBA{255, 255, 255, 255}

// Of these, at most one is above 0.
type strengths struct{ Warp, Blur, Pixelate float64 }

func newFade(l strengths, name string, softness float64, size image.Point) *wipe.Fade {
	levels, err := schema.Builtin(name, size)
	if err != nil {
		panic(err)
	}
	switch law := wipe.Smooth(softness); {
	case l.Warp > 0:
		return Warp(law, levels, l.Warp)
	case l.Blur > 0:
		return Blur(law, levels, l.Blur)
	default:
		return Pixelate(law, levels, l.Pixelate)
	}
}

// frame draws a moment afresh, over noise.
func frame(fade *wipe.Fade, from, to *image.RGBA, elapsed time.Duration) *image.RGBA {
	dst := testkit.Noise(from.Rect.Dx(), from.Rect.Dy(), 9)
	fade.Mix(dst, from, to, timing.Never, elapsed, total)
	return dst
}

func alphas(fade *wipe.Fade, elapsed time.Duration) *image.Alpha {
	alpha := image.NewAlpha(image.Rectangle{Max: fade.Size()})
	fade.Alpha(alpha, elapsed, total)
	return alpha
}

// A trial is any look on any stage, between pictures whose rows have any stride.
type trial struct {
	open     func() *wipe.Fade
	from, to *image.RGBA
}

func drawTrial(t *rapid.T) trial {
	size := image.Pt(rapid.IntRange(1, 150).Draw(t, "width"), rapid.IntRange(1, 90).Draw(t, "height"))
	n := rapid.SampledFrom([]float64{0.001, 0.03, 0.12, 0.4, 1}).Draw(t, "strength")
	l := rapid.SampledFrom([]strengths{{Warp: n}, {Blur: n}, {Pixelate: n}}).Draw(t, "look")
	name := rapid.SampledFrom([]string{"crossfade", "ripples", "clouds", "clock", "dissolve"}).Draw(t, "schema")
	softness := rapid.SampledFrom([]float64{0, 0.1, 0.35, 1}).Draw(t, "softness")
	band := rapid.IntRange(0, 2).Draw(t, "band")
	picture := func(seed byte) *image.RGBA {
		wider := testkit.Noise(size.X+rapid.IntRange(0, 3).Draw(t, "padding"), size.Y, seed)
		copy(wider.Pix, testkit.Random(len(wider.Pix), seed)) // alpha too
		return wider.SubImage(image.Rectangle{Max: size}).(*image.RGBA)
	}
	return trial{func() *wipe.Fade {
		fade := newFade(l, name, softness, size)
		if paint := []func(color.RGBA){nil, fade.Glow, fade.Through}[band]; paint != nil {
			paint(color.RGBA{255, 160, 0, 255})
		}
		return fade
	}, picture(1), picture(2)}
}

func drawMoment(t *rapid.T) time.Duration {
	return time.Duration(rapid.IntRange(0, 40).Draw(t, "moment")) * total / 40
}

func TestDrawingOverEqualsDrawingAfresh(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		c := drawTrial(t)
		fade, was := c.open(), drawMoment(t)
		frame(fade, c.to, c.from, total/2) // other pictures, which it must forget
		dst := frame(fade, c.from, c.to, was)
		for range 3 {
			moment := drawMoment(t)
			reported := &image.RGBA{Pix: slices.Clone(dst.Pix), Stride: dst.Stride, Rect: dst.Rect}
			for _, changed := range fade.Mix(dst, c.from, c.to, was, moment, total) {
				pixels.Copy(reported, dst, changed)
			}
			if !bytes.Equal(reported.Pix, frame(c.open(), c.from, c.to, moment).Pix) {
				t.Fatalf("%v drawn over %v differs from it drawn afresh", moment, was)
			}
			was = moment
		}
	})
}

func TestOnlyTheEdgeChanges(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		c := drawTrial(t)
		fade := c.open()
		for _, moment := range []time.Duration{0, drawMoment(t), total} {
			got, alpha := frame(fade, c.from, c.to, moment), alphas(fade, moment)
			for i, a := range alpha.Pix {
				x, y := i%alpha.Stride, i/alpha.Stride
				pixel := got.RGBAAt(x, y)
				isFrom, isTo := a == 255 || moment == 0, a == 0 || moment == total
				if isFrom && pixel != c.from.RGBAAt(x, y) || isTo && pixel != c.to.RGBAAt(x, y) {
					t.Fatalf("at %v the pixel (%d,%d), whose alpha is %d, has changed", moment, x, y, a)
				}
			}
		}
	})
}

// These hashes hold assembly and plain Go to the same bytes, at widths that end within a vector.
func TestEveryMachineGivesTheSameBytesOnSmallStages(t *testing.T) {
	t.Parallel()
	var frames []byte
	for width := 1; width < 150; width += 7 {
		size := image.Pt(width, 1+width*13%90)
		from, to := testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2)
		for _, n := range []float64{0.03, 0.12, 1} {
			for _, l := range []strengths{{Warp: n}, {Blur: n}, {Pixelate: n}} {
				frames = append(frames, frame(newFade(l, "diagonal", 0.5, size), from, to, total*2/5).Pix...)
			}
		}
	}
	if got := testkit.Hash(frames)[:16]; got != "125ceb72531136f2" {
		t.Errorf("got %s", got)
	}
}

// The stage is large enough for the blur to start on its second layer.
func TestEveryMachineGivesTheSameBytes(t *testing.T) {
	t.Parallel()
	size := image.Pt(1301, 803)
	from, to := testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2)
	for l, want := range map[strengths]string{
		{Warp: 0.12}:     "1618292d6ed23ab8",
		{Blur: 0.07}:     "624d083063f6b825",
		{Pixelate: 0.07}: "30f75b791482452c",
	} {
		if got := testkit.Hash(frame(newFade(l, "diagonal", 0.5, size), from, to, total*2/5).Pix)[:16]; got != want {
			t.Errorf("%+v gives %s, want %s", l, got, want)
		}
	}
}

func TestFlatColoursStayAsTheyAre(t *testing.T) {
	t.Parallel()
	size := image.Pt(50, 31)
	for _, l := range []strengths{{Warp: 0.3}, {Blur: 0.38}, {Pixelate: 0.3}} {
		fade := newFade(l, "iris", 1, size)
		for value := range 256 {
			flat := testkit.Flat(size.X, size.Y, color.RGBA{uint8(value), uint8(255 - value), 255, 255})
			if !bytes.Equal(frame(fade, flat, flat, total/2).Pix, flat.Pix) {
				t.Fatalf("%+v changes %v", l, flat.At(0, 0))
			}
		}
	}
}

// On an even ramp the slope is its own mean, so g is 1/(1+1/2), toward the bright side.
func TestWarpFollowsItsFormula(t *testing.T) {
	t.Parallel()
	const side, strength = 128, 0.3
	wave := func(x, y, phase float64) float64 { return 128 + 60*math.Sin(x/9+phase) + 60*math.Cos(y/11+phase) }
	mirror := func(c float64) float64 { return side - 1 - math.Abs(side-1-math.Abs(c)) }
	from, to := testkit.Flat(side, side, black), testkit.Flat(side, side, black)
	levels := image.NewGray16(from.Rect)
	for i := range side * side {
		x, y := i%side, i/side
		levels.SetGray16(x, y, color.Gray16{uint16(20000 + 200*x - 150*y)})
		from.Pix[4*i] = uint8(round(wave(float64(x), float64(y), 0)))
		to.Pix[4*i] = uint8(round(wave(float64(x), float64(y), 2)))
	}
	fade := Warp(wipe.Smooth(1), levels, strength)
	got := frame(fade, from, to, total*2/5)
	pushX, pushY := 0.8/1.5*strength*side, -0.6/1.5*strength*side
	for i, alpha := range alphas(fade, total*2/5).Pix {
		x, y, a := float64(i%side), float64(i/side), 1-float64(alpha)/255
		want := (1-a)*wave(mirror(x+pushX*a), mirror(y+pushY*a), 0) +
			a*wave(mirror(x-pushX*(1-a)), mirror(y-pushY*(1-a)), 2)
		if math.Abs(float64(got.Pix[4*i])-want) > 3 {
			t.Fatalf("(%v,%v) is %d, want %.1f", x, y, got.Pix[4*i], want)
		}
	}
}

func TestWarpSmoothsTheStepsOfAnEightBitSchema(t *testing.T) {
	t.Parallel()
	ramp := image.NewGray16(image.Rect(0, 0, 1024, 1080))
	for i := range len(ramp.Pix) {
		ramp.Pix[i] = uint8(i / 2 % 1024 / 8) // a step of 257 every 8 pixels
	}
	fade := Warp(wipe.Smooth(0.3), ramp, 0.1)
	for x := 1; x < 1024; x++ {
		if rise := int(fade.Level(x, 500)) - int(fade.Level(x-1, 500)); rise < 0 || rise > 50 {
			t.Fatalf("at %d the level rises by %d, want about 32", x, rise)
		}
	}
}

// A box would be square, and a Gaussian would have no rim.
func TestBlurTurnsALightIntoADisc(t *testing.T) {
	t.Parallel()
	const side = 400
	night := testkit.Flat(side, side, black)
	for _, radius := range []float64{10, 22, 45, 90} {
		lamp := image.Rect(0, 0, side, side).Inset(side/2 - int(radius/8))
		pixels.Copy(night, testkit.Flat(side, side, white), lamp)
		got := frame(newFade(strengths{Blur: radius / side}, "crossfade", 0, night.Rect.Size()), night, night, total/2)
		centre := float64(got.RGBAAt(200, 200).G)
		if centre < 60 {
			t.Errorf("at radius %v the light has dimmed to %v", radius, centre)
		}
		for angle := 0.0; angle < 2*math.Pi; angle += math.Pi / 12 {
			at := func(r float64) float64 {
				return float64(got.RGBAAt(int(200+r*radius*math.Cos(angle)), int(200+r*radius*math.Sin(angle))).G)
			}
			if inside, outside := at(0.7), at(1.4); inside < 0.9*centre || outside > 0.1*centre {
				t.Errorf("radius %v, angle %.2f: centre %v, inside %v, outside %v",
					radius, angle, centre, inside, outside)
			}
		}
	}
}

func TestPixelateShowsEachBlocksMean(t *testing.T) {
	t.Parallel()
	const width, height, side = 100, 60, 24 // the squares start at (-10,-6)
	picture := testkit.Noise(width, height, 1)
	fade := newFade(strengths{Pixelate: float64(side) / height}, "crossfade", 0, picture.Rect.Size())
	for moment, block := range map[time.Duration]int{total / 2: side, total / 4: side / 2, total * 7 / 8: side / 4} {
		got := frame(fade, picture, picture, moment)
		for i := range width * height {
			x, y := i%width, i/width
			area := image.Rect(0, 0, block, block).Add(image.Pt(x-(x+10)%block, y-(y+6)%block)).Intersect(got.Rect)
			sum, count := 0.0, area.Dx()*area.Dy()
			for k := range count {
				sum += float64(picture.RGBAAt(area.Min.X+k%area.Dx(), area.Min.Y+k/area.Dx()).G)
			}
			if want := sum / float64(count); math.Abs(float64(got.RGBAAt(x, y).G)-want) > 0.501 {
				t.Fatalf("at %v (%d,%d) is %d, want %.2f", moment, x, y, got.RGBAAt(x, y).G, want)
			}
		}
	}
}

func TestThroughDipsToItsColour(t *testing.T) {
	t.Parallel()
	from, to := testkit.Flat(20, 9, color.RGBA{200, 0, 0, 255}), testkit.Flat(20, 9, color.RGBA{0, 0, 100, 255})
	fade := newFade(strengths{}, "crossfade", 0, from.Rect.Size())
	fade.Through(color.RGBA{0, 80, 0, 255})
	for quarters, want := range []color.RGBA{{200, 0, 0, 255}, {100, 40, 0, 255}, {0, 80, 0, 255}, {0, 40, 50, 255}} {
		got := frame(fade, from, to, time.Duration(quarters)*total/4)
		if largest, _ := testkit.Difference(got, testkit.Flat(20, 9, want)); largest > quarters%2 {
			t.Errorf("after %d quarters it is %v, want %v", quarters, got.At(0, 0), want)
		}
	}
}

func TestNoAllocationPerFrame(t *testing.T) {
	if testkit.Racing() {
		t.Skip("the race detector allocates")
	}
	dst, from, to := testkit.Noise(200, 120, 1), testkit.Noise(200, 120, 2), testkit.Noise(200, 120, 3)
	for _, l := range []strengths{{Warp: 0.1}, {Blur: 0.2}, {Pixelate: 0.1}} {
		fade, moment := newFade(l, "clouds", 0.3, dst.Rect.Size()), time.Duration(0)
		if n := testing.AllocsPerRun(20, func() {
			moment += total / 25
			fade.Mix(dst, from, to, timing.Never, moment, total)
		}); n > 0 {
			t.Errorf("%+v allocates %v times a frame", l, n)
		}
	}
}

func BenchmarkWholeFrames(b *testing.B) {
	dst, from, to := testkit.Noise(1920, 1080, 1), testkit.Noise(1920, 1080, 2), testkit.Noise(1920, 1080, 3)
	for _, name := range []string{"crossfade", "ripples"} {
		for _, l := range []strengths{{}, {Warp: 0.12}, {Blur: 0.02}, {Blur: 0.05}, {Blur: 0.5}, {Pixelate: 0.05}} {
			b.Run(fmt.Sprintf("%s/%v", name, l), func(b *testing.B) {
				fade := newFade(l, name, 0.35, dst.Rect.Size())
				for i := 0; b.Loop(); i++ {
					fade.Mix(dst, from, to, timing.Never, time.Duration(2*(i%20)+1)*total/40, total)
				}
			})
		}
	}
}
