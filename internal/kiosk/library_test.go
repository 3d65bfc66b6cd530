package kiosk

import (
	"bytes"
	"image"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// A rig runs a loader by hand, on a fake clock, in a folder of its own.
type rig struct {
	*loader
	t   *testing.T
	log bytes.Buffer
}

func newRig(t *testing.T, names string) *rig {
	r := &rig{t: t}
	t.Chdir(t.TempDir())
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

func (r *rig) start(flags string) *rig {
	o, err := options.Parse(strings.Fields("-kiosk " + flags))
	testkit.Must(r.t, err)
	list, err := Load(o)
	testkit.Must(r.t, err)
	r.loader = newLoader(newLibrary(o, list, image.Pt(8, 6), time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)))
	return r
}

// play lets ten seconds pass count times, and names what comes on each time:
// "-" if the screen holds.
func (r *rig) play(count int) (names []string) {
	for range count {
		r.now = r.now.Add(10 * time.Second)
		r.look(false)
		if r.ready == nil {
			r.ready = r.next()
		}
		if r.idle = r.ready == nil; r.idle {
			names = append(names, "-")
			continue
		}
		names = append(names, map[slideKind]string{scene: filepath.Base(r.ready.path), notice: "notice", night: "night"}[r.ready.kind])
		r.shown(r.ready.identity)
		r.ready.stage.Close()
		r.ready = r.next()
	}
	return names
}

func (r *rig) want(names string) {
	r.t.Helper()
	if got := strings.Join(r.play(len(strings.Fields(names))), " "); got != names {
		r.t.Fatalf("it played %q, want %q; log:\n%s", got, names, &r.log)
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
		t.Errorf("log:\n%s", &r.log)
	}
	r.add("b")
	r.want("c a b c")
}

func TestAPanicCostsOnlyItsFile(t *testing.T) {
	r := newRig(t, "a").start("p")
	if r.attempt("p/a", "skipped", func() error { panic("index out of range") }) || !strings.Contains(r.log.String(), "p/a: index out of range; skipped") {
		t.Errorf("log:\n%s", &r.log)
	}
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
		r.skip(false, 0)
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
	if strings.Count(r.log.String(), "a.toml: line 2") != 1 {
		t.Errorf("log:\n%s", &r.log)
	}
}
