package kiosk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/compute/yuv"
	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

var errNothing = errors.New("there is nothing to play: no picture was found that is due and can be used")

// An Export is a kiosk that waits for each slide. It leaves out what is hidden, and the bad files of folders.
// Any other problem ends it.
type Export struct {
	*Kiosk
	clock   *clocked
	loader  load.Loader
	omitted load.Omissions
	oneLap  bool
	reach   time.Duration // of the first lap, that it has to know
	decoded bool          // the files within reach have been, or need not be
}

// OpenForExport plays what is due now or, with -now, keeps its hours from then on. Unless the flags say how much
// to draw, it is one lap long.
func OpenForExport(
	ctx context.Context, list *playlist.Playlist, view pixels.View, hiding *hidden.List, omitted load.Omissions,
) (*Export, error) {
	k, top := newKiosk(ctx, list, view), list.Top.Show
	e := &Export{
		Kiosk: k, clock: &clocked{library: k.library}, omitted: omitted,
		loader: load.Loader{Context: ctx, Hidden: hiding, Record: new(load.Record)},
		oneLap: top.For == 0 && !top.Chosen, decoded: top.Chosen, // one picture is quick to start again
		reach: max(top.For, top.At, timing.Hertz(60).Start(int64(top.Frame))),
	}
	k.cursor, k.deck = e.clock, deck.New(k.ctx, hiding, false)
	snapshot, problems := catalog.Once(ctx, list, isTall(view))
	if err := cmp.Or(ctx.Err(), cmp.Or(problems...), e.noteInputs(list)); err != nil {
		return nil, err
	}
	k.library.setSnapshot(snapshot, timeline.NewPlan(snapshot.Items))
	hiding.Match(ctx, snapshot.Files, true)
	hiding.Survey(ctx, snapshot.Files)
	k.library.setHidden(hiding.Set())
	for _, path := range hiding.Set().Paths() {
		omitted[path] = true
	}
	if k.library.needsBeats {
		grid, err := top.Songs().Grid(ctx)
		if err != nil {
			return nil, err
		}
		k.library.setGrid(grid)
	}
	plan := &k.library.plan
	if top.Now.IsZero() {
		*plan = plan.Due(time.Now())
		for i := range plan.Paces {
			plan.Paces[i].Schedule = calendar.Schedule{}
		}
	} else {
		e.clock.off = top.Off
	}
	if e.oneLap || !top.Now.IsZero() || plan.Musical() || plan.OnBeats() {
		e.reach = timeline.Endless
	}
	if top.Synced { // a bad file keeps its slot there
		return e, e.measure()
	}
	k.library.useEnds()
	plan.Repeat = e.oneLap
	return e, cmp.Or(e.vet(false), e.measure())
}

// noteInputs opens what the playlist names besides its pictures, since the export may not come to every scene.
func (e *Export) noteInputs(list *playlist.Playlist) error {
	named := append(list.Named(), list.Top.Named()...)
	disk.Note(e.ctx, append(named, list.Path())...)
	seen := map[string]bool{}
	for _, s := range list.Scenes {
		for _, path := range s.Named() {
			if seen[path] {
				continue
			}
			seen[path] = true
			folder.Find(e.ctx, path, folder.Rules{})
			if model.IsName(path) {
				if _, err := e.loader.Model(path); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// Tick waits until the stage has the moment.
func (e *Export) Tick(m show.Moment) (changed bool, _ error) {
	m.Now = m.Now.In(e.zone)
	e.now = m.Now
	for {
		if err := cmp.Or(e.allow(e.stage.previous), e.allow(e.stage.current)); err != nil {
			return false, err
		}
		c, urgency := e.clock.next(&e.stage, m)
		// Once a slide is under way the next is loaded, or the encoder would stand idle meanwhile.
		if urgency == ahead && !e.stage.entered && e.comesTo(c) {
			e.deck.Prepare(e.exactly(c))
		}
		if urgency < due {
			return e.stage.compose(m), nil
		}
		slide := e.deck.Await(e.exactly(c))
		if err := e.ctx.Err(); err != nil {
			return false, err
		}
		if err := e.allow(slide); err != nil {
			e.deck.Drop()
			return false, err
		}
		e.deck.Take()
		e.stage.enter(slide, c.Slot)
	}
}

func (e *Export) exactly(c cue) deck.Request {
	request := e.request(c)
	request.Exact, request.Cut = true, c.Over == 0
	return request
}

// comesTo reports whether the export is known to show a cue.
func (e *Export) comesTo(c cue) bool {
	o := e.library.top.Options
	return !o.Export.Sheet && c.Start < cmp.Or(o.Show.For, e.clock.length)
}

// Facts gives the length of a lap too.
func (e *Export) Facts(t time.Duration) show.Facts {
	facts := e.Kiosk.Facts(t)
	facts.Length = e.clock.length
	return facts
}

// Decoded is as scene.Footage says.
func (e *Export) Decoded(t time.Duration) *yuv.Picture { return e.stage.layered.Decoded(t) }

// Videos returns those of a lap.
func (e *Export) Videos() (paths []string) {
	l := e.library
	for _, it := range l.plan.Lap(0) {
		if source := l.entries[it.Entry].Source(it.Path); filetype.IsVideo(source) && !l.isOut(it) {
			paths = append(paths, source)
		}
	}
	return paths
}

// omit leaves a file out, if an export may.
func (e *Export) omit(p load.Problem) error {
	err := e.omitted.Allow(p)
	if err == nil {
		e.library.skipped.set(p.Name, fault{})
	}
	return err
}

// allow deals with a slide's problems. If its own file passed for good and was not, the show is shorter than
// it seemed, and the export must start again. All the rest are then decoded, so that it does so only once.
func (e *Export) allow(slide *deck.Slide) error {
	if slide == nil {
		return nil
	}
	lost := false
	for _, p := range slide.TakeProblems() {
		if err := e.omit(p); err != nil {
			return err
		}
		lost = lost || p.Name == slide.Name()
	}
	if !lost {
		return nil
	}
	e.stage.close()
	e.stage = stage{}
	e.clock.replan(&e.stage)
	var err error
	if !e.decoded {
		e.decoded, err = true, e.vet(true)
	}
	return cmp.Or(err, e.measure(), show.ErrAgain)
}

// vet leaves out the bad files that would play within reach.
func (e *Export) vet(thorough bool) error {
	l, left := e.library, e.reach
	for _, it := range l.plan.Lap(0) {
		entry, loader := &l.entries[it.Entry], e.loader
		loader.Slide, loader.Replaced, loader.Record = entry.Slide(), entry.Replaced, new(load.Record)
		for _, path := range []string{it.Path, it.Partner} {
			if path == "" || it.Page > 1 || l.excludes(path) {
				continue
			}
			err := loader.Vet(path, thorough)
			switch {
			case e.ctx.Err() != nil:
				return e.ctx.Err()
			case err != nil:
				err = e.omit(load.Problem{Name: path, Err: err, Consequence: load.Skipped, Spare: !entry.Names(path)})
			case it.Length == 0 && filetype.IsVideo(entry.Source(path)):
				err = fmt.Errorf("%s: its start, %v, is past its end", path, loader.Slide.Start)
			}
			if err != nil {
				return err
			}
		}
		if !l.isOut(it) {
			left -= l.plan.Slot(*it).Hold
		}
		if left < 0 {
			break
		}
	}
	return nil
}

func (e *Export) measure() error {
	if l := e.library; !slices.ContainsFunc(l.plan.Lap(0), func(it *timeline.Item) bool { return !l.isOut(it) }) {
		return errNothing
	}
	plan, music := e.library.plan.Due(e.library.top.Options.Show.Now), e.library.snapshot.Music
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
