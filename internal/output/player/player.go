// Package player is what a window does: it paces a session's frames, turns keys and the pointer into its
// commands, and is the studio around them. It knows nothing of SDL.
package player

import (
	"context"
	"fmt"
	"image"
	"log"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/output/dialog"
	"github.com/fxdemo/fxdemo/internal/output/ui"
	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/show"
)

// longestIdle is how long a key may wait once nothing has moved for seconds. SDL's
// own waiting cannot be woken by a channel, and may poll each millisecond.
const longestIdle = 125 * time.Millisecond

// watchEvery is how often the studio looks for files saved again.
const watchEvery = 250 * time.Millisecond

// Hooks join the player to the rest of the program.
type Hooks struct {
	// Open returns the session of another command, which is ready to draw on the stage that fit gives it.
	Open func(_ context.Context, _ *options.Options, fit func(*options.Options) image.Point) (*session.Session, error)
	// Export carries out a command that has -o, and returns what there is to say of it.
	Export     func(_ context.Context, _ *options.Options, progress func(done, total int64)) (note string, _ error)
	Ask        func(context.Context, dialog.Request) (paths []string, _ error)
	Screenshot func(*image.RGBA) (name string, err error)
	// Alive is called from the drawing loop, from its first frame on.
	Alive func(now time.Time)
	// Hear is told of each turn of that loop, and must not wait.
	Hear    func(status session.Status, now time.Time)
	Pairing Pairing // nil if there is no remote
	Library string  // the folder of the user's own transitions
}

type player struct {
	Hooks
	session *session.Session
	beneath []*session.Session // that wait for Esc, as a gallery does for one of its transitions
	status  session.Status
	now     time.Time
	window  Window
	screen  WindowState
	stage   image.Point // as the show opened
	limiter limiter
	stats   timing.Stats
	ui      ui.UI

	dirty              bool      // all of the window is out of date, whatever the time
	stirred            time.Time // by the last frame or event
	watched, repainted time.Time
	titled             *options.Options
	title              string
	closing            error

	painter
	pointing
	overlay
	studio
	transport
	history
	advice
	exporter
	tasks
}

// Play shows a session in a window until it is done, or ctx is.
func Play(ctx context.Context, w Window, s *session.Session, hooks Hooks) error {
	p := newPlayer(ctx, w, s, hooks)
	o := p.status.Settings
	defer p.close()
	if err := p.loop(ctx); err != nil {
		return fmt.Errorf("cannot draw in the window: %w", err)
	}
	if o.Window.Stats {
		fmt.Printf("%v late=%d\n", &p.stats, p.limiter.late)
	}
	return p.closing
}

func newPlayer(ctx context.Context, w Window, s *session.Session, hooks Hooks) *player {
	p := &player{Hooks: hooks, window: w, tasks: newTasks(ctx), pointing: pointing{pointer: nowhere}}
	p.keyTable = Keys()
	p.switchTo(s)
	p.open, p.looping = p.status.Settings.OpensStudio(), p.status.Settings.Window.Studio
	return p
}

func (p *player) close() {
	p.finishTasks()
	for _, s := range append(p.beneath, p.session) {
		s.Close()
	}
}

// switchTo gives the window to a session.
func (p *player) switchTo(s *session.Session) {
	p.session, p.status = s, s.Status()
	p.stage, p.magnifier, p.target, p.dirty = p.status.View.Tile.Size(), magnifier{}, image.RGBA{}, true
	p.help, p.message, p.chosen, p.rests, p.dragging = false, "", "", time.Time{}, nothing
	p.shows, p.findings, p.advised = p.shows+1, nil, nil
}

// turn takes the events that have come by some time, and draws if that is due. It reports whether a frame is
// still owed.
func (p *player) turn(now time.Time) (owed bool, _ error) {
	p.now = now
	p.takeResults()
	for event := range p.window.Events() {
		p.handle(event)
	}
	if p.open && p.touched { // somebody is at work
		p.session.Unlimit()
	}
	before := p.status
	stay := p.open || !before.Circular && (p.touched || p.inviting()) || p.prompt != nil || p.loading()
	p.screen, p.status = p.window.State(), p.session.Advance(now, stay)
	if p.status.Done {
		return false, nil
	}
	p.Hear(p.status, now)
	p.keepUp(before)
	p.compose(ui.Input{})
	p.session.Resize(p.status.Settings.Stage.View(p.wantedStage(), true))
	owed = p.dirty || p.status.Outdated || !p.plain && p.ui.Changed()
	if owed && !now.Before(p.limiter.due) {
		return false, p.draw()
	}
	return owed, nil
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
		case <-p.finished:
		}
	}
}

// do sends a command, and says why if it is refused.
func (p *player) do(c show.Command) bool {
	err := p.session.Do(c)
	if err != nil {
		p.complain(err)
	}
	p.status = p.session.Status()
	return err == nil
}

// keepUp does what depends on the state, and not on any one event.
func (p *player) keepUp(before session.Status) {
	status := &p.status
	if status.News != nil {
		p.complain(status.News)
	}
	if status.Trouble != nil && before.Trouble == nil && !p.open {
		p.complain(status.Trouble)
	}
	if !p.zoomable() {
		p.magnifier = magnifier{}
	}
	p.keepCard()
	p.keepLooping(before)
	p.keepAdvice()
	p.printCommandIfWanted()
	w := status.Settings.Window
	if (p.open || w.Inspect || w.Studio) && p.now.Sub(p.watched) >= watchEvery && !p.commandWanted {
		p.watched = p.now
		_ = p.session.Do(show.Command{Verb: show.Refresh}) // a kiosk watches its files itself
	}
	if p.titled != status.Settings {
		p.titled, p.title = status.Settings, titleOf(status.Settings.Names())
	}
	p.window.SetHints(Hints{
		Title: p.title, Roomy: p.open && w.Studio, MaySleep: status.Asleep || w.Screensaver,
		Pointer: p.open || p.inviting() || p.prompt != nil || status.Choosing || p.magnifier.doublings > 0 ||
			!p.screen.Fullscreen && (!status.Circular || w.Studio),
	})
	if p.screen.Foreign && p.now.Sub(p.repainted) >= time.Second { // it is not told when it is uncovered
		p.repainted, p.dirty = p.now, true
	}
}

func titleOf(names []string) string {
	const most = 3
	if len(names) > most {
		names = append(names[:most-1:most-1], fmt.Sprintf("%d more", len(names)-most+1))
	}
	return strings.ToValidUTF8(strings.Join(names, ", "), "?") + " – fxdemo"
}

// wantedStage follows the display, or the room in the window if the show has no size of its own.
func (p *player) wantedStage() image.Point {
	switch o := p.status.Settings; {
	case p.status.Sizing == show.AnyShape:
		return p.room.Size()
	case o.Window.Studio:
		return picture.Centred(o.Stage.Own(), p.room).Size()
	case o.Window.Fullscreen && o.Stage.Size == image.Point{} && p.screen.Fullscreen && len(p.beneath) == 0:
		p.stage = p.screen.Size
	case p.status.Sizing == show.OwnShape:
		return picture.Centred(p.stage, p.room).Size()
	}
	return p.stage
}

// screenshot saves the picture without the overlay, and without stopping the show.
func (p *player) screenshot() {
	frame, rotation := p.session.Picture(), picture.Clockwise(p.status.Settings.Stage.Rotate)
	shot := image.NewRGBA(image.Rectangle{Max: rotation.Turned(frame.Rect.Size())})
	rotation.Turn(shot, frame)
	p.spawn(func(context.Context) (func(), error) {
		p.saving.Lock()
		defer p.saving.Unlock()
		name, err := p.Screenshot(shot)
		if err == nil {
			log.Print("saved " + name)
		}
		return func() { p.say("Saved " + name) }, err
	})
}
