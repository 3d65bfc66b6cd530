// Package kiosk plays folders and playlists for months on end. The catalog says
// what there is, the timeline what plays when, and the deck makes it ready. A
// Kiosk joins the three, and in a window never waits for any of them.
package kiosk

import (
	"context"
	"image"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
)

// firstWait is how long a window waits for a first picture, before a notice says why.
const firstWait = 4 * time.Second

// A Kiosk is a show.Show.
type Kiosk struct {
	stage
	course
	night
	message message
	resume  resume
	ctx     context.Context
	stop    context.CancelFunc
	deck    *deck.Deck
	watch   watch
	faults  faults

	snapshot *catalog.Snapshot
	hidden   show.Hidden
	live     options.Layer
	view     pixels.View // that new slides are made for

	// These follow from those above. See resolve.
	top         *catalog.Entry
	entries     []catalog.Entry
	plan        timeline.Plan
	longestFade time.Duration

	seed           int           // for when the user gives none
	length         time.Duration // of an export of one lap
	music          time.Duration
	export, oneLap bool
	played         int
	edition        int
	zone           *time.Location
	began, now     time.Time
}

func newKiosk(ctx context.Context, flags *options.Options, list *catalog.Playlist, view pixels.View, export bool) *Kiosk {
	k := &Kiosk{snapshot: &catalog.Snapshot{List: list}, plan: timeline.NewPlan(nil), view: view, seed: rand.Int(), export: export}
	k.zone = time.Local
	k.ctx, k.stop = context.WithCancel(ctx)
	k.deck, k.faults.known = deck.New(k.ctx, !export), map[string]fault{}
	k.watch = watch{catalog: catalog.New(flags, list), reports: make(chan report, 1)}
	k.resolve()
	return k
}

// New starts a kiosk for a window. It is Blank until a Tick has brought its first slide.
func New(ctx context.Context, flags *options.Options, list *catalog.Playlist, view pixels.View) *Kiosk {
	k := newKiosk(ctx, flags, list, view, false)
	if list.Top.Resume && !list.Top.Synced() {
		k.openBookmark()
	}
	return k
}

// resolve lays the live settings over the snapshot's.
func (k *Kiosk) resolve() {
	top, _ := k.snapshot.List.Top.WithLayer(k.live) // where they do not fit, they are left off
	k.top, k.entries, k.plan.Paces = &catalog.Entry{Options: top}, slices.Clone(k.snapshot.Entries), nil
	k.longestFade = top.Ends
	for i := range k.entries {
		o, _ := k.entries[i].Options.WithLayer(k.live)
		k.entries[i].Options, k.longestFade = o, max(k.longestFade, o.Over)
		k.plan.Paces = append(k.plan.Paces, k.entries[i].Pace())
	}
	k.plan.Shuffle, k.plan.Seed, k.plan.Out = top.Shuffle, k.seed, k.isOut
	if top.Given("seed") || top.Synced() {
		k.plan.Seed = top.Seed
	}
	if top.Synced() {
		k.plan.Out = nil // a file that is bad on one screen must not put it out of step
	}
	k.next, k.replan, k.minute = nil, true, time.Time{}
	k.edition++
}

func (k *Kiosk) isOut(it *timeline.Item) bool {
	return k.barred(k.nameOf(it)) && (it.Partner == "" || k.barred(it.Partner))
}

func (k *Kiosk) barred(name string) bool { return k.faults.bar(name) || k.hidden.Has(name) }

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
	aside  bool // it is out of turn, and leaves the place as it is
}

func interlude(notice *deck.Notice) turn { return turn{notice: notice} }

func (k *Kiosk) request(t turn) deck.Request {
	if t.notice != nil {
		return deck.Request{Notice: t.notice, Entry: k.top, View: k.view}
	}
	r := deck.Request{Item: t.Item, Number: t.Number, Lap: t.Lap, Entry: &k.entries[t.Item.Entry], View: k.view, Exact: k.export}
	if r.Length = k.plan.Slot(t.Item).End() + k.longestFade; t.Number == 0 {
		r.Length += k.plan.Ends
	}
	if r.Entry.Options.Zoom > 1 {
		r.Place, _ = slices.BinarySearchFunc(k.snapshot.Items, t.Item, timeline.Item.Compare)
	}
	// Half a pair plays alone.
	if it := &r.Item; k.barred(it.Partner) {
		it.Partner = ""
	} else if it.Partner != "" && k.barred(it.Path) {
		it.Path, it.Partner = it.Partner, ""
	}
	return r
}

// Tick moves on to the next slide if it is time.
func (k *Kiosk) Tick(m show.Moment) (changed bool, err error) {
	m.Now = m.Now.In(k.zone)
	if k.now = m.Now; k.export {
		err = k.follow(m)
	} else {
		k.tend(m)
	}
	if err == nil && k.current != nil {
		k.keepMessage()
		k.dress(m)
	}
	changed, k.changed = k.changed, false
	return changed, err
}

func (k *Kiosk) tend(m show.Moment) {
	if k.began.IsZero() {
		k.began = m.Now
	}
	k.look(m.Now)
	k.keepHours(m.Now)
	if problem, broken := k.current.Broken(); broken {
		k.faults.add(problem, k.current.Stamps, m.Now)
		k.current.Close()
		k.next, k.hurry = nil, timeline.Endless
	}
	switch {
	case k.snapshot.Entries == nil && !k.asleep:
	case k.top.Options.Synced() && !k.asleep:
		_ = k.follow(m) // only an export's can fail
	default:
		k.run(m)
	}
	if k.current == nil && m.Now.Sub(k.began).Abs() > firstWait {
		k.begin(deck.Looking.Slide(k.request(interlude(deck.Looking)), nil), timeline.Slot{}, 0)
	}
	k.mark(m.Now, false)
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

// Configure has the slide that is showing made again.
func (k *Kiosk) Configure(live options.Layer, view pixels.View) {
	if isTall(view) != isTall(k.view) { // other pictures make pairs
		k.watch.effort = max(k.watch.effort, catalog.Scan)
	}
	k.live, k.view, k.remake = live, view, k.current != nil
	k.resolve()
}

// Facts describes the slide that is showing.
func (k *Kiosk) Facts(time.Duration) show.Facts {
	facts := show.Facts{
		Options: k.snapshot.List.Top, View: k.view, Length: k.length, Circular: true, Steps: timing.Hertz(60), Step: "frame",
		Fade: &k.fade, Blank: k.current == nil, Dark: k.asleep, Busy: k.remake, Start: k.slot.Start, End: max(k.slot.Start, k.slot.End()-1, 1),
		State: show.State{Count: len(k.snapshot.Items), Edition: k.edition + k.faults.edition},
	}
	if s := k.current; s != nil {
		facts.View, facts.Asleep = s.View, s.Notice == deck.Night && (!k.message.greets || k.message.words == "")
		facts.Path, facts.Empty = s.Item.Path, s.Notice == deck.Empty
		if !k.message.greets {
			facts.Message = k.message.words
		}
		if _, facts.Scene = filepath.Split(s.Item.Path); s.Item.Path == "" && s.Notice == nil {
			facts.Scene = string(s.Entry.Options.Mode)
			if s.Entry.Options.Effect == nil {
				facts.Scene, _, _ = strings.Cut(s.Entry.Title, "\n")
			}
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
	if k.mark(k.now, true); k.resume.file != nil {
		k.resume.file.Close()
		k.resume.file = nil
	}
	k.deck.Drop()
	k.previous.Close()
	k.current.Close()
	k.stop()
}

func isTall(view pixels.View) bool { return view.Stage.Y > view.Stage.X }
