// Package player is what a window does: it paces a session's frames, turns keys and the pointer into its
// commands, and draws the inspector. It knows nothing of SDL.
package player

import (
	"context"
	"fmt"
	"image"
	"log"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/show"
)

// longestIdle is how long a key may wait once nothing has moved for seconds. SDL's
// own waiting cannot be woken by a channel, and may poll each millisecond.
const longestIdle = 125 * time.Millisecond

// Hooks join the player to the rest of the program.
type Hooks struct {
	// Open returns the session of another command, which is ready to draw.
	Open       func(context.Context, *options.Options) (*session.Session, error)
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
	window  Window
	screen  WindowState
	stage   image.Point // as the show opened
	limiter limiter
	stats   timing.Stats

	painter
	dirty     bool         // all of the window is out of date, whatever the time
	stirred   time.Time    // by the last frame or event
	resting   *image.Point // where the pointer was first seen
	closing   error
	repainted time.Time

	inspector
	gallery   *session.Session // while one of its transitions has the window
	inspected chan *session.Session
	card      card
	working   sync.Mutex
	jobs      sync.WaitGroup
	notes     chan string
}

// Play shows a session in a window until it is done, or ctx is.
func Play(ctx context.Context, w Window, s *session.Session, hooks Hooks) error {
	p := newPlayer(w, s, hooks)
	o := p.status.Settings
	defer p.comeBack()
	defer p.finishJobs()
	if err := p.loop(ctx); err != nil {
		return fmt.Errorf("cannot draw in the window: %w", err)
	}
	if o.Window.Stats {
		fmt.Printf("%v late=%d\n", &p.stats, p.limiter.late)
	}
	return p.closing
}

func newPlayer(w Window, s *session.Session, hooks Hooks) *player {
	p := &player{Hooks: hooks, window: w, notes: make(chan string, 16), inspected: make(chan *session.Session)}
	p.switchTo(s)
	return p
}

// turn takes the events that have come by some time, and draws if that is due. It reports whether a frame is
// still owed.
func (p *player) turn(now time.Time) (owed bool, _ error) {
	p.now = now
	for event := range p.window.Events() {
		p.handle(event)
	}
	before := p.status
	p.screen, p.status = p.window.State(), p.session.Advance(now, p.open)
	if p.status.Done {
		return false, nil
	}
	p.Hear(p.status, now)
	p.keepUp(before)
	owed = p.dirty || p.status.Outdated
	if owed && !now.Before(p.limiter.due) {
		return false, p.draw()
	}
	return owed, nil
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
		outdated, err := p.turn(time.Now())
		if err != nil || p.status.Done {
			return err
		}
		if !started { // opening the window is not part of the show
			p.session.Start(time.Now())
			p.limiter = limiter{due: time.Now().Add(p.screen.Refresh)}
		}
		p.Alive(p.now)

		idle := p.session.Rest(max(p.screen.Refresh, min(p.now.Sub(p.stirred)/32, longestIdle)))
		if idle > 0 && !outdated {
			if p.open && !p.status.Paused { // the timeline moves though the picture does not
				idle = min(idle, p.screen.Refresh)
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
	if status.News != nil {
		p.say(status.News.Error())
	}
	if p.message != "" && p.now.After(p.messageEnd) {
		p.message, p.dirty = "", true
	}
	moved := status.T != before.T || status.Paused != before.Paused
	if status.Held != p.signed || status.Settings != before.Settings || p.open && moved {
		p.signed, p.dirty = status.Held, true
	}
	if !p.zoomable() && p.magnifier.doublings > 0 {
		p.magnifier, p.dirty = magnifier{}, true
	}
	p.keepCard()
	p.session.Resize(status.Settings.Stage.View(p.wantedStage(), true))
	p.printCommandIfWanted()
	if (p.open || status.Settings.Window.Inspect) && p.now.Sub(p.watched) >= watchEvery && !p.commandWanted {
		p.watched = p.now
		_ = p.session.Do(show.Command{Verb: show.Refresh}) // a kiosk watches its files itself
	}
	p.window.SetHints(Hints{
		Pointer:  p.open || status.Choosing || p.magnifier.doublings > 0 || !p.screen.Fullscreen && !status.Circular,
		MaySleep: status.Asleep || status.Settings.Window.Screensaver,
	})
	if p.screen.Foreign && p.now.Sub(p.repainted) >= time.Second { // it is not told when it is uncovered
		p.repainted, p.dirty = p.now, true
	}
}

// wantedStage follows the display, or the window if the show has no size of its own.
func (p *player) wantedStage() image.Point {
	switch o := p.status.Settings; {
	case p.status.Sizing == show.AnyShape:
		return p.screen.Size
	case o.Window.Fullscreen && o.Stage.Size == image.Point{} && p.screen.Fullscreen && p.gallery == nil:
		p.stage = p.screen.Size
	case p.status.Sizing == show.OwnShape:
		return picture.Centred(p.stage, image.Rectangle{Max: p.screen.Size}).Size()
	}
	return p.stage
}

// screenshot saves the picture without the overlay, and without stopping the show.
func (p *player) screenshot() {
	frame, rotation := p.session.Picture(), picture.Clockwise(p.status.Settings.Stage.Rotate)
	shot := image.NewRGBA(image.Rectangle{Max: rotation.Turned(frame.Rect.Size())})
	rotation.Turn(shot, frame)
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
