package schema

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/fxdemo/fxdemo/internal/blend"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func builtinAt(t *testing.T, name string, width, height int) *image.Gray16 {
	t.Helper()
	s, err := Builtin(name, image.Pt(width, height))
	testkit.Must(t, err)
	return s
}

func TestBuiltinsAreDistinctEvenAndShowUnderTheClassicLaw(t *testing.T) {
	const width, height = 192, 108
	seen, law := map[string]bool{}, blend.NewClassic(50)
	for _, name := range Names() {
		s := builtinAt(t, name, width, height)
		seen[testkit.Hash(s.Pix)] = true
		for _, size := range [][2]int{{1, 1}, {1, 7}, {500, 1}} {
			builtinAt(t, name, size[0], size[1])
		}
		if name == "crossfade" {
			if Histogram(Darken(Invert(s)))[0] != width*height {
				t.Error("a darkened crossfade is not black")
			}
			continue
		}
		below, left := 0, 0
		for level, pixels := range Histogram(s) {
			if below += pixels; max(100*below/(width*height)-100*level/255, 100*level/255-100*below/(width*height)) > 5 {
				t.Fatalf("%s: %d pixels are at level %d or below", name, below, level)
			}
		}
		for level, pixels := range Histogram(Darken(s)) {
			if law[127][level] > 100 {
				left += pixels
			}
		}
		if percent := 100 * left / (width * height); percent < 35 || percent > 65 {
			t.Errorf("%s: %d%% is left half way through a classic fade", name, percent)
		}
	}
	if len(seen) != len(Names()) || len(seen) < 24 {
		t.Errorf("%d distinct schemas for %d names", len(seen), len(Names()))
	}
}

func TestIrisIsRoundAndFine(t *testing.T) {
	s := builtinAt(t, "iris", 640, 200)
	if across, down := level(s, 320+80, 100), level(s, 320, 100+80); across != down {
		t.Errorf("80 pixels across is %d, and 80 down is %d", across, down)
	}
	for x := 330; x < 639; x++ {
		if level(s, x, 100) <= level(s, x+1, 100) {
			t.Fatalf("there is a band at x=%d", x)
		}
	}
}

func TestWrongNameListsTheRightOnes(t *testing.T) {
	_, err := Builtin("irs", image.Pt(1, 1))
	testkit.WantError(t, err, "iris, box")
}

func TestStretchIsBilinear(t *testing.T) {
	s := Stretch(&image.Gray16{Pix: []uint8{0, 0, 0x40, 0}, Stride: 4, Rect: image.Rect(0, 0, 2, 1)}, image.Pt(4, 2))
	got := []uint16{level(s, 0, 1), level(s, 1, 1), level(s, 2, 1), level(s, 3, 1)}
	if want := []uint16{0, 0x1000, 0x3000, 0x4000}; !slices.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestRedCountsAndTransparentIsBlack(t *testing.T) {
	img := image.NewNRGBA(image.Rect(5, 5, 7, 6))
	img.SetNRGBA(5, 5, color.NRGBA{10, 200, 200, 255})
	img.SetNRGBA(6, 5, color.NRGBA{255, 255, 255, 0})
	if s := FromImage(img); level(s, 0, 0) != 10*257 || level(s, 1, 0) != 0 {
		t.Errorf("got %v", s.Pix)
	}
}
