// Package player plays a show in a window. It is the one place that reads the
// clock, and the only one that runs SDL's video for the program.
package player

import (
	"context"
	"fmt"
	"image"
	"log"
	"sync"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/pace"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/show"
)

// longestIdle is how long a key may wait once nothing has moved for seconds. SDL's
// own waiting cannot be woken by a channel, and may poll each millisecond.
const longestIdle = 125 * time.Millisecond

// Hooks join the player to the rest of the program.
type Hooks struct {
	Source     show.Source
	Commands   <-chan Command
	Screenshot func(*image.RGBA) (name string, err error)
	// Alive is called from the drawing loop, from its first frame on.
	Alive func(now time.Time)
}

type player struct {
	Hooks
	options *options.Options
	show    *show.Show
	window  *window
	clock   clock
	limiter limiter
	stats   pace.Stats
	quit    bool

	scratch, composite show.Stage
	place              image.Rectangle // of the picture in the window
	stretchTo          sdl.Rect
	dirty              bool          // the window is out of date, whatever the time
	drawn, until       time.Duration // the picture in it holds between these moments
	stirred            time.Time     // by the last frame or event
	asleep, cursor     bool

	inspector
	saving sync.Mutex
	jobs   sync.WaitGroup
	notes  chan string
}

// Play shows s, which it then owns, until it ends, the user quits or ctx is done.
func (d *Display) Play(ctx context.Context, s *show.Show, o *options.Options, hooks Hooks) error {
	p := &player{Hooks: hooks, options: o, show: s, dirty: true, cursor: true, notes: make(chan string, 16)}
	p.inspector = inspector{open: o.Inspect, built: make(chan build, 1)}
	defer func() {
		p.jobs.Wait()
		p.show.Stage.Close()
		p.scratch.Close()
		p.composite.Close()
	}()
	var err error
	if p.clock.position, err = s.Moment(o); err != nil {
		return err
	}
	p.clock.paused = o.Inspect || o.Given("frame") || o.Given("at")
	if p.window, err = d.open(o, s.Stage.Size); err != nil {
		return err
	}
	defer p.window.close()
	if err := p.loop(ctx); err != nil {
		return fmt.Errorf("cannot draw in the window: %w", err)
	}
	if o.Stats {
		fmt.Printf("%v late=%d\n", &p.stats, p.limiter.late)
	}
	return nil
}

func (p *player) loop(ctx context.Context) error {
	timer := time.NewTimer(0)
	var began time.Time
	for !p.quit {
		now := time.Now()
		p.clock.advance(now)
		p.handleEvents()
		p.keepUp(now)
		t := p.moment()
		if live := p.show.Live; live != nil && live.Tick(t, now) {
			p.dirty = true
		}
		outdated := p.dirty || t != p.drawn && (t >= p.until || t < p.drawn || p.open)
		if outdated && !now.Before(p.limiter.due) {
			if err := p.draw(t, now); err != nil {
				return err
			}
			outdated = false
		}
		if began.IsZero() { // opening the window is not part of the show
			began = time.Now()
			p.clock.read, p.limiter = began, limiter{due: began.Add(p.window.refresh)}
		}
		p.Alive(now)
		if p.options.For > 0 && now.Sub(began) >= p.options.For || !outdated && p.finished() {
			return nil
		}

		if idle := p.idle(t, now); idle > 0 && !outdated {
			p.limiter.rest(now.Add(idle))
		}
		timer.Reset(time.Until(p.limiter.due))
		select {
		case <-timer.C:
		case <-ctx.Done():
			return nil
		case command := <-p.Commands:
			p.stirred = now
			p.obey(command)
		case result := <-p.built:
			p.adopt(result)
		case note := <-p.notes:
			p.say(note)
		}
	}
	return nil
}

// idle returns how long the loop may sleep after t without missing a change.
func (p *player) idle(t time.Duration, now time.Time) time.Duration {
	limit := max(p.window.refresh, min(now.Sub(p.stirred)/32, longestIdle))
	if p.atEnd() {
		return limit
	}
	return p.clock.realTime(p.until-t, limit)
}

// moment returns the time within the show.
func (p *player) moment() time.Duration {
	if p.show.Live != nil {
		return p.clock.position
	}
	if p.clock.paused && p.clock.position == p.show.Length {
		return p.show.Length // the end of a loop, not the start of the next
	}
	return p.show.Local(p.clock.position)
}

func (p *player) atEnd() bool {
	return p.show.Length > 0 && !p.show.Loop && p.show.Live == nil && p.clock.position >= p.show.Length
}

func (p *player) finished() bool { return p.atEnd() && !p.clock.paused && p.options.For == 0 }

// keepUp does what depends on the state, and not on any one event.
func (p *player) keepUp(now time.Time) {
	if p.atEnd() && (p.open || p.options.Inspect) && !p.clock.paused {
		p.clock.position, p.clock.paused, p.dirty = p.show.Length, true, true
	}
	if p.message != "" && now.After(p.messageEnd) {
		p.message, p.dirty = "", true
	}
	p.printCommandIfWanted()
	p.rebuildIfNeeded(now)
	if cursor := p.open || !p.window.fullscreen && p.show.Live == nil; cursor != p.cursor {
		p.cursor = cursor
		_, _ = sdl.ShowCursor(map[bool]int{false: sdl.DISABLE, true: sdl.ENABLE}[cursor])
	}
	if asleep := p.show.Live != nil && p.show.Live.Asleep(); asleep != p.asleep {
		if p.asleep = asleep; asleep {
			sdl.EnableScreenSaver()
		} else {
			sdl.DisableScreenSaver()
		}
	}
}

// frame returns the show's picture at t, with no overlay.
func (p *player) frame(t time.Duration) (*show.Canvas, error) {
	size := p.show.Stage.Size
	p.place = picture.Centred(size, image.Rectangle{Max: p.window.size})
	if p.show.Scalable {
		size = p.place.Size()
	}
	scratch, err := p.scratch.Spare(size)
	if err != nil {
		return nil, err
	}
	return p.show.Frame(scratch, t), nil
}

func (p *player) draw(t time.Duration, start time.Time) error {
	frame, err := p.frame(t)
	if err != nil {
		return err
	}
	w := p.window
	if overlay := p.open || p.help || p.message != ""; overlay || frame.Rect.Size() != p.place.Size() && !w.screen.accelerated() {
		composite, err := p.composite.Spare(w.size)
		if err != nil {
			return err
		}
		clear(composite.Pix)
		p.stretchTo = sdlRect(p.place)
		if frame.Rect.Size() == p.place.Size() {
			err = frame.Surface.Blit(nil, composite.Surface, &p.stretchTo)
		} else {
			err = frame.Surface.SoftStretchLinear(nil, composite.Surface, &p.stretchTo)
		}
		if err != nil {
			return err
		}
		if overlay {
			p.drawOverlay(composite.RGBA, frame.RGBA, t)
		}
		frame = composite
	}
	if !w.shown {
		w.sdl.Show()
		w.shown, start = true, time.Now()
	}
	if err := w.screen.draw(frame, w.size); err != nil {
		return err
	}
	ready := time.Now()
	w.screen.flip()
	p.stats.Add(ready.Sub(start))
	p.limiter.drew(ready, time.Now(), w.refresh)

	p.stirred, p.dirty, p.drawn, p.until = ready, false, t, p.show.Scene.Until(t)
	if p.show.View != options.Result {
		p.until = t
	}
	return nil
}

// screenshot saves the picture without the overlay, and without stopping the show.
func (p *player) screenshot() {
	frame, err := p.frame(p.moment())
	if err != nil {
		p.say(err.Error())
		return
	}
	shot := image.NewRGBA(image.Rectangle{Max: p.window.rotation.Turned(frame.Rect.Size())})
	p.window.rotation.Turn(shot, frame.RGBA)
	p.jobs.Go(func() {
		p.saving.Lock()
		defer p.saving.Unlock()
		name, err := p.Screenshot(shot)
		note := "saved " + name
		if err != nil {
			note = err.Error()
		}
		log.Print(note)
		select {
		case p.notes <- note:
		default:
		}
	})
}
