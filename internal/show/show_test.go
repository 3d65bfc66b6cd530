package show

import (
	"image"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

var (
	size     = image.Pt(130, 48)
	from, to = testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2)
)

// inFolder moves the test to a folder with from.png, to.png and black.png.
func inFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, img := range map[string]image.Image{
		"from.png": from, "to.png": to, "black.png": testkit.Flat(8, 3, testkit.Black),
	} {
		testkit.Write(t, ".", name, testkit.PNG(t, img))
	}
}

var view = pixels.Whole(size)

func open(t *testing.T, line string) *Fixed {
	t.Helper()
	o, err := options.Parse(strings.Fields(line))
	testkit.Must(t, err)
	s, err := Open(t.Context(), o, view, Parts{})
	testkit.Must(t, err)
	return s
}

func frame(s scene.Scene, t time.Duration) *image.RGBA { return scenetest.Frame(s, view, t) }

func same(a, b image.Image) bool {
	gap, _ := testkit.Difference(a, b)
	return gap == 0
}

var scenes = []string{
	"",
	"-fade from.png to.png builtin:spiral 40s",
	"-fade from.png to.png builtin:ink 40s -smooth",
	"-fade from.png to.png builtin:ink 40s -smooth -view alpha",
	"-tunnel count=3 palette=fire sprite=from.png",
	"-fade from.png to.png builtin:ink 40s -rate 5",
	"-quad3d",
	"-quad3d shape=cross hidden=sort from.png to.png",
	"-quad3d shape=carousel from.png",
}

func TestFramesDoNotDependOnTheirOrder(t *testing.T) {
	inFolder(t)
	const count = 40
	for _, line := range scenes {
		s, distinct := open(t, line), map[string]bool{}
		t.Run(line, func(t *testing.T) { scenetest.Contract(t, s, view, count*time.Second) })
		for second := range count {
			distinct[testkit.Hash(frame(s, time.Duration(second)*time.Second).Pix)] = true
		}
		if len(distinct) < count/2 {
			t.Errorf("fxdemo %s: only %d different frames", line, len(distinct))
		}
	}
}

func TestNoAllocationPerFrame(t *testing.T) {
	if testkit.Racing() {
		t.Skip("the race detector allocates")
	}
	inFolder(t)
	for _, line := range scenes {
		s, dst, moment := open(t, line), view.Canvas(), time.Duration(0)
		step := func() {
			s.Draw(dst, moment, moment+190*time.Millisecond)
			moment += 190 * time.Millisecond
		}
		testing.AllocsPerRun(200, step) // buffers grow to their sizes
		moment = 0
		if n := testing.AllocsPerRun(200, step); n > 0 {
			t.Errorf("fxdemo %s: %v allocations a frame", line, n)
		}
	}
}

func TestFadesRunFromOnePictureToTheOther(t *testing.T) {
	inFolder(t)
	for _, rest := range []string{
		"black.png 1s 255", "builtin:iris 1s -invert", "builtin:clouds 1s -smooth -softness 1",
		"to.png 1s -smooth -softness 0",
	} {
		s := open(t, "-fade from.png to.png "+rest)
		if !same(frame(s, 0), from) || !same(frame(s, time.Second), to) || s.Until(time.Second) != timing.Forever {
			t.Errorf("%s does not start on FROM and rest on TO", rest)
		}
	}
}

func TestRateCutsOrHolds(t *testing.T) {
	inFolder(t)
	// A black schema loses one of its 255 at each pass.
	alphaAt := func(s *Fixed, t time.Duration) uint8 {
		_, alpha, _ := s.Facts(t).Fade.Probe(view.Tile, image.Point{}, t)
		return alpha
	}
	cut := open(t, "-fade from.png to.png black.png 1s -rate 100")
	if alphaAt(cut, 999*time.Millisecond) != 255-99 || alphaAt(cut, time.Second) != 0 ||
		!strings.Contains(strings.Join(cut.shown.notes, ""), "cut at pass 100 of 255") {
		t.Errorf("the cut is wrong, or not said in %q", cut.shown.notes)
	}
	held := open(t, "-fade from.png to.png black.png 1s -rate 1000")
	if alphaAt(held, 254*time.Millisecond) != 1 || alphaAt(held, 255*time.Millisecond) != 0 ||
		held.shown.facts.Length != time.Second || held.shown.notes != nil {
		t.Errorf("the hold is wrong, or has the notes %q", held.shown.notes)
	}
}

func TestViews(t *testing.T) {
	inFolder(t)
	for look, want := range map[string]image.Image{
		"from": from, "to": to, "alpha": testkit.Flat(size.X, size.Y, testkit.White),
		"schema": testkit.Flat(size.X, size.Y, testkit.Black),
	} {
		if s := open(t, "-fade from.png to.png black.png -view "+look); !same(frame(s, 0), want) {
			t.Errorf("-view %s is wrong", look)
		}
	}
}

func TestRebuildKeepsTheLastGoodFile(t *testing.T) {
	inFolder(t)
	s := open(t, "-fade from.png to.png black.png")
	refresh := func() (changed bool) {
		for testkit.Must(t, s.Do(Command{Verb: Refresh})); s.building; time.Sleep(time.Millisecond) {
			changed, _ = s.Tick(Moment{})
		}
		return changed
	}
	testkit.Must(t, os.Truncate("from.png", 100))
	if first := refresh(); first || refresh() || !same(frame(s, 0), from) || s.Facts(0).Trouble == nil {
		t.Error("a broken file replaced the good one, or is not said to be broken")
	}
	testkit.Write(t, ".", "from.png", testkit.PNG(t, to))
	if refresh(); !same(frame(s, 0), to) || s.Facts(0).Trouble != nil {
		t.Error("a mended file was not read")
	}
}
