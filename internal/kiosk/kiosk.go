// Package kiosk plays folders and playlists for months on end. The library says
// what may play, a cursor what is next, and the stage what is on the screen. A
// Kiosk joins the three, and in a window never waits for a file.
package kiosk

import (
	"cmp"
	"context"
	"image"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A Kiosk is a show.Show and a show.Library.
type Kiosk struct {
	library *library
	cursor  cursor
	stage   stage

	deck      *deck.Deck
	watcher   watcher
	metronome sound.Metronome
	night     night
	bookmark  bookmark
	ctx       context.Context
	stop      context.CancelFunc

	view    pixels.View // that new slides are made for
	zone    *time.Location
	now     time.Time
	dues    dues
	dark    bool      // what the night last decided
	waiting time.Time // since when the stage has had nothing fit to show
	played  int
	misfit  string // why the holds could not be fitted to the music, as last logged
}

// usualSeed is the same for all of a run's shows, so that the studio exports the order that it plays.
var usualSeed = rand.Int()

func newKiosk(ctx context.Context, list *playlist.Playlist, view pixels.View) *Kiosk {
	k := &Kiosk{library: newLibrary(list, usualSeed), view: view, zone: time.Local}
	k.ctx, k.stop = context.WithCancel(ctx)
	k.watcher.catalog = catalog.New(list)
	return k
}

// New starts a kiosk for a window. It is Blank until a Tick has brought its first slide.
func New(
	ctx context.Context, list *playlist.Playlist, view pixels.View, store *state.Store, hiding *hidden.List,
) *Kiosk {
	k, top := newKiosk(ctx, list, view), list.Top
	k.deck, k.watcher.hidden = deck.New(k.ctx, hiding, true), hiding
	if top.Show.Synced {
		k.cursor = &clocked{library: k.library}
		return k
	}
	f := newFree(k.library)
	k.cursor = f
	if top.Show.Resume {
		k.bookmark = bookmark{cursor: f, file: state.Load[*place](store, state.Of("place", top.Paths))}
		if p := *k.bookmark.file.Get(); p != nil && top.Show.Seed.Or(p.Seed) == p.Seed {
			k.library.seed, f.place, f.heading = p.Seed, p.slot(), same
		}
	}
	return k
}

// Configure has the slide that is showing made again.
func (k *Kiosk) Configure(live options.Layer, view pixels.View) {
	if isTall(view) != isTall(k.view) { // other pictures make pairs
		k.watcher.ask(catalog.Scan)
	}
	k.view = view
	k.library.setLive(live)
	k.replan()
}

// Facts describes the slide that is showing.
func (k *Kiosk) Facts(time.Duration) show.Facts {
	l, on := k.library, &k.stage
	facts := show.Facts{
		Timeline: show.Timeline{
			Circular: true, Steps: timing.Hertz(60), Step: "frame",
			Start: on.slot.Start, End: max(on.slot.Start, on.slot.End()-1, 1),
		},
		Options: l.snapshot.List.Top, View: k.view, Fade: &on.fade, Blank: on.current == nil, Busy: k.outdated(),
		Sound: slices.ContainsFunc(l.entries, func(e catalog.Entry) bool { return e.Slide().Sound }),
	}
	if on.current != nil {
		facts.View = on.current.View
	}
	return facts
}

// State describes it for a remote.
func (k *Kiosk) State(t time.Duration) show.State {
	l, on := k.library, &k.stage
	state := show.State{Count: l.count, Edition: l.edition + l.skipped.edition}
	if !on.message.greeting {
		state.Message = on.message.text
	}
	if beneath := on.message.beneath; beneath != nil {
		state.Standing = beneath.text
	}
	if s := on.current; s != nil {
		state.Scene, state.Path, state.Partner, state.Empty = nameOf(s), s.Item.Path, s.Item.Partner, s.Notice == deck.Empty
		e := cmp.Or(l.entryOf(on.cue()), s.Entry)
		state.Style = k.styleOf(e)
		if hours := &e.Slide().Schedule; on.playing() && !hours.Due(k.now) {
			state.Outside = hours
		}
	}
	if k.dark {
		state.Dark, state.Asleep = true, on.black(t)
		state.Night = show.Night{ByHours: k.night.off && k.night.ordered == nil, Until: k.night.ends}
	}
	return state
}

func (k *Kiosk) styleOf(e *catalog.Entry) show.Style {
	s := e.Slide()
	return show.Style{
		Hold: s.Hold, Music: s.HoldMusic && k.misfit == "",
		Zoom: s.Framing.Closest(), Caption: e.CaptionFormat() != "", Clock: s.ShowsClock(),
	}
}

func nameOf(s *deck.Slide) string {
	switch {
	case s.Notice != nil:
		return ""
	case s.Item.Path != "":
		return filepath.Base(s.Item.Path)
	case s.Entry.Slide().Effect != nil:
		return s.Entry.Slide().Kind.Name
	}
	heading, _, _ := strings.Cut(s.Entry.Title, "\n")
	return heading
}

// Contents lists the files.
func (k *Kiosk) Contents() show.Contents {
	l := k.library
	contents := show.Contents{
		Files: l.snapshot.Files, Hidden: l.hidden, Skipped: l.skipped.list(),
		Replaced: l.snapshot.Replaced, Outdated: l.snapshot.Outdated, LeftOutTotal: l.snapshot.LeftOut.Total,
	}
	for _, o := range l.snapshot.LeftOut.Named {
		contents.LeftOut = append(contents.LeftOut, show.Skip{Name: o.Path, Reason: o.Reason})
	}
	for i := range l.entries {
		contents.Scenes = append(contents.Scenes, show.Scene{
			Scene: &l.snapshot.Entries[i].Scene, Style: k.styleOf(&l.entries[i]), Files: l.snapshot.FilesOf(i),
		})
	}
	return contents
}

// Planned goes by the first lap.
func (k *Kiosk) Planned(t time.Duration) time.Duration {
	on := k.stage.slot
	for s := range k.library.plan.FirstLap() {
		if s.Item == on.Item {
			return max(s.Start, s.Start+s.Over+min(t-on.Start-on.Over, s.Hold-1))
		}
	}
	return t
}

// Draw paints the moment t.
func (k *Kiosk) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	return k.stage.layered.Draw(dst, was, t)
}

// Until returns when the picture at t is next due to change.
func (k *Kiosk) Until(t time.Duration) time.Duration {
	until := k.stage.layered.Until(t)
	if end := k.stage.slot.End(); t < end {
		return min(until, end)
	}
	return until
}

// Close stops all that works in the background.
func (k *Kiosk) Close() {
	if k.played > 0 {
		k.bookmark.save(k.now, 0)
	}
	k.deck.Drop()
	k.stage.close()
	k.stop()
}

func isTall(view pixels.View) bool { return view.Stage.Y > view.Stage.X }
