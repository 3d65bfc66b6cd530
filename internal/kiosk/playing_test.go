package kiosk

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestFilesComeAndGoWithinALap(t *testing.T) {
	r := newRig(t, "1 2 10").start("p")
	r.want("1 2 10 1")
	r.add("3")
	testkit.Must(t, os.Remove("p/2"))
	r.want("3 10 1 3")
}

func TestAShowOfOnePictureOrNone(t *testing.T) {
	r := newRig(t, "").start("p")
	r.want("notice - -")
	r.add("a")
	r.want("a - -")
	r.add("b")
	r.want("b a b")
	testkit.Must(t, os.Rename("p", "pulled"))
	r.want("notice -")
	testkit.Must(t, os.Rename("pulled", "p"))
	r.want("a b")
}

func TestABadFileIsLoggedOnceAndRetriedWhenItChanges(t *testing.T) {
	r := newRig(t, "a b c")
	testkit.Must(t, os.Truncate("p/b", 60))
	r.start("p -schema p/b").want("a c a c a")
	if strings.Count(r.log.String(), "p/b: truncated") != 1 {
		t.Errorf("log:\n%s", r.log.String())
	}
	r.add("b")
	r.want("b c a b")
}

func TestShuffleIsFairAndRepeatable(t *testing.T) {
	const laps = 200
	r := newRig(t, "a b c d")
	played := r.start("p -shuffle -seed 5 -schema builtin:crossfade").play(4 * laps)
	orders := map[string]bool{}
	for lap := range slices.Chunk(played, 4) {
		if orders[strings.Join(lap, "")] = true; strings.Join(slices.Sorted(slices.Values(lap)), "") != "abcd" {
			t.Fatalf("a lap is %v", lap)
		}
	}
	if len(slices.Compact(slices.Clone(played))) != len(played) || len(orders) != 24 {
		t.Errorf("a scene came twice running, or only %d of the 24 orders came", len(orders))
	}
	if !slices.Equal(r.start("p -shuffle -seed 5").play(20), played[:20]) ||
		slices.Equal(r.start("p -shuffle -seed 6").play(20), played[:20]) {
		t.Error("the seed does not decide the order")
	}
}

func TestGoingBack(t *testing.T) {
	r := newRig(t, "a b c").start("p")
	r.want("a b")
	for _, name := range []string{"a", "c"} { // then past the start
		r.do(show.Previous)
		r.want(name)
	}
	r.want("a b c a")
}

func TestOffHours(t *testing.T) {
	r := newRig(t, "a b").start("p -off 23:00-06:00")
	r.want("a")
	r.now = r.now.Add(11 * time.Hour)
	r.want("night - -")
	r.now = r.now.Add(7 * time.Hour)
	r.want("b a")
}

func TestAnEditedPlaylist(t *testing.T) {
	r := newRig(t, "a b c d")
	edit := func(content string) { testkit.Write(t, ".", "a.toml", []byte(content)) }
	edit("[[scene]]\npictures = ['p/b', 'p/a']")
	r.start("a.toml").want("b a b")
	edit("[[scene]]\npictures = [")
	r.want("a b a")
	edit("[[scene]]\npictures = 'p/[cd]'")
	r.want("c d c")
	edit("rotate = 90\n[[scene]]\npictures = 'p/[cd]'")
	if r.lookNow(); !strings.Contains(r.log.String(), "the new rotate needs a restart") {
		t.Error("it says nothing of the rotation")
	}
	if strings.Count(r.log.String(), "a.toml: line 2") != 1 {
		t.Errorf("log:\n%s", r.log.String())
	}
}

func TestAnEditGoesOnFromTheSceneThatIsShowing(t *testing.T) {
	r := newRig(t, "a b c")
	edit := func(content string) { testkit.Write(t, ".", "a.toml", []byte(content)) }
	edit("[[scene]]\npictures = 'p'")
	r.start("a.toml").want("a b")
	r.Configure(options.Layer{"invert": "true"}, r.view)
	r.settle()

	edit("hold = '1m'\n[[scene]]\ntunnel = {}\n[[scene]]\npictures = 'p'")
	r.lookNow()
	if r.settle(); r.State(0).Scene != "b" || r.stage.slot.Hold != time.Minute ||
		!r.stage.current.Entry.Slide().Keys.On("invert") {
		t.Errorf("it holds %s for %v, or has lost the live setting", r.State(0).Scene, r.stage.slot.Hold)
	}
	r.want("c tunnel a")
}

func TestALoneObjectSeesItsFolderChange(t *testing.T) {
	r := newRig(t, "a")
	testkit.Write(t, ".", "a.toml", []byte("[[scene]]\nquad3d = {}\npictures = 'p'"))
	r.start("a.toml").want("quad3d - -")
	r.add("b")
	r.want("quad3d -")
	testkit.Write(t, "p", "b", testkit.PNG(t, testkit.Noise(9, 9, 1)))
	r.want("quad3d -")
}

func TestEachSkipCounts(t *testing.T) {
	r := newRig(t, "a b c d e").start("p")
	r.want("a")
	for _, verb := range []show.Verb{show.Next, show.Next, show.Next, show.Previous, show.Next} {
		r.do(verb)
	}
	r.want("d e")
}

func TestEditsThatRemoveTheSceneThatWasShowing(t *testing.T) {
	r := newRig(t, "a b")
	edit := func(content string) { testkit.Write(t, ".", "a.toml", []byte(content)) }
	edit("scene = [{ pictures = 'p/a' }, { pictures = 'p/b' }]")
	r.start("a.toml").want("a b")
	edit("scene = [{ pictures = 'nowhere' }]")
	r.want("notice -")
	edit("scene = [{ pictures = 'p' }]")
	r.want("a b")
}
