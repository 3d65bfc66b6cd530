package kiosk

import (
	"errors"
	"image"
	"image/color"
	"io"
	"log"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// These try the library, the cursors and the stage with no file and no goroutine.

var (
	small = pixels.Whole(image.Pt(8, 6))
	noon  = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
)

// libraryOf holds each picture for 8 s, after a fade of 2 s.
func libraryOf(t *testing.T, names string) *library {
	log.SetOutput(io.Discard)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	o := options.New(options.KioskMode)
	snapshot := &catalog.Snapshot{List: &playlist.Playlist{Top: o}, Entries: make([]catalog.Entry, 1)}
	snapshot.Entries[0].Options = o
	for name := range strings.FieldsSeq(names) {
		snapshot.Items = append(snapshot.Items, timeline.Item{Key: name, Path: name})
	}
	l := newLibrary(snapshot.List, 0)
	l.setSnapshot(snapshot, timeline.NewPlan(snapshot.Items))
	return l
}

func (l *library) skip(name string, err error) {
	l.skipped.add(load.Problem{Name: name, Err: err, Consequence: load.Skipped}, map[string]disk.Stamp{name: {}}, noon)
}

func (l *library) slide(c cue, colour color.RGBA) *deck.Slide {
	r := l.request(c)
	r.View = small
	return &deck.Slide{Request: r, Scene: scene.Plain(colour, small), Transition: transition.Crossfade(small)}
}

func TestALibraryKeepsWhatIsUnchanged(t *testing.T) {
	l := libraryOf(t, "a b")
	l.setLive(options.Layer{"hold": "3s"})
	first := cue{Slot: l.plan.Slot(l.snapshot.Items[0])}
	before, shorter := l.request(first), *l.snapshot
	shorter.Items = shorter.Items[:1]
	l.setSnapshot(&shorter, timeline.NewPlan(shorter.Items))
	l.setLive(options.Layer{"hold": "3s"})
	if l.request(first) != before || first.Hold != 3*time.Second || l.count != 1 {
		t.Errorf("the request has become %+v, from %+v", l.request(first), before)
	}
	l.setLive(nil)
	if l.request(first) == before {
		t.Error("other settings make the same request")
	}
}

func TestASkippedFileWaitsForItsRemedy(t *testing.T) {
	l := libraryOf(t, "a b c")
	l.skip("a", errors.New("damaged"))
	l.skip("b", syscall.EIO)
	want := func(playing, listed int) {
		t.Helper()
		if len(l.plan.Lap(0)) != playing || len(l.skipped.list()) != listed {
			t.Errorf("%d play, and it lists %v", len(l.plan.Lap(0)), l.skipped.list())
		}
	}
	l.skipped.review(nil, false, false, noon.Add(retryAfter-1))
	want(1, 2)
	l.skipped.review(nil, false, false, noon.Add(retryAfter))
	want(2, 2)
	l.skipped.review(map[string]disk.Stamp{"a": {}}, false, false, noon.Add(retryAfter))
	want(3, 1)
}

// follow gives a stage all that a cursor has due at a moment, and names it.
func follow(c cursor, l *library, on *stage, t time.Duration) (names string) {
	for {
		next, urgency := c.next(on, show.Moment{T: t, Now: noon})
		if urgency < due {
			return names
		}
		on.enter(l.slide(next, testkit.Red), next.Slot)
		c.pass(next)
		names += next.Item.Path
	}
}

func TestBothCursorsKeepThePlansTime(t *testing.T) {
	l := libraryOf(t, "a b c")
	for _, c := range []cursor{newFree(l), &clocked{library: l}} {
		on, played := new(stage), ""
		for second := range 30 {
			played += follow(c, l, on, time.Duration(second)*time.Second) + "."
		}
		if want := "a........b..........c..........a.."; played != want {
			t.Errorf("%T plays %s, want %s", c, played, want)
		}
	}
}

func TestOnlyAClockedCursorCatchesUp(t *testing.T) {
	l := libraryOf(t, "a b c d e")
	l.skip("b", errors.New("damaged"))
	// Without b, at 29 s e is fading in from d.
	for c, want := range map[cursor]string{newFree(l): "ac", &clocked{library: l}: "ade"} {
		on := new(stage)
		if played := follow(c, l, on, 0) + follow(c, l, on, 29*time.Second); played != want {
			t.Errorf("%T plays %s, want %s", c, played, want)
		}
	}
}

func TestAFadeThatIsCutShortGoesOnFromItsPicture(t *testing.T) {
	l, on := libraryOf(t, "a"), new(stage)
	at := func(t time.Duration) color.RGBA {
		on.compose(show.Moment{T: t, Now: noon})
		return scenetest.Frame(&on.layered, small, t).RGBAAt(0, 0)
	}
	on.enter(l.slide(cue{}, testkit.Red), timeline.Slot{Hold: time.Second})
	on.enter(l.slide(cue{}, testkit.Green), timeline.Slot{Start: time.Second, Over: 2 * time.Second})
	half := at(2 * time.Second)
	on.enter(l.slide(cue{notice: deck.Night}, testkit.Black), timeline.Slot{Start: 2 * time.Second, Over: time.Second})
	if now := at(2 * time.Second); now != half || half.R != 128 || on.black(2*time.Second) {
		t.Errorf("it goes from %v to %v", half, now)
	}
	if at(3*time.Second) != testkit.Black || !on.black(3*time.Second) {
		t.Error("the night does not come")
	}
}
