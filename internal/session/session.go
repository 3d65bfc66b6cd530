// Package session runs a show. It owns the show's clock, takes commands from
// keys, signals and remotes alike, and publishes the state that results.
package session

import (
	"errors"
	"image"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/show"
)

// seekTime is how long a clip is given to find a frame that was stepped to.
const seekTime = 2 * time.Second

// Slowest and Fastest bound a Status's Doubling.
const (
	Slowest = -5
	Fastest = 3
)

// A Session may be used from any goroutine, though only one may Advance and Draw.
// It is handed the time, and never reads it.
type Session struct {
	lock    sync.Mutex
	show    show.Show
	clock   clock
	flags   *options.Options
	live    options.Layer
	saved   saved
	view    pixels.View
	stirred chan struct{}
	feed    feed
	waiting map[*image.RGBA]chan struct{} // for a copy of the next frame

	base, settings          *options.Options // without the live layer, and with it
	choice                  transition.Spec  // as the show last gave it
	moment                  time.Duration    // at the last Advance
	drawn, until            time.Duration    // the last Draw holds between these moments
	began                   time.Time
	skew                    time.Duration // of the show's time of day, after -now
	now, resumes, stepped   time.Time
	held                    bool // paused by the user, and not by stepping
	quit, closed, unlimited bool
}

// A Status is what a window needs for one turn of its loop.
type Status struct {
	show.Facts
	State
	Settings *options.Options // with the live layer
	T        time.Duration
	Held     bool // it was paused while playing, which deserves a sign
	Doubling int  // the speed is 2 to this power
	Outdated bool // the last Draw no longer holds
	Fading   bool
	Done     bool  // it is over, once it is not outdated
	News     error // that the user has not been told

	Position time.Duration // of the clock, which runs on where T goes round
	Sounding bool          // it is awake, and playing at its own speed
	Cues     []mix.Cue     // of its scenes, in the time of Position
}

// New returns a session that owns a show, and opens on the moment that its
// options chose.
func New(sh show.Show, flags *options.Options) (_ *Session, err error) {
	facts := sh.Facts(0)
	s := &Session{show: sh, flags: flags, view: facts.View, stirred: make(chan struct{}, 1), drawn: timing.Never}
	s.waiting = map[*image.RGBA]chan struct{}{}
	s.resolve(facts.Options)
	s.feed = feed{s.status().State, map[chan State]bool{}}
	s.clock.position, err = facts.Chosen(s.base.Show)
	s.clock.paused = s.base.Window.Inspect || s.base.Show.Chosen
	return s, err
}

func (s *Session) resolve(base *options.Options) {
	s.base = base
	s.settings = base.Under(s.live).WithDefinition(s.choice)
}

// Do obeys a command, or says why it cannot. One that is saved waits for the disk,
// and any other for nothing but a frame.
func (s *Session) Do(c show.Command) error {
	switch {
	case c.Verb == show.Hide || c.Verb == show.Unhide:
		return s.hide(c)
	case c.Verb == show.Set && c.Keep:
		return s.keepSetting(c)
	case c.Verb == show.Message:
		return s.keepMessage(c)
	}
	return s.obey(c)
}

func (s *Session) obey(c show.Command) error {
	s.lock.Lock()
	defer s.lock.Unlock()
	if c.Verb != show.Refresh && len(s.stirred) == 0 { // looking at files is no reason to stay awake
		s.stirred <- struct{}{}
	}
	switch facts := s.show.Facts(s.moment); c.Verb {
	case show.Quit:
		s.quit = true
	case show.Pause:
		s.clock.paused, s.held, s.resumes = true, true, time.Time{}
		if c.For > 0 {
			s.resumes = s.now.Add(c.For)
		}
	case show.Play:
		s.play(facts)
	case show.Step:
		s.seek(facts, facts.Steps.Step(s.local(facts))+int64(c.Amount))
	case show.Seek:
		s.seekFraction(facts, c.Amount)
	case show.Pace:
		if s.base.Show.Synced {
			return errors.New("this screen keeps in step with the clock, so its pace is fixed")
		}
		s.clock.doubling = min(Fastest, max(Slowest, s.clock.doubling+int(c.Amount)))
	case show.Set:
		live, err := s.with(c)
		if err != nil {
			return err
		}
		s.configure(live)
	default:
		return s.show.Do(c)
	}
	return nil
}

// with returns the live layer after a Set.
func (s *Session) with(c show.Command) (options.Layer, error) {
	live, _ := s.base.Fitting(s.live) // an edit of the playlist may have outdated some
	live = live.With(c.Settings)
	_, err := s.base.WithLayer(live)
	return live, err
}

func (s *Session) configure(live options.Layer) {
	s.live = live
	s.resolve(s.base)
	s.configureShow()
}

func (s *Session) configureShow() { s.show.Configure(s.live.Visible(), s.view) }

// Flags returns the command line with the live layer over it, and nothing of a playlist's.
func (s *Session) Flags() *options.Options {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.flags.Under(s.live)
}

// Planned returns the moment of an export that has the present picture.
func (s *Session) Planned() time.Duration {
	s.lock.Lock()
	defer s.lock.Unlock()
	if library, ok := s.show.(show.Library); ok {
		return library.Planned(s.moment)
	}
	return s.moment
}

// Unlimit keeps the show from being done when its -for is over.
func (s *Session) Unlimit() {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.unlimited = true
}

// Stirred receives after a command, so that a loop that sleeps can wake for it.
func (s *Session) Stirred() <-chan struct{} { return s.stirred }

// Resize asks for the show in another view. Status says when it has come.
func (s *Session) Resize(view pixels.View) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if view != s.view {
		s.view = view
		s.configureShow()
	}
}

// Start sets the clock going. Until then the show stays on its first moment.
func (s *Session) Start(now time.Time) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.began, s.clock.read, s.stepped = now, now, now
}

// Advance moves the show on to now. If stay is set, it pauses at its end, where
// it would be done.
func (s *Session) Advance(now time.Time, stay bool) Status {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.now.IsZero() && !s.base.Show.Now.IsZero() {
		s.skew = s.base.Show.Now.Sub(now)
	}
	s.now = now
	facts, timeOfDay := s.show.Facts(s.moment), now.Round(0).Add(s.skew)
	s.finishFade(facts, stay)
	if !s.began.IsZero() {
		s.clock.advance(now)
	}
	if s.held && !s.resumes.IsZero() && now.After(s.resumes) {
		s.play(facts)
	}
	if s.base.Show.Synced && !s.clock.paused {
		s.clock.position = max(0, timeOfDay.Sub(time.Unix(0, 0)))
	}
	if s.atEnd(facts) && (stay || s.base.Window.Inspect) {
		s.clock.position, s.clock.paused = facts.Length, true
	}
	s.moment = s.local(facts)
	changed, news := s.show.Tick(show.Moment{T: s.moment, Now: timeOfDay, Paused: s.clock.paused})
	if changed {
		s.drawn, s.stepped = timing.Never, now
		s.finishFade(s.show.Facts(s.moment), stay) // a new plan may have a fade where the clock stopped
	}
	status := s.status()
	limited := s.base.Show.For > 0 && !s.unlimited
	status.Done = s.quit || limited && !s.began.IsZero() && now.Sub(s.began) >= s.base.Show.For ||
		!limited && s.atEnd(status.Facts) && !s.clock.paused && !status.Outdated
	status.News = news
	s.feed.publish(status.State)
	return status
}

// Status returns the session as it stands after the commands so far.
func (s *Session) Status() Status {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.status()
}

func (s *Session) status() Status {
	facts := s.show.Facts(s.moment)
	if facts.Options != s.base || facts.Choice != s.choice {
		s.choice = facts.Choice
		s.resolve(facts.Options)
	}
	facts.Start, facts.End = s.span(facts)
	state := State{Paused: s.clock.paused, Volume: s.settings.Show.Volume, Unsaved: s.saved.trouble()}
	state.Audible = facts.Sound || len(s.settings.Show.Music) > 0
	if library, ok := s.show.(show.Library); ok {
		state.State = library.State(s.moment)
	}
	t, seeking := s.local(facts), (facts.Circular || facts.Filmed) && s.now.Sub(s.stepped) < seekTime
	return Status{
		Facts: facts, State: state, Settings: s.settings, T: t, Doubling: s.clock.doubling, Held: s.held && !state.Dark,
		Position: s.clock.position, Cues: facts.Fade.Cues(s.clock.position - t),
		Sounding: !s.began.IsZero() && !s.clock.paused && s.clock.doubling == 0 && !state.Dark,
		Fading:   facts.Fade != nil && s.clock.running() && t < facts.Fade.Start+facts.Fade.Over,
		Outdated: s.drawn == timing.Never || t < s.drawn || t >= s.until && (t != s.drawn || seeking),
	}
}

// Draw paints the moment of the last Advance, and returns what it changed. Dst
// has the bounds of the view's tile and, unless afresh, holds the last Draw.
func (s *Session) Draw(dst *image.RGBA, afresh bool) []image.Rectangle {
	s.lock.Lock()
	defer s.lock.Unlock()
	if afresh {
		s.drawn = timing.Never
	}
	changed := s.show.Draw(dst, s.drawn, s.moment)
	s.drawn, s.until = s.moment, s.show.Until(s.moment)
	s.handOut(dst)
	return changed
}

// Rest returns how long nothing needs drawing, up to a limit.
func (s *Session) Rest(limit time.Duration) time.Duration {
	s.lock.Lock()
	defer s.lock.Unlock()
	facts := s.show.Facts(s.moment)
	switch {
	case s.atEnd(facts):
		return limit
	case facts.Length > 0:
		return s.clock.realTime(min(s.until, facts.Length)-s.moment, limit)
	}
	return s.clock.realTime(s.until-s.moment, limit)
}

// Probe returns the schema's level and the alpha at a pixel of the stage, if
// there is a fade that has them.
func (s *Session) Probe(at image.Point) (level uint16, alpha uint8, ok bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if facts := s.show.Facts(s.moment); facts.Fade != nil {
		return facts.Fade.Probe(facts.View.Tile, at, s.moment)
	}
	return 0, 0, false
}

// Close ends the show, unless that has been done.
func (s *Session) Close() {
	s.lock.Lock()
	defer s.lock.Unlock()
	if !s.closed {
		s.show.Close()
	}
	s.closed = true
}
