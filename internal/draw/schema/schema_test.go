package schema

import (
	"image"
	"image/color"
	"slices"
	"strconv"
	"testing"

	"github.com/fxdemo/fxdemo/internal/draw/wipe"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func builtinAt(t testing.TB, name string, width, height int) *image.Gray16 {
	t.Helper()
	s, err := Builtin(name, image.Pt(width, height))
	testkit.Must(t, err)
	return s
}

func TestBuiltinsAreDistinctEvenAndShowUnderTheClassicLaw(t *testing.T) {
	t.Parallel()
	const width, height = 192, 108
	seen, law := map[string]bool{}, wipe.NewClassic(50)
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
	t.Parallel()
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
	t.Parallel()
	_, err := Builtin("irs", image.Pt(1, 1))
	testkit.WantError(t, err, "iris, box")
}

func TestReleasedBuiltinsKeepTheirLevels(t *testing.T) {
	t.Parallel()
	rows := testkit.Rows(t, "testdata/released.tsv")
	for _, row := range rows {
		width, _ := strconv.Atoi(row[1])
		height, _ := strconv.Atoi(row[2])
		if testkit.Hash(builtinAt(t, row[0], width, height).Pix) != row[3] {
			t.Errorf("%s has changed at %dx%d", row[0], width, height)
		}
	}
	if len(rows) != 2*29 {
		t.Errorf("%d rows", len(rows))
	}
}

func TestParametersThatMeanAnotherName(t *testing.T) {
	t.Parallel()
	for text, same := range map[string]string{
		"wipe-right,angle=90": "wipe-down", "wipe-right,angle=-180": "wipe-left", "wipe-right,angle=630": "wipe-up",
		"barn-doors,angle=90": "barn-doors-vertical", "diagonal,angle=270": "diagonal-up", "box,angle=90": "box",
		"ink,angle=0,x=0.5,y=.5,repeat=1,seed=0": "ink", "iris,repeat=2": "iris,repeat=2x2",
	} {
		if gap, _ := testkit.Difference(builtinAt(t, text, 160, 90), builtinAt(t, same, 160, 90)); gap != 0 {
			t.Errorf("%s is %d from %s", text, gap, same)
		}
	}
}

func TestCentreAngleAndRepeat(t *testing.T) {
	t.Parallel()
	brightest := func(s *image.Gray16) (at image.Point) {
		for i := range 160 * 90 {
			if level(s, i%160, i/160) > level(s, at.X, at.Y) {
				at = image.Pt(i%160, i/160)
			}
		}
		return at
	}
	for text, want := range map[string]image.Point{
		"iris,x=0.203,y=0.75": {32, 67}, "iris,x=1,y=0,angle=33": {159, 0}, "wipe-right,angle=45": {0, 0},
		"wipe-right,angle=135": {159, 0},
	} {
		if got := brightest(builtinAt(t, text, 160, 90)); got != want {
			t.Errorf("%s starts at %v, want %v", text, got, want)
		}
	}
	tiled, tile := builtinAt(t, "clock,x=0.3,repeat=4x3", 160, 90), builtinAt(t, "clock,x=0.3", 40, 30)
	for i := range 160 * 90 {
		if x, y := i%160, i/160; level(tiled, x, y) != level(tile, x%40, y%30) {
			t.Fatalf("the repeat differs from its tile at %d, %d", x, y)
		}
	}
}

func TestSeedsDifferForRandomBuiltinsAndAreRefusedByOthers(t *testing.T) {
	t.Parallel()
	for _, b := range builtins {
		if !b.random {
			_, err := parse(b.name + ",seed=1")
			testkit.WantError(t, err, "takes angle, x, y, repeat, once")
		} else if _, mean := testkit.Difference(builtinAt(t, b.name+",seed=1", 96, 54),
			builtinAt(t, b.name+",seed=2", 96, 54)); mean < 5 {
			t.Errorf("%s hardly changes with its seed", b.name)
		}
	}
}

func TestBadTextListsWhatIsGood(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"": "the built-ins are crossfade", "picture": "second picture", "iris,": "iris takes angle",
		"iris,size=2": "y, repeat", "iris,x=2": "0 to 1", "iris,y=NaN": "0 to 1", "iris,angle=inf": "degrees",
		"iris,repeat=0": "1 to 1000", "iris,repeat=2x": "1 to 1000", "ink,seed=1.5": "whole", "iris,x=0,x=1": "once",
	} {
		_, err := Builtin(text, image.Pt(1, 1))
		testkit.WantError(t, err, want)
	}
}

func TestBrightnessIsSpreadEvenly(t *testing.T) {
	t.Parallel()
	img := &image.RGBA{
		Pix: []uint8{0, 0, 255, 255, 250, 250, 250, 255, 0, 0, 0, 255, 0, 40, 0, 255}, Stride: 16,
		Rect: image.Rect(3, 3, 7, 4),
	}
	if got, want := Gray(FromBrightness(img)).Pix, []uint8{95, 223, 31, 159}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkBuiltinAt4K(b *testing.B) {
	for _, name := range Names() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				builtinAt(b, name, 3840, 2160)
			}
		})
	}
}

func TestStretchIsBilinear(t *testing.T) {
	t.Parallel()
	s := Stretch(&image.Gray16{Pix: []uint8{0, 0, 0x40, 0}, Stride: 4, Rect: image.Rect(0, 0, 2, 1)}, image.Pt(4, 2))
	got := []uint16{level(s, 0, 1), level(s, 1, 1), level(s, 2, 1), level(s, 3, 1)}
	if want := []uint16{0, 0x1000, 0x3000, 0x4000}; !slices.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestRedCountsAndTransparentIsBlack(t *testing.T) {
	t.Parallel()
	img := image.NewNRGBA(image.Rect(5, 5, 7, 6))
	img.SetNRGBA(5, 5, color.NRGBA{10, 200, 200, 255})
	img.SetNRGBA(6, 5, color.NRGBA{255, 255, 255, 0})
	if s := FromImage(img); level(s, 0, 0) != 10*257 || level(s, 1, 0) != 0 {
		t.Errorf("got %v", s.Pix)
	}
}

// FuzzRecipe checks that a text is refused, or draws at the size asked for.
func FuzzRecipe(f *testing.F) {
	for _, name := range Names() {
		f.Add(name+",angle=1e300,x=0,repeat=1000x1", uint8(1), uint8(40))
	}
	f.Add("ink,seed=-9,y=1,repeat=3", uint8(17), uint8(9))
	f.Fuzz(func(t *testing.T, text string, width, height uint8) {
		size := image.Pt(1+int(width%64), 1+int(height%64))
		levels, err := Builtin(text, size)
		if err == nil && levels.Rect.Size() != size {
			t.Errorf("%q at %v gives %v", text, size, levels.Rect)
		}
	})
}
