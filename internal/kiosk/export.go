package kiosk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/calendar"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/show"
)

// mostVetted keeps one picture from a far moment quick in a huge folder, whose
// later files are taken to be good.
const mostVetted = 5000

var errNothing = errors.New("there is nothing to play: no picture was found that is due and can be used")

// OpenForExport starts a kiosk that waits for each slide. It plays what is due now
// or, with -now, keeps its hours from then on. Unless the flags say how much to
// draw, it is one lap long. Music is the length of any -music.
func OpenForExport(ctx context.Context, flags *options.Options, list *catalog.Playlist, view pixels.View, music time.Duration) (*Kiosk, error) {
	k := newKiosk(ctx, flags, list, view, true)
	snapshot, _ := k.watch.catalog.Look(ctx, catalog.Request{Effort: catalog.Scan, Tall: isTall(view)})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	k.adopt(snapshot, timeline.NewPlan(snapshot.Items))
	k.plan.Ends, k.music = list.Top.Ends, music
	if !flags.Given("now") {
		k.plan = k.plan.Due(time.Now())
		for i := range k.plan.Paces {
			k.plan.Paces[i].Schedule = calendar.Schedule{}
		}
	}
	needed := max(flags.For, flags.At, timing.Hertz(60).Start(int64(flags.Frame)))
	if k.oneLap = flags.For == 0 && !flags.Given("at") && !flags.Given("frame"); k.oneLap || flags.Given("now") || k.music > 0 {
		needed = timeline.Endless
	}
	if list.Top.Synced() {
		k.plan.Ends = 0
	} else {
		k.plan.Repeat = k.oneLap
		k.vet(needed)
	}
	return k, cmp.Or(ctx.Err(), k.measure())
}

// vet leaves out the bad files that would play within a time. It tells them
// without decoding the good ones.
func (k *Kiosk) vet(within time.Duration) {
	items := k.plan.Lap(0)
	if o := k.top.Options; o.Given("at") || o.Given("frame") {
		items = items[:min(len(items), mostVetted)]
	}
	for _, it := range items {
		if within < 0 || k.ctx.Err() != nil {
			return
		}
		if it.Path != "" {
			if _, err := timeout.Watch(k.ctx, it.Path, func(func()) (any, error) { return nil, vet(k.ctx, it) }); err != nil && k.ctx.Err() == nil {
				k.faults.add(deck.Problem{Name: it.Path, Err: err, Consequence: deck.Skipped}, nil, time.Time{})
				continue
			}
		}
		within -= k.plan.Slot(*it).Hold
	}
}

func vet(ctx context.Context, it *timeline.Item) (err error) {
	switch {
	case !clip.IsVideo(it.Path):
		return picture.Vet(ctx, it.Path)
	case it.Length == 0:
		_, err = clip.Probe(ctx, it.Path)
	}
	return err
}

func (k *Kiosk) measure() error {
	if k.plan.Length() == 0 || k.top.Options.Synced() && !slices.ContainsFunc(k.plan.Lap(0), func(it *timeline.Item) bool { return !k.isOut(it) }) {
		return errNothing
	}
	length, err := k.fitMusic()
	if err == nil && k.oneLap && length == 0 {
		return errors.New("nothing is due at that time, so a lap has no length: give another -now, or -for")
	}
	if k.oneLap {
		k.length = length
	}
	return err
}

// fitMusic shares the music's length among the scenes that hold for it, and returns the lap's.
func (k *Kiosk) fitMusic() (time.Duration, error) {
	holding := func(hold time.Duration) (lap time.Duration, some bool) {
		for i, e := range k.entries {
			if e.Options.HoldMusic {
				k.plan.Paces[i].Hold, some = hold, true
			}
		}
		return k.plan.Due(k.top.Options.Now).Film(), some
	}
	const probe = time.Second
	longer, wanted := holding(probe + 1)
	shortest, _ := holding(1)
	scenes := (longer - shortest) / probe
	switch {
	case !wanted:
		return shortest, nil
	case scenes == 0:
		return 0, errors.New("no scene can hold for the music: each is a video or has a hold of its own")
	case shortest > k.music:
		return 0, fmt.Errorf("the music lasts %v, and the fades and fixed holds alone take %v: use longer music, fewer pictures or a shorter -over",
			k.music.Round(time.Second/10), shortest.Round(time.Second/10))
	}
	holding(1 + (k.music-shortest+scenes-1)/scenes)
	return k.music, nil
}

// startAgain deals with a file that passed for good, and was not.
func (k *Kiosk) startAgain(cause error) error {
	if errors.Is(cause, fs.ErrNotExist) {
		return fmt.Errorf("%w: it went away during the export", cause)
	}
	k.previous.Close()
	k.current.Close()
	k.stage = stage{}
	return cmp.Or(k.measure(), show.ErrAgain)
}
