package kiosk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/pdf"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// mostVetted keeps one picture from a far moment quick in a huge folder, whose
// later files are taken to be good.
const mostVetted = 5000

var errNothing = errors.New("there is nothing to play: no picture was found that is due and can be used")

// An Export is a kiosk that waits for each slide, and reads no saved state.
type Export struct {
	*Kiosk
	clock  *clocked
	oneLap bool
}

// OpenForExport plays what is due now or, with -now, keeps its hours from then on.
// Unless the flags say how much to draw, it is one lap long.
func OpenForExport(
	ctx context.Context, flags *options.Options, list *catalog.Playlist, view pixels.View,
) (*Export, error) {
	k := newKiosk(ctx, flags, list, view)
	e := &Export{k, &clocked{library: k.library}, flags.For == 0 && !flags.Given("at") && !flags.Given("frame")}
	k.cursor, k.deck = e.clock, deck.New(k.ctx, false)
	snapshot, _ := k.watcher.catalog.Look(ctx, catalog.Request{Effort: catalog.Scan, Tall: isTall(view)})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	k.library.setSnapshot(snapshot, timeline.NewPlan(snapshot.Items))
	plan := &k.library.plan
	if flags.Given("now") {
		e.clock.off = snapshot.List.Top.Off
	} else {
		*plan = plan.Due(time.Now())
		for i := range plan.Paces {
			plan.Paces[i].Schedule = calendar.Schedule{}
		}
	}
	if list.Top.Synced() {
		return e, e.measure()
	}
	k.library.useEnds()
	plan.Repeat = e.oneLap
	needed := max(flags.For, flags.At, timing.Hertz(60).Start(int64(flags.Frame)))
	if e.oneLap || flags.Given("now") || plan.Musical() {
		needed = timeline.Endless
	}
	return e, cmp.Or(e.vet(needed), ctx.Err(), e.measure())
}

// Tick waits until the stage has the moment.
func (e *Export) Tick(m show.Moment) (changed bool, _ error) {
	m.Now = m.Now.In(e.zone)
	e.now = m.Now
	for _, slide := range []*deck.Slide{e.stage.previous, e.stage.current} {
		if problem, broken := slide.Broken(); broken {
			return false, e.startAgain(problem)
		}
	}
	for {
		c, urgency := e.clock.next(&e.stage, m)
		if urgency < due {
			return e.stage.compose(m), nil
		}
		request := e.request(c)
		request.Exact = true
		slide := e.deck.Await(request)
		if err := e.ctx.Err(); err != nil {
			return false, err
		}
		for _, problem := range slide.Problems {
			if transient.Is(problem.Err) {
				return false, problem.Err
			}
		}
		e.onSlide(slide)
		if slide.Scene == nil {
			return false, e.startAgain(slide.Problems[len(slide.Problems)-1])
		}
		e.stage.enter(slide, c.Slot)
	}
}

// Facts gives the length of a lap too.
func (e *Export) Facts(t time.Duration) show.Facts {
	facts := e.Kiosk.Facts(t)
	facts.Length = e.clock.length
	return facts
}

// startAgain deals with a file that passed for good, and was not. If the file is
// not to blame the export ends, since it would lack a part that it should have.
func (e *Export) startAgain(p deck.Problem) error {
	switch {
	case errors.Is(p.Err, fs.ErrNotExist):
		return fmt.Errorf("%w: it went away during the export", p.Err)
	case transient.Is(p.Err):
		return p.Err
	}
	e.library.skipped.add(p, nil, time.Time{})
	e.stage.close()
	e.stage = stage{}
	e.clock.replan(&e.stage)
	return cmp.Or(e.measure(), show.ErrAgain)
}

// vet leaves out the bad files that would play within a time. It tells them
// without decoding the good ones.
func (e *Export) vet(within time.Duration) error {
	plan := e.library.plan
	items := plan.Lap(0)
	if o := e.library.top.Options; o.Given("at") || o.Given("frame") {
		items = items[:min(len(items), mostVetted)]
	}
	for _, it := range items {
		if within < 0 || e.ctx.Err() != nil {
			break
		}
		_, err := timeout.Watch(e.ctx, it.Path, func(func()) (any, error) { return nil, vet(e.ctx, it) })
		switch {
		case err == nil || e.ctx.Err() != nil:
			within -= plan.Slot(*it).Hold
		case transient.Is(err):
			return err
		default:
			e.library.skipped.add(deck.Problem{Name: it.Path, Err: err, Consequence: deck.Skipped}, nil, time.Time{})
		}
	}
	return nil
}

func vet(ctx context.Context, it *timeline.Item) (err error) {
	switch {
	case it.Path == "":
	case it.Page > 0:
		if it.Page == 1 {
			_, err = pdf.Pages(ctx, it.Path)
		}
	case !clip.IsVideo(it.Path):
		return picture.Vet(ctx, it.Path)
	case it.Length == 0:
		_, err = clip.Probe(ctx, it.Path)
	}
	return err
}

func (e *Export) measure() error {
	if l := e.library; !slices.ContainsFunc(l.plan.Lap(0), func(it *timeline.Item) bool { return !l.isOut(it) }) {
		return errNothing
	}
	plan, music := e.library.plan.Due(e.library.top.Options.Now), e.library.snapshot.Music
	if err := plan.FitMusic(music); err != nil || !e.oneLap {
		return err
	}
	e.clock.length = plan.Film()
	if plan.Musical() {
		e.clock.length = music // the holds are rounded up
	}
	if plan.Closes {
		e.clock.closing = plan.LapEnd()
	}
	if e.clock.length == 0 {
		return errors.New("nothing is due at that time, so a lap has no length: give another -now, or -for")
	}
	return nil
}
