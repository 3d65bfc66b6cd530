package yuv

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func noise(r image.Rectangle, f Format) *Picture {
	p := New(r, f)
	p.Pix = testkit.Random(len(p.Pix), 1)
	return p
}

func rgbOf(p *Picture, bgra bool) *image.RGBA {
	dst := image.NewRGBA(p.Rect)
	NewToRGB(p.Format, bgra).Paint(dst, p.Rect, p)
	return dst
}

func standardOf(img *image.RGBA) *Picture {
	c := NewFromRGB(img.Rect.Size())
	c.Update(img, []image.Rectangle{img.Rect})
	return c.Picture
}

func someArea(t *rapid.T, r image.Rectangle) image.Rectangle {
	x, y := rapid.IntRange(r.Min.X, r.Max.X), rapid.IntRange(r.Min.Y, r.Max.Y)
	return image.Rect(x.Draw(t, "x"), y.Draw(t, "y"), x.Draw(t, "x"), y.Draw(t, "y"))
}

func someSize(t *rapid.T) image.Point {
	return image.Pt(rapid.IntRange(1, 150).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height"))
}

func TestRGBIsAsTheStandardsSay(t *testing.T) {
	for _, m := range []Matrix{BT601, BT709, BT2020, FCC, SMPTE240M} {
		for _, full := range []bool{false, true} {
			p := noise(image.Rect(0, 0, 250, 100), Format{Matrix: m, FullRange: full})
			got, count, bias := rgbOf(p, false), len(p.Pix)/3, 0.0
			for i := range count {
				y, cb, cr := float64(p.Pix[i]), float64(p.Pix[count+i])-128, float64(p.Pix[2*count+i])-128
				if !full {
					y, cb, cr = (y-16)*255/219, cb*255/224, cr*255/224
				}
				r, b := y+2*(1-m.Red)*cr, y+2*(1-m.Blue)*cb
				for channel, want := range []float64{r, (y - m.Red*r - m.Blue*b) / (1 - m.Red - m.Blue), b, 255} {
					gap := float64(got.Pix[4*i+channel]) - min(255, max(0, want))
					if bias += gap / float64(3*count); math.Abs(gap) > 0.54 {
						t.Fatalf("%+v: pixel %d is %v, and its channel %d is %.2f off", p.Format, i, got.Pix[4*i:][:4], channel, gap)
					}
				}
			}
			if math.Abs(bias) > 0.02 {
				t.Errorf("%+v is %.3f too bright", p.Format, bias)
			}
		}
	}
}

func TestColourBars(t *testing.T) {
	for c, want := range map[color.RGBA][3]uint8{ // of BT.709, at 100%
		testkit.White: {235, 128, 128}, testkit.Black: {16, 128, 128}, {128, 128, 128, 255}: {126, 128, 128},
		testkit.Red: {63, 102, 240}, testkit.Green: {173, 42, 26}, testkit.Blue: {32, 240, 118},
		{255, 255, 0, 255}: {219, 16, 138}, {0, 255, 255, 255}: {188, 154, 16}, {255, 0, 255, 255}: {78, 214, 230},
	} {
		p := standardOf(testkit.Flat(33, 1, c))
		for plane := range 3 {
			if row := p.row(plane, 1); bytes.Count(row, want[plane:plane+1]) != len(row) {
				t.Errorf("%v has %v in plane %d, want %d", c, row, plane, want[plane])
			}
		}
	}
}

func TestAPictureComesBackFromRGBAsItWas(t *testing.T) {
	p := noise(image.Rect(0, 0, 330, 200), Standard)
	for i, level := range p.Pix { // all within the gamut
		if p.Pix[i] = 103 + level%50; i < 330*200 {
			p.Pix[i] = 66 + level%120
		}
	}
	if !bytes.Equal(standardOf(rgbOf(p, false)).Pix, p.Pix) {
		t.Error("it has changed")
	}
}

func TestColourIsSmoothAndItsEdgesAreSharp(t *testing.T) {
	p := New(image.Rect(0, 0, 14, 1), Standard)
	copy(p.row(1, 0), []uint8{0, 0, 200, 200, 160, 120, 80})
	want := []uint8{0, 0, 0, 0, 200, 200, 200, 200, 170, 150, 130, 110, 80, 80}
	if got := new(upsampler).row(p, 1, 0, true)[:14]; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnAreaInEitherOrderIsAsTheWhole(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		r := image.Rectangle{Max: someSize(t)}.Add(image.Pt(3, 5))
		p := noise(r, Format{Matrix: BT601, Subsampled: rapid.Bool().Draw(t, "subsampled")})
		area, got, want := someArea(t, r), image.NewRGBA(r), image.NewRGBA(r)
		NewToRGB(p.Format, true).Paint(got, area, p)
		if !area.Empty() {
			pixels.Copy(want, pixels.View{BGRA: true}.Order(rgbOf(p, false)), area)
		}
		if !bytes.Equal(got.Pix, want.Pix) {
			t.Fatal("they differ")
		}
	})
}

func TestConvertingChangesIsAsConvertingAll(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		size := someSize(t)
		img, other, c := testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2), NewFromRGB(size)
		c.Update(img, []image.Rectangle{img.Rect})
		var changed []image.Rectangle
		for range 3 {
			if area := someArea(t, img.Rect); !area.Empty() {
				pixels.Copy(img, other, area)
				changed = append(changed, area)
			}
		}
		c.Update(img, changed)
		padded := image.NewRGBA(c.Picture.Rect)
		for i := range len(padded.Pix) / 4 {
			x, y := i%padded.Rect.Dx(), i/padded.Rect.Dx()
			padded.SetRGBA(x, y, img.RGBAAt(min(x, size.X-1), min(y, size.Y-1)))
		}
		if !bytes.Equal(c.Picture.Pix, standardOf(padded).Pix) {
			t.Fatal("they differ")
		}
	})
}

func TestPadRepeatsTheLastPixels(t *testing.T) {
	p := New(image.Rect(0, 0, 4, 2), Standard)
	p.Pad(&Picture{Standard, image.Rect(0, 0, 3, 1), []uint8{1, 2, 3, 4, 5, 6, 7}})
	if want := []uint8{1, 2, 3, 3, 1, 2, 3, 3, 4, 5, 6, 7}; !bytes.Equal(p.Pix, want) {
		t.Errorf("got %v, want %v", p.Pix, want)
	}
}

func TestConvertingDoesNotAllocate(t *testing.T) {
	r := image.Rect(0, 0, 101, 51)
	p, img, to, from := noise(r, Standard), image.NewRGBA(r), NewToRGB(Standard, false), NewFromRGB(r.Max)
	whole := []image.Rectangle{r}
	if n := testing.AllocsPerRun(3, func() { to.Paint(img, r, p); from.Update(img, whole) }); n > 0 && !testkit.Racing() {
		t.Errorf("%v allocations", n)
	}
}

func Benchmark1080p(b *testing.B) {
	img := testkit.Noise(1920, 1080, 1)
	p, to, from := standardOf(testkit.Flat(1920, 1080, color.RGBA{90, 120, 70, 255})), NewToRGB(Standard,
		true), NewFromRGB(img.Rect.Max)
	other := image.NewRGBA(img.Rect)
	for name, work := range map[string]func(){
		"copy":     func() { copy(other.Pix, img.Pix) },
		"to RGB":   func() { to.Paint(other, img.Rect, p) },
		"from RGB": func() { from.Update(img, []image.Rectangle{img.Rect}) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
}
