package vga

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestDefaultDAC(t *testing.T) {
	t.Parallel()
	rows := testkit.Rows(t, "testdata/vga-palette.txt")
	for i, c := range NewScreen().DAC {
		if got, want := fmt.Sprint(c.R, c.G, c.B), strings.Join(rows[i], " "); got != want {
			t.Errorf("entry %d is %s, want %s", i, got, want)
		}
	}
}

func TestShapeAndRecolouring(t *testing.T) {
	t.Parallel()
	s := NewScreen()
	s.DAC[0] = Color{63, 16, 1}
	for square, want := range map[bool]image.Rectangle{
		false: image.Rect(240, 0, 1680, 1080), true: image.Rect(96, 0, 1824, 1080),
	} {
		dst := testkit.Flat(1920, 1080, testkit.Green)
		s.SquarePixels = square
		s.Scanout(dst)
		for _, y := range []int{0, 5, 1079} {
			for x := range 1920 {
				c := testkit.Black
				if image.Pt(x, y).In(want) {
					c = color.RGBA{255, 65, 4, 255}
				}
				if dst.RGBAAt(x, y) != c {
					t.Fatalf("square %v: (%d, %d) is %v, want %v", square, x, y, dst.RGBAAt(x, y), c)
				}
			}
		}
	}
}

func TestSquarePixelsAreTheFrameBuffer(t *testing.T) {
	t.Parallel()
	s := NewScreen()
	s.SquarePixels = true
	copy(s.Pix[:], testkit.Random(len(s.Pix), 1))
	dst := testkit.Flat(400, 300, testkit.Green).SubImage(image.Rect(7, 9, 7+Width, 9+Height)).(*image.RGBA)
	s.Scanout(dst)
	for i, index := range s.Pix {
		c := s.DAC[index]
		want := color.RGBA{c.R<<2 | c.R>>4, c.G<<2 | c.G>>4, c.B<<2 | c.B>>4, 255}
		if got := dst.RGBAAt(7+i%Width, 9+i/Width); got != want {
			t.Fatalf("pixel %d is %v, want %v", i, got, want)
		}
	}
}

func TestADotGivesTheSameLightEverywhere(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		unit := rapid.IntRange(20, 160).Draw(t, "a quarter of the width")
		dst := image.NewRGBA(image.Rect(0, 0, 4*unit, 3*unit))
		s := NewScreen()
		s.Pix[rapid.IntRange(0, len(s.Pix)-1).Draw(t, "dot")] = 31
		s.Scanout(dst)
		light := 0.0
		for i := 0; i < len(dst.Pix); i += 4 {
			light += float64(dst.Pix[i]) * float64(dst.Pix[i]) / (255 * 255)
		}
		if want := float64(12*unit*unit) / (Width * Height); math.Abs(light/want-1) > 0.03 {
			t.Fatalf("the dot gives %.3f, want %.3f", light, want)
		}
	})
}

func TestScanoutChangedDrawsOnlyTheLinesThatDiffer(t *testing.T) {
	t.Parallel()
	before, after := NewScreen(), NewScreen()
	before.Pix[50*Width+7], after.Pix[52*Width+300] = 15, 14
	got, want := image.NewRGBA(image.Rect(0, 0, 1000, 600)), image.NewRGBA(image.Rect(0, 0, 1000, 600))
	before.Scanout(got)
	after.Scanout(want)
	changed := after.ScanoutChanged(got, got.Rect, before)
	if changed != image.Rect(100, 150, 900, 159) || !slices.Equal(got.Pix, want.Pix) {
		t.Errorf("it drew %v", changed)
	}
}

func TestBrokenImagesAreLeftAlone(t *testing.T) {
	t.Parallel()
	short := &image.RGBA{Pix: make([]uint8, 100), Stride: 40, Rect: image.Rect(0, 0, 10, 10)}
	for _, dst := range []*image.RGBA{nil, {}, short, {Rect: image.White.Bounds()}} {
		NewScreen().Scanout(dst)
	}
	(*Screen)(nil).Scanout(image.NewRGBA(short.Rect))
	if slices.Max(short.Pix) != 0 {
		t.Error("it drew on an image that lacks its pixels")
	}
}
