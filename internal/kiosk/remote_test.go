package kiosk

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/kiosk/replacement"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func (r *rig) wantColour(want any) {
	r.t.Helper()
	r.settle()
	frame := r.view.Canvas()
	r.stage.current.Scene.Draw(frame, timing.Never, 0)
	if got := frame.RGBAAt(4, 3); got != want {
		r.t.Errorf("it shows %v, want %v; log:\n%s", got, want, r.log.String())
	}
}

func TestAPDFResumesOnItsPageAndArrivesWhole(t *testing.T) {
	r := newRig(t, "a b")
	red, green := testkit.FlatPage(testkit.Red), testkit.FlatPage(testkit.Green)
	testkit.Write(t, ".", "menu.pdf", testkit.PDF(t, red, green))
	const flags = "menu.pdf p -resume -zoom 2 -remote :0 -inbox in"
	testkit.Must(t, os.Mkdir("in", 0o777))
	r.start(flags).want("menu.pdf menu.pdf")
	r.start(flags).want("menu.pdf")
	r.wantColour(testkit.Green)
	path := testkit.Write(t, "in", "new.pdf", testkit.PDF(t, red, green))
	testkit.Must(t, r.Do(show.Command{Verb: show.Arrive, Text: path}))
	r.want("new.pdf new.pdf a")
}

func TestAReplacementComesOnAtOnceAndKeepsItsPlace(t *testing.T) {
	r := newRig(t, "b")
	testkit.Write(t, "p", "a", testkit.PNG(t, testkit.Flat(8, 6, testkit.Red)))
	r.start("p -hold 1h").want("a")
	stem, err := replacement.Stem(t.Context(), "p/a")
	testkit.Must(t, err)
	page := testkit.FlatPage(testkit.Green)
	testkit.Write(t, string(replacement.Saved()), stem+".pdf", testkit.PDF(t, page, page))
	r.lookNow()
	r.wantColour(testkit.Green)
	r.want("a b a")
	testkit.Must(t, replacement.Saved().Remove(t.Context(), "p/a", ""))
	r.lookNow()
	r.wantColour(testkit.Red)
	r.want("b a b")
}

func TestItSaysWhyItSleepsAndUntilWhen(t *testing.T) {
	for flags, want := range map[string]show.Night{
		"p":                  {},
		"p -off 23:00-07:00": {Until: "07:00"},
		"p -off 11:00-13:30": {ByHours: true, Until: "13:30"},
		"p -off tue-wed":     {ByHours: true, Until: "Thursday 00:00"},
	} {
		r := newRig(t, "a").start(flags)
		r.tick()
		if !want.ByHours {
			r.do(show.Sleep)
		}
		if got := r.State(0).Night; got != want {
			t.Errorf("%s: got %+v, want %+v", flags, got, want)
		}
		r.quit()
	}
}

func TestAgoFollowsTheDayOnAPictureThatStays(t *testing.T) {
	r := newRig(t, "a")
	testkit.Must(t, os.Chtimes("p/a", r.now, r.now))
	r.start("p -caption-format {ago}").want("a")
	for _, want := range []string{"today", "yesterday", "2 days ago"} {
		r.settle()
		if says := r.stage.current.Labels[0].Says; !strings.HasSuffix(says, want) {
			t.Errorf("the caption is %q, want %q", says, want)
		}
		r.now = r.now.AddDate(0, 0, 1)
	}
}

func TestPreferringOutlastsARestartAndEndsWithTheDays(t *testing.T) {
	r := newRig(t, "a b c d e f new year")
	for name, taken := range map[string]time.Time{"new": r.now.AddDate(0, 0, -13), "year": r.now.AddDate(-5, 0, 2)} {
		testkit.Must(t, os.Chtimes("p/"+name, taken, taken))
	}
	for name := range strings.FieldsSeq("a b c d e f") {
		testkit.Must(t, os.Chtimes("p/"+name, r.now, r.now.AddDate(0, -6, 0)))
	}
	const flags = "p -resume -prefer recent,anniversary"
	r.start(flags).want("a b new c d year")
	r.start(flags).want("year e f new a")
	r.now = r.now.AddDate(0, 0, 2)
	r.want("b year c d year e f year new year")
}
