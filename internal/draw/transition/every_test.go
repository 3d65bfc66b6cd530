package transition

import (
	"bytes"
	"flag"
	"fmt"
	"hash/crc32"
	"image"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// The tests in this file run over the tables, so a new row needs none of its own
// to be held to the contract.

const length = 1200 * time.Millisecond

// samples returns values at which a parameter does something: each word of a direction, or else a few steps on.
func samples(s Spec, p Param) []string {
	if p.Name == "direction" && !p.Uniform {
		return s.Setting(p.Name).Choices[1:]
	}
	return []string{s.Setting(p.Name).Next(5)}
}

// every returns each name, with each parameter unless an earlier schema has had it, a schema with each pair of
// looks that combine, and the sets' members.
func every(t *testing.T) (specs []Spec) {
	tried := map[string]bool{}
	for _, name := range Names() {
		bare := MustParse(name)
		specs = append(specs, bare)
		for i, p := range bare.Params() {
			if p.ofSchema || name == "builtin:crossfade" || bare.HasSchema() && tried[p.Name] { // which is flat
				continue
			}
			tried[p.Name] = true
			for _, text := range samples(bare, p) {
				one, err := bare.With(p.Name, text)
				testkit.Must(t, err)
				specs = append(specs, one)
				for _, q := range bare.Params()[i+1:] {
					if two, err := one.With(q.Name, samples(bare, q)[0]); err == nil && p.group != "" && q.group != "" {
						specs = append(specs, two)
					}
				}
			}
		}
	}
	for _, member := range slices.Concat(MustParse("set:calm").Members(), MustParse("set:lively").Members()) {
		if !slices.Contains(specs, member) {
			specs = append(specs, member)
		}
	}
	return specs
}

// playing is a transition between two stills, as a scene.
type playing struct {
	Transition
	from, to *image.RGBA
}

func play(t *testing.T, s Spec, view pixels.View) playing {
	t.Helper()
	still := func(seed byte) *image.RGBA { return testkit.Noise(view.Stage.X, view.Stage.Y, seed) }
	stage, err := Files{}.Stage(s, view, func() (*image.RGBA, error) { return still(2), nil })
	testkit.Must(t, err)
	stage.Background = view.Adopt(still(3))
	opened, err := s.Open(stage)
	testkit.Must(t, err)
	return playing{opened, view.Adopt(still(1)), view.Adopt(still(2))}
}

func (p playing) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	return p.Mix(dst, p.from, p.to, was, t, length)
}

func (p playing) Until(t time.Duration) time.Duration { return p.Transition.Until(t, length) }

func (p playing) alpha(t time.Duration) *image.Alpha {
	alpha := image.NewAlpha(p.from.Rect)
	p.Transition.(Masker).Alpha(alpha, t, length)
	return alpha
}

func each(t *testing.T, test func(*testing.T, Spec)) {
	for _, s := range every(t) {
		t.Run(s.String(), func(t *testing.T) { test(t, s) })
	}
}

func TestEveryOneStartsOnFromAndEndsOnTo(t *testing.T) {
	each(t, func(t *testing.T, s Spec) {
		for _, size := range []image.Point{{67, 41}, {24, 53}, {130, 3}, {1, 1}, {2, 7}} {
			view := pixels.Whole(size)
			p := play(t, s, view)
			frame := func(t time.Duration) []byte { return scenetest.Frame(p, view, t).Pix }
			if !bytes.Equal(frame(0), p.from.Pix) || !bytes.Equal(frame(length), p.to.Pix) {
				t.Errorf("at %v it does not go from one picture to the other", size)
			}
			if !scenetest.Frame(p, view, length/3).Opaque() {
				t.Errorf("at %v it is not opaque", size)
			}
			if slices.Min(p.alpha(0).Pix) != 255 || slices.Max(p.alpha(length).Pix) != 0 {
				t.Errorf("at %v its alpha does not go from white to black", size)
			}
		}
	})
}

func TestEveryOneDrawsOverAsItDrawsAfresh(t *testing.T) {
	each(t, func(t *testing.T, s Spec) {
		view := pixels.Whole(image.Pt(83, 38))
		scenetest.Contract(t, play(t, s, view), view, length+length/10)
	})
}

func TestEveryOneCrossesAWallOrSaysThatItCannot(t *testing.T) {
	stage := image.Pt(83, 38)
	each(t, func(t *testing.T, s Spec) {
		if s.CheckWall(image.Pt(2, 2)) == nil {
			open := func(view pixels.View) playing { return play(t, s, view) }
			scenetest.Views(t, open, stage, length/5, length/2, length*4/5)
			return
		}
		_, err := s.Open(Stage{View: pixels.View{Stage: stage, Tile: image.Rect(0, 0, 42, 19)}})
		testkit.WantError(t, err, "cannot cross a wall")
	})
}

func TestEveryOneIsTheSameInAScreensByteOrder(t *testing.T) {
	each(t, func(t *testing.T, s Spec) {
		plain := pixels.Whole(image.Pt(50, 31))
		screen := pixels.View{Stage: plain.Stage, Tile: plain.Tile, BGRA: true}
		want := screen.Order(scenetest.Frame(play(t, s, plain), plain, length*2/5))
		if gap, _ := testkit.Difference(scenetest.Frame(play(t, s, screen), screen, length*2/5), want); gap != 0 {
			t.Errorf("it is off by %d", gap)
		}
	})
}

func TestEasingMovesOnlyTheMoment(t *testing.T) {
	view := pixels.Whole(image.Pt(50, 31))
	// This curve is symmetric, and its parameter of a quarter is 0.4375 of the time and 0.15625 of the way.
	steady, eased := play(t, MustParse("builtin:iris"), view), play(t, MustParse("builtin:iris,ease=1:0:0:1"), view)
	got, want := scenetest.Frame(eased, view, length*4375/10000), scenetest.Frame(steady, view, length*15625/100000)
	if gap, _ := testkit.Difference(got, want); gap > 1 {
		t.Errorf("it is off by %d", gap)
	}
}

func TestATurnsAlphaIsWhiteWhereItsShadedFaceShows(t *testing.T) {
	alpha := play(t, MustParse("3d:cube"), pixels.Whole(image.Pt(160, 90))).alpha(length / 2)
	from, to, behind := alpha.AlphaAt(60, 45).A, alpha.AlphaAt(100, 45).A, alpha.AlphaAt(1, 1).A
	if from != 255 || to != 0 || behind != 0 {
		t.Errorf("FROM's face is %d, TO's %d and the background %d", from, to, behind)
	}
}

func TestAWipesMatteGivesThatWipe(t *testing.T) {
	view := pixels.Whole(image.Pt(131, 20))
	wipe := play(t, MustParse("builtin:iris,softness=0.3"), view)
	for text, flip := range map[string]uint8{"m.mp4": 255, "m.mp4,invert": 0} {
		var err error
		matte := wipe
		matte.Transition, err = MustParse(text).Open(Stage{View: view, Matte: func(elapsed, _ time.Duration) *image.RGBA {
			frame := view.Canvas()
			for i, alpha := range wipe.alpha(elapsed).Pix {
				copy(frame.Pix[4*i:], []uint8{alpha ^ flip, alpha ^ flip, alpha ^ flip, 255})
			}
			return frame
		}})
		testkit.Must(t, err)
		for moment := time.Duration(0); moment <= length; moment += length / 12 {
			gap, _ := testkit.Difference(scenetest.Frame(matte, view, moment), scenetest.Frame(wipe, view, moment))
			if gap != 0 || !bytes.Equal(matte.alpha(moment).Pix, wipe.alpha(moment).Pix) {
				t.Errorf("%s at %v is off by %d, or has another alpha", text, moment, gap)
			}
		}
	}
}

func TestTilesPassThroughAColourOrGlowBetween(t *testing.T) {
	view := pixels.Whole(image.Pt(120, 80))
	through := play(t, MustParse("builtin:crossfade,tiles=3,through=red"), view)
	gap, _ := testkit.Difference(scenetest.Frame(through, view, length/2), testkit.Flat(120, 80, testkit.Red))
	if gap != 0 {
		t.Errorf("at half time it is %d from the colour", gap)
	}
	glowing := play(t, MustParse("builtin:crossfade,tiles=3,edge=red"), view)
	if gap := scenetest.Frame(glowing, view, length*9/20).RGBAAt(40, 20); gap != testkit.Red {
		t.Errorf("a gap is %v", gap)
	}
}

// TestEveryOneKeepsItsBytes is also run on arm64 and without vectors, which must agree. It holds to the
// transitions that are in its file.
func TestEveryOneKeepsItsBytes(t *testing.T) {
	const path = "testdata/sums.txt"
	view := pixels.Whole(image.Pt(150, 67))
	sumOf := func(s Spec) string {
		p, sum := play(t, s, view), crc32.NewIEEE()
		for moment := length / 7; moment < length; moment += length / 5 {
			sum.Write(scenetest.Frame(p, view, moment).Pix)
		}
		return fmt.Sprintf("%08x", sum.Sum32())
	}
	if lines := ""; *update {
		for _, s := range every(t) {
			lines += fmt.Sprintln(sumOf(s), s)
		}
		testkit.Must(t, os.WriteFile(path, []byte(lines), 0o666))
	}
	for _, row := range testkit.Rows(t, path) {
		if sumOf(MustParse(row[1])) != row[0] {
			t.Errorf("%s has changed: if that is meant, run go test ./internal/draw/transition -update", row[1])
		}
	}
}

var update = flag.Bool("update", false, "write testdata/sums.txt")
