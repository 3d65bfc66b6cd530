package kiosk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/pace"
	"github.com/fxdemo/fxdemo/internal/patience"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show"
)

// This file is for a kiosk whose place follows from the time alone.

var errNothing = errors.New("there is nothing to play: no picture was found that can be used")

// OpenForExport starts a kiosk that waits for each slide and has no -off hours.
// Unless the flags say how much to draw, it is one lap long.
func OpenForExport(ctx context.Context, flags *options.Options, list *catalog.Playlist, view scene.View) (*Kiosk, error) {
	k := newKiosk(ctx, flags, list, view, true)
	snapshot, _ := k.watch.catalog.Look(ctx, catalog.Scan, time.Time{})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	k.adopt(snapshot)
	needed := max(flags.For, flags.At, pace.Hertz(60).Start(int64(flags.Frame)))
	if k.plan.Repeat = flags.For == 0 && !flags.Given("at") && !flags.Given("frame"); k.plan.Repeat {
		needed = timeline.Endless
	}
	k.vet(needed)
	return k, cmp.Or(ctx.Err(), k.measure())
}

// vet leaves out the bad files that would play within a time. It tells them
// without decoding the good ones.
func (k *Kiosk) vet(within time.Duration) {
	for _, it := range k.plan.Lap(0) {
		if within < 0 || k.ctx.Err() != nil {
			return
		}
		if it.Path != "" {
			if _, err := patience.Watch(k.ctx, it.Path, func(func()) (any, error) { return nil, picture.Vet(k.ctx, it.Path) }); err != nil && k.ctx.Err() == nil {
				k.faults.add(deck.Problem{Name: it.Path, Err: err, Consequence: "skipped"}, nil, time.Time{})
				continue
			}
		}
		within -= k.plan.Slot(*it).Hold
	}
}

func (k *Kiosk) measure() error {
	length := k.plan.Length()
	if length == 0 {
		return errNothing
	}
	if k.plan.Repeat {
		k.length = length
	}
	return nil
}

// follow puts on stage what the plan has at a moment.
func (k *Kiosk) follow(m show.Moment) error {
	for k.current == nil || m.T < k.slot.Start || m.T >= k.slot.End() {
		wanted := k.turnAt(m.T)
		if m.T < wanted.Start+wanted.Over && wanted.Start > 0 {
			if before := k.turnAt(wanted.Start - 1); k.current == nil || before.Slot != k.slot {
				wanted = before // the fade needs what it comes from
			}
		}
		ready := k.deck.Await(k.request(wanted))
		if k.ctx.Err() != nil {
			return k.ctx.Err()
		}
		slide := k.take(wanted, m.Now)
		if slide == nil {
			return k.startAgain(ready.Problems[len(ready.Problems)-1].Err)
		}
		k.begin(slide, wanted.Slot, scene.Forever)
		k.slot = wanted.Slot
	}
	return nil
}

func (k *Kiosk) turnAt(t time.Duration) turn {
	slot, _ := k.plan.At(t)
	return turn{Slot: slot}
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
