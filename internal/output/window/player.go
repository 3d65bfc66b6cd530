// Package window presents a session's frames, and turns keys into its commands.
// It is the one place that runs SDL's video for the program.
package window

import (
	"context"
	"fmt"
	"image"
	"log"
	"sync"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/show"
)

// longestIdle is how long a key may wait once nothing has moved for seconds. SDL's
// own waiting cannot be woken by a channel, and may poll each millisecond.
const longestIdle = 125 * time.Millisecond

// Hooks join the window to the rest of the program.
type Hooks struct {
	Screenshot func(*image.RGBA) (name string, err error)
	// Alive is called from the drawing loop, from its first frame on.
	Alive func(now time.Time)
	// Hear is told of each turn of that loop, and must not wait.
	Hear    func(status session.Status, now time.Time)
	Pairing Pairing // nil if there is no remote
}

type player struct {
	Hooks
	session *session.Session
	status  session.Status
	now     time.Time
	window  *window
	stage   image.Point // as the show opened
	limiter limiter
	stats   timing.Stats

	painter
	dirty          bool      // all of the window is out of date, whatever the time
	stirred        time.Time // by the last frame or event
	asleep, cursor bool
	resting        *image.Point // where the pointer was first seen
	left           bool         // for another console
	repainted      time.Time

	inspector
	gallery   *session.Session // while one of its transitions has the window
	inspected chan *session.Session
	card      card
	working   sync.Mutex
	jobs      sync.WaitGroup
	notes     chan string
}

// Play shows a session until it is done, or ctx is.
func (d *Display) Play(ctx context.Context, s *session.Session, hooks Hooks) (err error) {
	p := &player{Hooks: hooks, session: s, status: s.Status(), dirty: true, cursor: true, notes: make(chan string, 16)}
	p.inspected = make(chan *session.Session)
	defer p.comeBack()
	o := p.status.Settings
	p.open, p.stage = o.Inspect, p.status.View.Tile.Size()
	p.window, err = d.open(o, p.stage)
	if err != nil {
		return err
	}
	defer p.finishJobs()
	defer p.free()
	defer p.window.close()
	if err := p.loop(ctx); err != nil {
		return fmt.Errorf("cannot draw in the window: %w", err)
	}
	if o.Stats {
		fmt.Printf("%v late=%d\n", &p.stats, p.limiter.late)
	}
	if p.left {
		return ErrLeft
	}
	return nil
}

// finishJobs gives a screenshot time to be saved, but does not wait for a dead disk.
func (p *player) finishJobs() {
	done := make(chan struct{})
	go func() {
		p.jobs.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(5 * time.Second):
	}
}

func (p *player) loop(ctx context.Context) error {
	timer := time.NewTimer(0)
	for started := false; ; started = true {
		p.now = time.Now()
		p.handleEvents()
		before := p.status
		p.status = p.session.Advance(p.now, p.open)
		if p.status.Done {
			return nil
		}
		p.Hear(p.status, p.now)
		p.keepUp(before)
		outdated := p.dirty || p.status.Outdated
		if outdated && !p.now.Before(p.limiter.due) {
			if err := p.draw(); err != nil {
				return err
			}
			outdated = false
		}
		if !started { // opening the window is not part of the show
			p.session.Start(time.Now())
			p.limiter = limiter{due: time.Now().Add(p.window.refresh)}
		}
		p.Alive(p.now)

		idle := p.session.Rest(max(p.window.refresh, min(p.now.Sub(p.stirred)/32, longestIdle)))
		if idle > 0 && !outdated {
			if p.open && !p.status.Paused { // the timeline moves though the picture does not
				idle = min(idle, p.window.refresh)
			}
			p.limiter.rest(p.now.Add(idle))
		}
		timer.Reset(time.Until(p.limiter.due))
		select {
		case <-timer.C:
		case <-ctx.Done():
			return nil
		case <-p.session.Stirred():
			p.stirred = p.now
		case note := <-p.notes:
			p.say(note)
		case fade := <-p.inspected:
			p.visit(fade)
		}
	}
}

// do sends a command, and says why if it is refused.
func (p *player) do(c show.Command) bool {
	err := p.session.Do(c)
	if err != nil {
		p.say(err.Error())
	}
	p.status = p.session.Status()
	return err == nil
}

// keepUp does what depends on the state, and not on any one event.
func (p *player) keepUp(before session.Status) {
	status := &p.status
	for _, note := range status.Notes {
		p.say(note)
	}
	if p.message != "" && p.now.After(p.messageEnd) {
		p.message, p.dirty = "", true
	}
	moved := status.T != before.T || status.Paused != before.Paused
	if status.Held != p.signed || status.Settings != before.Settings || p.open && moved {
		p.signed, p.dirty = status.Held, true
	}
	if !p.zoomable() && p.lens.doublings > 0 {
		p.lens, p.dirty = lens{}, true
	}
	p.keepCard()
	p.window.followDisplay(p.now)
	p.session.Resize(status.Settings.ViewOf(p.wantedStage(), true))
	p.printCommandIfWanted()
	if (p.open || status.Settings.Inspect) && p.now.Sub(p.watched) >= watchEvery && !p.commandWanted {
		p.watched = p.now
		_ = p.session.Do(show.Command{Verb: show.Refresh}) // a kiosk watches its files itself
	}
	cursor := p.open || p.browsing() || p.lens.doublings > 0 ||
		!p.window.fullscreen && status.Settings.Mode != options.Kiosk
	if cursor != p.cursor && !p.window.foreign {
		p.cursor = cursor
		toggle := sdl.DISABLE
		if cursor {
			toggle = sdl.ENABLE
		}
		_, _ = sdl.ShowCursor(toggle)
	}
	if p.window.foreign && p.now.Sub(p.repainted) >= time.Second { // it is not told when it is uncovered
		p.repainted, p.dirty = p.now, true
	}
	if status.Asleep != p.asleep && !status.Settings.Screensaver {
		p.asleep = status.Asleep
		p.window.allowSleep(p.asleep)
	}
}

// wantedStage follows the display, or the window if the show has no size of its own.
func (p *player) wantedStage() image.Point {
	switch w := p.window; {
	case p.status.Resizable:
		return w.size
	case w.fillsDisplay && w.fullscreen && p.gallery == nil:
		p.stage = w.size
	case p.status.Scalable:
		return picture.Centred(p.stage, image.Rectangle{Max: w.size}).Size()
	}
	return p.stage
}

// screenshot saves the picture without the overlay, and without stopping the show.
func (p *player) screenshot() {
	frame := p.session.Picture()
	shot := image.NewRGBA(image.Rectangle{Max: p.window.rotation.Turned(frame.Rect.Size())})
	p.window.rotation.Turn(shot, frame)
	p.inBackground(func(context.Context) (string, error) {
		name, err := p.Screenshot(shot)
		if err == nil {
			log.Print("saved " + name)
		}
		return "saved " + name, err
	})
}

// inBackground does what needs a disk, one job at a time, and shows what it has to say.
func (p *player) inBackground(job func(context.Context) (note string, err error)) {
	p.jobs.Go(func() {
		p.working.Lock()
		defer p.working.Unlock()
		note, err := job(context.Background())
		if err != nil {
			note = err.Error()
			log.Print(note)
		}
		select {
		case p.notes <- note:
		default:
		}
	})
}
