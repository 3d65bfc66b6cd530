// Package kiosk plays folders and playlists for months on end. The catalog says
// what there is, the timeline what plays when, and the deck makes it ready. A
// Kiosk joins the three, and in a window never waits for any of them.
package kiosk

import (
	"context"
	"image"
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/pace"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show"
)

// firstWait is how long a window waits for a first picture, before a notice says why.
const firstWait = 4 * time.Second

// A Kiosk is a show.Show.
type Kiosk struct {
	stage
	course
	ctx    context.Context
	stop   context.CancelFunc
	deck   *deck.Deck
	watch  watch
	faults faults

	snapshot *catalog.Snapshot
	live     options.Layer
	view     scene.View // that new slides are made for

	// These follow from the three above. See resolve.
	top     catalog.Entry
	entries []catalog.Entry
	plan    timeline.Plan

	seed   int           // for when the user gives none
	length time.Duration // of an export of one lap
	export bool
	played int
}

func newKiosk(ctx context.Context, flags *options.Options, list *catalog.Playlist, view scene.View, export bool) *Kiosk {
	k := &Kiosk{snapshot: &catalog.Snapshot{List: list}, plan: timeline.NewPlan(nil), view: view, seed: rand.Int(), export: export}
	k.ctx, k.stop = context.WithCancel(ctx)
	k.deck, k.faults.known = deck.New(k.ctx, !export), map[string]fault{}
	k.watch = watch{catalog: catalog.New(flags, list), reports: make(chan report, 1)}
	k.resolve()
	return k
}

// Open starts a kiosk for a window. It returns once there is something to show.
func Open(ctx context.Context, flags *options.Options, list *catalog.Playlist, view scene.View, now time.Time) (*Kiosk, error) {
	k := newKiosk(ctx, flags, list, view, false)
	for began := time.Now(); k.current == nil; time.Sleep(2 * time.Millisecond) {
		if ctx.Err() != nil {
			k.Close()
			return nil, ctx.Err()
		}
		moment := show.Moment{Now: now.Add(time.Since(began))}
		if time.Since(began) > firstWait {
			k.begin(deck.Looking.Slide(k.request(interlude(deck.Looking))), timeline.Slot{}, 0)
		}
		_, _ = k.Tick(moment) // only an export's can fail
	}
	return k, nil
}

// resolve lays the live settings over the snapshot's.
func (k *Kiosk) resolve() {
	top, _ := k.snapshot.List.Top.Under(k.live) // where they do not fit, they are left off
	k.top, k.entries, k.plan.Paces = catalog.Entry{Options: top}, slices.Clone(k.snapshot.Entries), nil
	for i := range k.entries {
		o, _ := k.entries[i].Options.Under(k.live)
		k.entries[i].Options, k.plan.Paces = o, append(k.plan.Paces, timeline.Pace{Over: o.Over, Hold: o.Hold})
	}
	k.plan.Shuffle, k.plan.Seed, k.plan.Out = top.Shuffle, k.seed, k.isOut
	if top.Given("seed") {
		k.plan.Seed = top.Seed
	}
	k.next = nil
}

func (k *Kiosk) isOut(it *timeline.Item) bool { return k.faults.bar(k.nameOf(it)) }

func (k *Kiosk) nameOf(it *timeline.Item) string {
	if it.Path == "" {
		return k.entries[it.Entry].Name()
	}
	return it.Path
}

// A turn is a slot, or a notice that takes the place of one.
type turn struct {
	timeline.Slot
	notice *deck.Notice
}

func interlude(notice *deck.Notice) turn { return turn{notice: notice} }

func (k *Kiosk) request(t turn) deck.Request {
	if t.notice != nil {
		return deck.Request{Notice: t.notice, Entry: &k.top, View: k.view}
	}
	return deck.Request{Item: t.Item, Number: t.Number, Entry: &k.entries[t.Item.Entry], View: k.view}
}

// Tick moves on to the next slide if it is time.
func (k *Kiosk) Tick(m show.Moment) (changed bool, err error) {
	if k.export {
		err = k.follow(m)
	} else {
		k.look(m.Now)
		k.run(m)
	}
	if err == nil && k.current != nil {
		k.dress(m)
	}
	changed, k.changed = k.changed, false
	return changed, err
}

// take returns the deck's slide for a turn, or nil if it is not ready or is bad.
func (k *Kiosk) take(t turn, now time.Time) *deck.Slide {
	slide := k.deck.Prepare(k.request(t))
	if slide == nil {
		return nil
	}
	k.deck.Take()
	if k.faults.record(slide, now) {
		k.watch.effort = max(k.watch.effort, catalog.Scan)
	}
	if slide.Scene == nil {
		k.next = nil
		return nil
	}
	return slide
}

// Do obeys a command.
func (k *Kiosk) Do(c show.Command) error {
	switch c.Verb {
	case show.Next:
		k.skip(1)
	case show.Previous:
		k.skip(-1)
	case show.Reload:
		log.Printf("reloading after %d scenes", k.played)
		k.faults.forget()
		k.watch.effort, k.next = catalog.Reread, nil
	default:
		return show.ErrNotObeyed
	}
	return nil
}

// Configure has the slide that is showing made again.
func (k *Kiosk) Configure(live options.Layer, view scene.View) {
	k.live, k.view, k.outdated = live, view, true
	k.resolve()
}

// Facts describes the slide that is showing.
func (k *Kiosk) Facts(time.Duration) show.Facts {
	facts := show.Facts{
		Options: k.snapshot.List.Top, View: k.view, Length: k.length, Circular: true, Steps: pace.Hertz(60), Step: "frame",
		Fade: &k.fade, Busy: k.outdated, Start: k.slot.Start, End: max(k.slot.Start, k.slot.End()-1, 1),
		State: show.State{Count: len(k.snapshot.Items)},
	}
	if s := k.current; s != nil {
		facts.View, facts.Asleep = s.View, s.Notice == deck.Night
		if _, facts.Scene = filepath.Split(s.Item.Path); s.Item.Path == "" && s.Notice == nil {
			facts.Scene = string(s.Entry.Options.Mode)
		}
	}
	return facts
}

// Draw paints the moment t.
func (k *Kiosk) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	return k.layered.Draw(dst, was, t)
}

// Until returns when the picture at t is next due to change.
func (k *Kiosk) Until(t time.Duration) time.Duration {
	if end := k.slot.End(); t < end {
		return min(k.layered.Until(t), end)
	}
	return k.layered.Until(t)
}

// Notes returns nothing: a kiosk's troubles go to the log, not to its audience.
func (*Kiosk) Notes() []string { return nil }

// Close stops all that works in the background.
func (k *Kiosk) Close() {
	k.deck.Drop()
	k.previous.Close()
	k.current.Close()
	k.stop()
}
