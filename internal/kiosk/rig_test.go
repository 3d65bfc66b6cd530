package kiosk

import (
	"cmp"
	"image"
	"log"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// A rig runs a kiosk by hand, on a fake clock, in a folder of its own.
type rig struct {
	*Kiosk
	export *Export
	store  *state.Store
	hiding *hidden.List
	t      *testing.T
	t0     time.Duration
	now    time.Time
	log    testkit.Buffer
}

func newRig(t *testing.T, names string) *rig {
	r := &rig{t: t, now: time.Date(2030, 1, 1, 12, 0, 0, 0, time.Local)}
	t.Chdir(t.TempDir())
	t.Setenv("STATE_DIRECTORY", t.TempDir())
	testkit.Must(t, os.Mkdir("p", 0o777))
	log.SetOutput(&r.log)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	t.Cleanup(r.quit)
	r.add(names)
	return r
}

func (r *rig) add(names string) {
	for name := range strings.FieldsSeq(names) {
		testkit.Write(r.t, "p", name, testkit.PNG(r.t, testkit.Noise(8, 6, name[0])))
	}
}

func (r *rig) load(flags string) (*options.Options, *playlist.Playlist) {
	o, err := options.Parse(strings.Fields("-kiosk " + flags))
	testkit.Must(r.t, err)
	list, err := playlist.Load(o)
	testkit.Must(r.t, err)
	return o, list
}

// start ends any kiosk that is running, as a restart would.
func (r *rig) start(flags string) *rig {
	r.quit()
	o, list := r.load(flags)
	r.store = state.Open(state.Folder())
	r.hiding = hidden.Open(r.store)
	r.Kiosk, r.t0 = New(r.t.Context(), list, o.Stage.View(image.Pt(8, 6), false), r.store, r.hiding), 0
	return r
}

func (r *rig) quit() {
	if r.store != nil {
		r.Close()
		r.store.Close()
		r.store = nil
	}
}

func (r *rig) do(verb show.Verb) { testkit.Must(r.t, r.Do(show.Command{Verb: verb})) }

func (r *rig) hide(paths ...string) { testkit.Must(r.t, r.hiding.Hide(r.t.Context(), paths)) }

func (r *rig) tick() { _, _ = r.Tick(show.Moment{T: r.t0, Now: r.now}) }

// await ticks until something holds.
func (r *rig) await(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Microsecond) {
		r.tick()
		if holds() {
			return
		}
		if time.Now().After(deadline) {
			r.t.Fatalf("a minute has not brought %s; log:\n%s", what, r.log.String())
		}
	}
}

func (r *rig) finishLook() {
	if r.watcher.reports == nil {
		return
	}
	select {
	case found := <-r.watcher.reports:
		r.onReport(found)
	case <-time.After(time.Minute):
		r.t.Fatal("a look at the files does not end")
	}
}

// lookNow lets ten seconds pass on the wall clock, and waits for a look at the files.
func (r *rig) lookNow() {
	r.finishLook()
	r.now = r.now.Add(10 * time.Second)
	r.Kiosk.now = r.now
	r.watcher.look(r.ctx, r.library, r.now, false, r.deck.Ready(), r.stage.current)
	r.finishLook()
}

// idle reports whether nothing is left to wait for.
func (r *rig) idle() bool {
	if r.dark || !r.library.scanned() {
		return r.dark
	}
	_, urgency := r.cursor.next(&r.stage, show.Moment{T: r.t0, Now: r.now})
	return urgency < due && !r.outdated()
}

// settle ticks until another slide is on, or nothing is left to wait for.
func (r *rig) settle() (moved bool) {
	r.t.Helper()
	before := r.stage.current
	r.await("a slide", func() bool { return r.stage.current != before || r.idle() })
	return r.stage.current != before
}

// play goes to the end of the hold count times, and names what comes on each
// time: "-" if the screen holds.
func (r *rig) play(count int) (names []string) {
	for range count {
		r.lookNow()
		r.t0 = max(r.t0, r.stage.slot.End())
		switch moved := r.settle(); {
		case !moved:
			names = append(names, "-")
		case r.stage.shows(deck.Night):
			names = append(names, "night")
		default:
			names = append(names, cmp.Or(r.State(0).Scene, "notice"))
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
