package kiosk

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestAJumpLeadsAndAnArrivalStepsAside(t *testing.T) {
	r := newRig(t, "a b c d")
	testkit.Must(t, os.Mkdir("in", 0o777))
	r.start("p -remote :8080 -inbox in").want("a")
	testkit.Must(t, r.Do(show.Command{Verb: show.Jump, Text: "p/c"}))
	r.want("c d a")
	for _, name := range []string{"z", "y"} {
		path := testkit.Write(t, "in", name, testkit.PNG(t, testkit.Noise(8, 6, 1)))
		testkit.Must(t, r.Do(show.Command{Verb: show.Arrive, Text: path}))
	}
	r.want("z y")
	r.do(show.Previous)
	r.want("a b c d y z")
	testkit.WantError(t, r.Do(show.Command{Verb: show.Jump, Text: "/etc/passwd"}), "not among the files")
}

func TestAnInboxWithinTheShowPlaysOnce(t *testing.T) {
	r := newRig(t, "a in/b")
	whole, _ := os.Getwd()
	r.start("p -remote :8080 -inbox " + whole + "/p/in/").want("a b a b")
	testkit.Must(t, os.Symlink("p", "link"))
	r.start("link -remote :8080 -inbox ./p/in").want("a b a")
	r.add("in/c")
	testkit.Must(t, r.Do(show.Command{Verb: show.Arrive, Text: "p/in/c"}))
	r.want("c b c a")
}

func TestHiddenFiles(t *testing.T) {
	r := newRig(t, "a b c").start("p")
	r.want("a")
	r.hide("p/a", "p/b")
	r.settle()
	if r.State(0).Scene != "c" || !slices.Contains(r.Contents().Files, "p/a") || !r.Contents().Hidden.Has("p/b") {
		t.Errorf("it shows %s, and holds %+v", r.State(0).Scene, r.Contents())
	}
	r.want("- -")
	testkit.Must(t, r.hiding.Unhide([]string{"p/b"}))
	r.want("b c b")
}

func TestAMessageComesAndGoes(t *testing.T) {
	r := newRig(t, "a").start("p")
	r.want("a")
	testkit.Must(t, r.Do(show.Command{Verb: show.Message, Text: "Back at two", For: 15 * time.Second}))
	r.await("the message", func() bool { return r.stage.words.message != nil })
	if r.want("-"); r.State(0).Message != "Back at two" || len(r.stage.layered.Layers) != 1 {
		t.Error("the message is not up")
	}
	if r.want("-"); r.State(0).Message != "" || len(r.stage.layered.Layers) != 0 {
		t.Error("the message stays up")
	}
}

func TestAStandingMessageOutlastsTimedOnes(t *testing.T) {
	r := newRig(t, "a").start("p")
	r.want("a")
	say := func(text string, length time.Duration) {
		testkit.Must(t, r.Do(show.Command{Verb: show.Message, Text: text, For: length}))
	}
	say("No soup", 0)
	say("Back at two", time.Hour)
	say("Back soon", 5*time.Second)
	if state := r.State(0); state.Message != "Back soon" || state.Standing != "No soup" {
		t.Errorf("it says %q over %q", state.Message, state.Standing)
	}
	r.want("-")
	r.await("the first", func() bool { return r.State(0).Message == "No soup" && r.stage.words.message != nil })
	say("Back soon", 5*time.Second)
	say("", 0)
	if r.want("-"); r.State(0).Message != "" {
		t.Error("it comes back after it was cleared")
	}
}

func TestPairsAndDates(t *testing.T) {
	r := newRig(t, "c")
	for i, name := range []string{"e", "d", "c", "b", "a"} {
		if name != "c" {
			testkit.Write(t, "p", name, testkit.PNG(t, testkit.Noise(3, 6, name[0])))
		}
		testkit.Must(t, os.Chtimes("p/"+name, time.Time{}, time.Unix(1e9+int64(i), 0)))
	}
	r.start("p -order date").want("e d c b a")
	r.start("p -pairs").want("a c d a")
	r.hide("p/d")
	r.play(2)
	if s := r.stage.current; s.Item.Path != "p/e" || s.Item.Partner != "" {
		t.Errorf("half a pair plays as %+v", s.Item)
	}
}

func TestHiddenFilesAreKnownHoweverTheyAreTyped(t *testing.T) {
	r := newRig(t, "a b c").start("p")
	r.hide("p/b")
	whole, _ := os.Getwd()
	for _, path := range []string{whole + "/p", "./p/"} {
		r.start(path).want("a c a")
	}
}

func TestADeletedFileLeavesTheSkippedList(t *testing.T) {
	r := newRig(t, "a b c")
	testkit.Must(t, os.Truncate("p/b", 60))
	if r.start("p").want("a c"); len(r.Contents().Skipped) != 1 {
		t.Errorf("it lists %v", r.Contents().Skipped)
	}
	testkit.Must(t, os.Remove("p/b"))
	if r.want("a"); len(r.Contents().Skipped) != 0 {
		t.Errorf("it still lists %v", r.Contents().Skipped)
	}
}

func TestAMessageWaitsOutTheNight(t *testing.T) {
	r := newRig(t, "a").start("p")
	r.want("a")
	testkit.Must(t, r.Do(show.Command{Verb: show.Message, Text: "Back at two"}))
	for range 2 {
		r.await("the message", func() bool { return r.stage.words.message != nil })
		r.do(show.Sleep)
		if r.want("night"); len(r.stage.layered.Layers) != 0 {
			t.Fatal("the message stays lit")
		}
		r.do(show.Wake)
		r.want("a")
	}
}

func TestAnExportsMomentIsKnownAfterASkip(t *testing.T) {
	r := newRig(t, "a.png b.png c.png").start("p -hold 4s -over 1s")
	r.want("a.png")
	r.do(show.Previous)
	r.want("c.png")
	if at := r.Planned(r.stage.slot.End() - time.Second); at != 13*time.Second {
		t.Errorf("it is at %v", at)
	}
}
