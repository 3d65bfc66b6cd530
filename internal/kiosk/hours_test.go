package kiosk

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func (r *rig) at(moment string) *rig {
	var err error
	r.now, err = time.ParseInLocation("2006-01-02 15:04", moment, time.Local)
	testkit.Must(r.t, err)
	return r
}

func TestScenesKeepTheirHours(t *testing.T) {
	r := newRig(t, "a b c d")
	testkit.Write(t, ".", "a.toml", []byte(`
		[[scene]]
		pictures = "p/[ab]"
		when = ["Mon-Fri 7:00–20:00", "sat"]
		[[scene]]
		pictures = "p/c"
		when = "mon-fri 07:00-11:00"
		[[scene]]
		pictures = "p/d"
		from = 2030-01-01
		until = "2030-01-02"`))
	r.at("2030-01-01 10:00").start("a.toml").want("a b c d a b")
	r.at("2030-01-01 11:00").want("d a b d")
	r.at("2030-01-02 23:00").want("- -")
	if r.at("2030-01-03 00:00").want("notice -"); r.stage.current.Notice != deck.Idle {
		t.Errorf("with nothing due it says %q", r.stage.current.Notice.Title)
	}
	r.at("1970-01-01 08:00").want("a b c a") // a Raspberry Pi before the network is up
	r.at("2030-01-05 08:00").want("b a b")
}

func TestOffHoursAddUpAndAKeyWakesForAWhile(t *testing.T) {
	r := newRig(t, "a b").at("2030-01-06 12:00").start("p -off 23:00-07:00 -off sun")
	r.settle()
	if !r.State(0).Dark || !strings.Contains(r.stage.message.text, "Off until 07:00") ||
		!strings.Contains(r.log.String(), "off until 07:00") {
		t.Errorf("it says %q, and logs %q", r.stage.message.text, r.log.String())
	}
	if r.want("-"); !r.State(r.t0).Asleep {
		t.Error("it does not sleep after saying so")
	}
	testkit.Must(t, r.Do(show.Command{Verb: show.Wake, For: time.Minute}))
	r.want("a b a b a night")
	r.at("2030-01-07 07:00").want("b a")
	r.do(show.Sleep)
	r.want("night")
	r.do(show.Wake)
	r.want("a")
	r.do(show.Sleep)
	r.want("night -")
	r.at("2030-01-07 23:30").want("-")
	r.at("2030-01-08 07:30").want("b") // an order lasts until the hours change
}

func TestAChangeOfZoneIsFollowed(t *testing.T) {
	zone := filepath.Join(t.TempDir(), "localtime")
	move := func(name string) {
		data, err := os.ReadFile("/usr/share/zoneinfo/" + name)
		if err != nil {
			t.Skip("this system has no zone files")
		}
		testkit.Must(t, os.WriteFile(zone, data, 0o666))
	}
	r := newRig(t, "a b")
	t.Setenv("TZ", zone)
	move("Europe/London")
	r.now = time.Date(2030, 1, 1, 15, 0, 0, 0, time.UTC)
	r.start("p -off 23:00-07:00").want("a b")
	move("Asia/Tokyo")
	r.want("night")
}

func TestResumingGoesOnInTheSameLap(t *testing.T) {
	r := newRig(t, "a b c d e f g h")
	played := r.start("p -shuffle -resume").play(5)
	r.quit()
	r.add("i j")
	resumed := slices.DeleteFunc(r.start("p -shuffle -resume").play(6), func(name string) bool { return name >= "i" })
	lap := slices.Sorted(slices.Values(append(played, resumed[1:4]...)))
	if resumed[0] != played[4] || strings.Join(lap, "") != "abcdefgh" {
		t.Errorf("it played %v, and then %v", played, resumed)
	}
}

func TestThePlaceIsSavedAtTheFirstChangeAndThenOnceAMinute(t *testing.T) {
	r := newRig(t, "a b c d e f g h i j").start("p -resume")
	var saved []string
	for range 9 {
		r.play(1)
		saved = append(saved, filepath.Base("/"+cmp.Or(r.bookmark.saved, new(timeline.Slot)).Item.Path))
	}
	if got := strings.Join(saved, ""); got != "/bbbbbbgg" && got != "/bbbbbbhh" {
		t.Errorf("with ten seconds a scene, it saved %s", got)
	}
}

// Version 1 is a promise: this file must mean this in every release.
func TestASavedPlaceOfVersion1(t *testing.T) {
	r := newRig(t, "a b c d e")
	name := state.Of("place", []string{"p"})
	testkit.Write(t, state.Folder(), name,
		[]byte(`{"version":1,"data":{"seed":5,"lap":1,"number":7,`+
			`"entry":0,"source":0,"taken":0,"key":"ZQ==","path":"cC9l"}}`))
	r.start("p -shuffle -resume")
	r.settle()
	if r.library.plan.Seed != 5 || r.stage.slot.Lap != 1 || r.stage.slot.Item.Path != "p/e" || r.stage.slot.Number != 7 {
		t.Errorf("it resumes with the seed %d at %+v", r.library.plan.Seed, r.stage.slot)
	}
}

func TestStateThatCannotBeUsedIsOneLine(t *testing.T) {
	for _, content := range []string{
		"", `{"version":1,"data":{"lap":"x"}}`, `{"version":2}`,
		`{"version":1,"data":{"entry":99,"lap":-7,"number":-1}}`, "folder",
	} {
		r := newRig(t, "a b")
		path := testkit.Write(t, state.Folder(), state.Of("place", []string{"p"}), []byte(content))
		if content == "folder" {
			testkit.Must(t, os.Remove(path))
			testkit.Write(t, path, "x", nil)
		}
		r.start("p -resume").want("a b a b a b a b a")
		r.quit()
		kept, _ := os.ReadFile(path)
		if strings.Count(r.log.String(), path) > 1 || strings.Contains(content, "2") != (content == string(kept)) {
			t.Errorf("%q becomes %q; log:\n%s", content, kept, r.log.String())
		}
	}
}

// inStep moves a kiosk that follows the clock to a moment, and names what it shows.
func (r *rig) inStep(t time.Duration) string {
	r.t0 = t
	r.lookNow()
	r.await("the slot", r.idle)
	return r.State(t).Scene
}

func TestABadFileStillUsesItsSlotInStep(t *testing.T) {
	r := newRig(t, "a b c d")
	testkit.Must(t, os.Truncate("p/c", 60))
	const years = 500_000 * time.Hour // a whole number of laps
	for first := range 4 {
		r.start("p -sync -hold 1s -over 0")
		for second := first; second < 8; second++ {
			if got, want := r.inStep(years+time.Duration(second)*time.Second), string("abbd"[second%4]); got != want {
				t.Fatalf("started at %d, it shows %s at %d, want %s", first, got, second, want)
			}
		}
	}
	testkit.WantError(t, r.Do(show.Command{Verb: show.Next}), "keeps in step")
}

func TestAnExportWithNowKeepsItsHours(t *testing.T) {
	r := threeColours(t).at("2030-01-01 22:59")
	r.forExport(secondEach + "-off 23:00-07:00 -now 2030-01-01T22:59 -for 24h -o a.gif")
	for moment, lit := range map[time.Duration]bool{
		0: true, 59 * time.Second: true, 62 * time.Second: false, 8 * time.Hour: false, 8*time.Hour + 62*time.Second: true,
	} {
		if c := r.frame(moment).RGBAAt(0, 0); (c != testkit.Black) != lit {
			t.Errorf("after %v it shows %v", moment, c)
		}
	}
}

func TestALoneSceneInStepFollowsItsFile(t *testing.T) {
	r := newRig(t, "a").start("p -sync")
	r.inStep(time.Hour)
	before := r.stage.current
	testkit.Write(t, "p", "a", testkit.PNG(t, testkit.Noise(9, 7, 1)))
	r.lookNow()
	if r.inStep(time.Hour); r.stage.current == before {
		t.Error("the old picture stays")
	}
}
