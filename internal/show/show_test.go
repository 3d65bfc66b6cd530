package show

import (
	"image"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

var (
	size     = image.Pt(130, 48)
	from, to = testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2)
)

// inFolder moves the test to a folder with from.png, to.png and black.png.
func inFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, img := range map[string]image.Image{"from.png": from, "to.png": to, "black.png": testkit.Flat(3, 3, testkit.Black)} {
		testkit.Write(t, ".", name, testkit.PNG(t, img))
	}
}

func build(t *testing.T, b *Builder, line string) (*Show, *Canvas) {
	t.Helper()
	o, err := options.Parse(strings.Fields(line))
	testkit.Must(t, err)
	s, err := b.Build(o, size)
	testkit.Must(t, err)
	t.Cleanup(s.Stage.Close)
	scratch, err := s.Stage.Canvas()
	testkit.Must(t, err)
	return s, scratch
}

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
	"-quad3d",
	"-quad3d shape=cross hidden=sort from.png to.png",
	"-quad3d shape=carousel from.png",
}

func TestFramesDoNotDependOnTheirOrder(t *testing.T) {
	inFolder(t)
	const count = 40
	for _, line := range scenes {
		s, scratch := build(t, new(Builder), line)
		hash := func(second int) string { return testkit.Hash(s.Frame(scratch, time.Duration(second)*time.Second).Pix) }
		var inOrder [count]string
		distinct := map[string]bool{}
		for second := range count {
			inOrder[second] = hash(second)
			distinct[inOrder[second]] = true
		}
		for _, second := range rand.New(rand.NewPCG(1, 2)).Perm(count) {
			if copy(scratch.Pix, from.Pix); hash(second) != inOrder[second] {
				t.Fatalf("fxdemo %s: second %d differs out of order", line, second)
			}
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
		s, scratch := build(t, new(Builder), line)
		var moment time.Duration
		if n := testing.AllocsPerRun(200, func() { moment += 190 * time.Millisecond; s.Frame(scratch, moment) }); n > 0 {
			t.Errorf("fxdemo %s: %v allocations a frame", line, n)
		}
	}
}

func TestFadesRunFromOnePictureToTheOther(t *testing.T) {
	inFolder(t)
	for _, rest := range []string{"black.png 1s 255", "builtin:iris 1s -invert", "builtin:clouds 1s -smooth -softness 1", "to.png 1s -smooth -softness 0"} {
		s, scratch := build(t, new(Builder), "-fade from.png to.png "+rest)
		if !same(s.Frame(scratch, 0), from) || !same(s.Frame(scratch, time.Second), to) || s.Scene.Until(time.Second) != Forever {
			t.Errorf("%s does not start on FROM and rest on TO", rest)
		}
	}
}

func TestRateCutsOrHolds(t *testing.T) {
	inFolder(t)
	// A black schema loses one of its 255 at each pass.
	alphaAt := func(s *Show, t time.Duration) uint8 {
		_, alpha := s.FadeAt(t).Probe(image.Point{}, t)
		return alpha
	}
	cut, _ := build(t, new(Builder), "-fade from.png to.png black.png 1s -rate 100")
	if alphaAt(cut, 999*time.Millisecond) != 255-99 || alphaAt(cut, time.Second) != 0 || !strings.Contains(strings.Join(cut.Notes, ""), "cut at pass 100 of 255") {
		t.Errorf("the cut is wrong, or not said in %q", cut.Notes)
	}
	held, _ := build(t, new(Builder), "-fade from.png to.png black.png 1s -rate 1000")
	if alphaAt(held, 254*time.Millisecond) != 1 || alphaAt(held, 255*time.Millisecond) != 0 || held.Length != time.Second || held.Notes != nil {
		t.Errorf("the hold is wrong, or has the notes %q", held.Notes)
	}
}

func TestViews(t *testing.T) {
	inFolder(t)
	for view, want := range map[string]image.Image{
		"from": from, "to": to, "alpha": testkit.Flat(size.X, size.Y, testkit.White), "schema": testkit.Flat(size.X, size.Y, testkit.Black),
	} {
		if s, scratch := build(t, new(Builder), "-fade from.png to.png black.png -view "+view); !same(s.Frame(scratch, 0), want) {
			t.Errorf("-view %s is wrong", view)
		}
	}
}

func TestRebuildKeepsTheLastGoodFile(t *testing.T) {
	inFolder(t)
	const line = "-fade from.png to.png black.png"
	var b Builder
	build(t, &b, line)
	testkit.Must(t, os.Truncate("from.png", 100))
	if stale := b.Stale(); !stale {
		t.Error("the change went unseen")
	}
	if s, scratch := build(t, &b, line); !same(s.Frame(scratch, 0), from) || len(s.Notes) != 1 || b.Stale() {
		t.Errorf("a broken file replaced the good one; notes: %q", s.Notes)
	}
	testkit.Write(t, ".", "from.png", testkit.PNG(t, to))
	if s, scratch := build(t, &b, line); !same(s.Frame(scratch, 0), to) {
		t.Error("a mended file was not read")
	}
}
