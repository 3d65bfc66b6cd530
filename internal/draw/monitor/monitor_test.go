package monitor

import (
	"bytes"
	"image"
	"math"
	"math/cmplx"
	"testing"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/dither"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/vga"
)

func greys(level func(x, y int) uint8) *vga.Screen {
	s := new(vga.Screen)
	for i := range s.Pix {
		v := level(i%vga.Width, i/vga.Width)
		s.Pix[i], s.DAC[v] = v, vga.Color{R: v, G: v, B: v}
	}
	return s
}

func shown(kind Kind, view pixels.View, s *vga.Screen) *image.RGBA {
	dst := testkit.Noise(view.Tile.Dx(), view.Tile.Dy(), 1)
	dst.Rect = view.Tile
	New(kind, view, false).Show(dst, s, true)
	return dst
}

// lightAlong returns what an sRGB display gives out along a row or a column of a 4:3 tube, from its corner.
func lightAlong(s *vga.Screen, height int, tile image.Rectangle) (light []float64) {
	pix := shown(Tube, pixels.View{Stage: image.Pt(height*4/3, height), Tile: tile}, s).Pix
	for i := 0; i < len(pix); i += 4 {
		v := float64(pix[i]) / 255
		if v > 0.04045 {
			light = append(light, math.Pow((v+0.055)/1.055, 2.4))
		} else {
			light = append(light, v/12.92)
		}
	}
	return light
}

func column(height int) image.Rectangle { return image.Rect(height*2/3, 0, height*2/3+1, height) }

// wave returns the amplitude of so many waves to the whole length, as a share of the mean.
func wave(light []float64, count int) float64 {
	var sum complex128
	mean := 0.0
	for i, v := range light {
		place := (float64(i) + 0.5) / float64(len(light))
		v *= math.Pow(math.Sin(math.Pi*place), 4) // a window, which hides the edges
		sum, mean = sum+cmplx.Rect(v, 2*math.Pi*place*float64(count)), mean+v
	}
	return 2 * cmplx.Abs(sum) / mean
}

// Moiré is any wave that is coarser than the finest thing on the screen: lines that are light and dark by turns.
func TestNoMoire(t *testing.T) {
	t.Parallel()
	for _, height := range []int{600, 720, 768, 900, 1080, 1200, 1440, 2160} {
		worst := 0.0
		for _, levels := range [][2]uint8{{16, 16}, {32, 32}, {48, 48}, {63, 63}, {24, 40}, {0, 63}} {
			lines := greys(func(_, y int) uint8 { return levels[y%2] })
			columns := greys(func(x, _ int) uint8 { return levels[x%2] })
			down := lightAlong(lines, height, column(height))
			across := lightAlong(columns, height, image.Rect(0, height/2, height*4/3, height/2+1))
			for count := 4; count < vga.Height/2-3; count++ {
				worst = max(worst, wave(down, count), wave(across, count))
			}
		}
		if t.Logf("%dp: %.2f%%", height, 100*worst); worst > 0.01 {
			t.Errorf("at %dp there is a moiré of %.1f%%", height, 100*worst)
		}
	}
}

func TestScansShowAndFillInWithBrightness(t *testing.T) {
	t.Parallel()
	for height, scans := range map[int]int{720: 200, 1080: 400, 2160: 400} {
		ripple := func(level uint8) float64 {
			return wave(lightAlong(greys(func(_, _ int) uint8 { return level }), height, column(height)), scans)
		}
		if dim, white := ripple(20), ripple(63); dim < 0.45 || white < 0.1 || white > dim/2 {
			t.Errorf("at %dp %d scans ripple by %.2f when dim, and by %.2f when white", height, scans, dim, white)
		}
	}
}

func TestABrightLineIsWiderAndGlows(t *testing.T) {
	t.Parallel()
	const height, middle = 2000, 1005
	line := func(level uint8) []float64 {
		return lightAlong(greys(func(_, y int) uint8 {
			if y == 100 {
				return level
			}
			return 0
		}), height, column(height))
	}
	dim, bright := line(20), line(63)
	if edge := middle + 6; bright[edge]/bright[middle+2] < 1.5*dim[edge]/dim[middle+2] {
		t.Errorf("a dim line is %.3f, and a bright one %.3f", dim[middle:edge+1], bright[middle:edge+1])
	}
	if near, far := bright[middle+30], bright[middle+100]; near < 0.001 || near > 0.02 || far > 0 {
		t.Errorf("it glows by %.4f three lines away, and by %.4f ten", near, far)
	}
}

func TestTilesShowTheWholeAtAnySize(t *testing.T) {
	t.Parallel()
	s := vga.NewScreen()
	copy(s.Pix[:], testkit.Random(len(s.Pix), 1))
	for _, kind := range []Kind{Sharp, Tube} {
		for _, stage := range []image.Point{{1, 1}, {7, 300}, {901, 30}, {802, 611}} {
			for _, corner := range []image.Point{{}, stage} {
				tile := image.Rectangle{Min: corner, Max: stage.Div(3)}.Canon()
				view := pixels.View{Stage: stage, Tile: tile, BGRA: true}
				if !tile.Empty() && !bytes.Equal(shown(kind, view, s).Pix, view.Adopt(shown(kind, pixels.Whole(stage), s)).Pix) {
					t.Errorf("%s: the tile %v of %v differs", kind, tile, stage)
				}
			}
		}
	}
}

// The hash is only what amd64 gave: scripts/test-ports holds arm64 and plain Go to it.
func TestEveryProcessorGivesTheSameBytes(t *testing.T) {
	t.Parallel()
	p, d, s := new(dither.Picture), new(dither.Ditherer), new(vga.Screen)
	p.Shrink(testkit.Noise(960, 720, 1))
	d.Use(new(new(dither.Chooser).Choose(p)), new(dither.Palette))
	d.Draw(s, p, 9)
	const want = "289e5873430ab9026bd302019345c364a74e830861cb62d1696ba532acae9df4"
	if got := testkit.Hash(shown(Tube, pixels.Whole(image.Pt(1400, 1013)), s).Pix); got != want {
		t.Errorf("the hash is %s", got)
	}
}
