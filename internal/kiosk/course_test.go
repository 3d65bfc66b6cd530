package kiosk

import (
	"cmp"
	"image"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// A rig runs a kiosk by hand, on a fake clock, in a folder of its own.
type rig struct {
	*Kiosk
	t   *testing.T
	t0  time.Duration
	now time.Time
	log testkit.Buffer
}

func newRig(t *testing.T, names string) *rig {
	r := &rig{t: t, now: time.Date(2030, 1, 1, 12, 0, 0, 0, time.Local)}
	t.Chdir(t.TempDir())
	t.Setenv("STATE_DIRECTORY", t.TempDir())
	testkit.Must(t, os.Mkdir("p", 0o777))
	log.SetOutput(&r.log)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	r.add(names)
	return r
}

func (r *rig) add(names string) {
	for name := range strings.FieldsSeq(names) {
		testkit.Write(r.t, "p", name, testkit.PNG(r.t, testkit.Noise(8, 6, name[0])))
	}
}

func (r *rig) load(flags string) (*options.Options, *catalog.Playlist) {
	o, err := options.Parse(strings.Fields("-kiosk " + flags))
	testkit.Must(r.t, err)
	list, err := catalog.Load(o)
	testkit.Must(r.t, err)
	return o, list
}

func (r *rig) start(flags string) *rig {
	o, list := r.load(flags)
	r.Kiosk, r.t0 = New(r.t.Context(), o, list, o.ViewOf(image.Pt(8, 6), false)), 0
	r.t.Cleanup(r.Close)
	return r
}

func (r *rig) do(verb show.Verb) { testkit.Must(r.t, r.Do(show.Command{Verb: verb})) }

// lookNow lets ten seconds pass on the wall clock, and waits for a look at the files.
func (r *rig) lookNow() {
	if r.watch.looking {
		r.watch.looking = false
		r.heed(<-r.watch.reports, r.now)
	}
	r.now = r.now.Add(10 * time.Second)
	r.look(r.now)
	r.watch.looking = false
	r.heed(<-r.watch.reports, r.now)
}

// settle ticks until another slide is on, or nothing is left to wait for.
func (r *rig) settle() (moved bool) {
	for before := r.current; ; time.Sleep(100 * time.Microsecond) {
		_, _ = r.Tick(show.Moment{T: r.t0, Now: r.now})
		if r.current != before {
			return true
		}
		if r.hurry == 0 && !r.remake && (r.t0 < r.slot.End() || r.next != nil && r.showing(*r.next)) {
			return false
		}
	}
}

// play goes to the end of the hold count times, and names what comes on each
// time: "-" if the screen holds.
func (r *rig) play(count int) (names []string) {
	for range count {
		r.lookNow()
		r.t0 = max(r.t0, r.slot.End())
		switch moved := r.settle(); {
		case !moved:
			names = append(names, "-")
		case r.Facts(0).Asleep:
			names = append(names, "night")
		default:
			names = append(names, cmp.Or(r.Facts(0).Scene, "notice"))
		}
	}
	return names
}

func (r *rig) want(names string) {
	r.t.Helper()
	if got := strings.Join(r.play(len(strings.Fields(names))), " "); got != names {
		r.t.Fatalf("it played %q, want %q; log:\n%s", got, names, r.log.String())
	}
}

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
	if !slices.Equal(r.start("p -shuffle -seed 5").play(20), played[:20]) || slices.Equal(r.start("p -shuffle -seed 6").play(20), played[:20]) {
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
	if r.settle(); r.Facts(0).Scene != "b" || r.slot.Hold != time.Minute || !r.current.Entry.Options.Invert {
		t.Errorf("it holds %s for %v, or has lost the live setting", r.Facts(0).Scene, r.slot.Hold)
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
	r.want("notice a b") // the notice is made again with the new settings
}
