package main

import (
	"context"
	"image"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/host/service"
	"github.com/fxdemo/fxdemo/internal/kiosk"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/output/dialog"
	"github.com/fxdemo/fxdemo/internal/output/export"
	"github.com/fxdemo/fxdemo/internal/output/player"
	"github.com/fxdemo/fxdemo/internal/output/speaker"
	"github.com/fxdemo/fxdemo/internal/output/window"
	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/show/retro"
)

// play carries out a command in a window.
func play(ctx context.Context, o *options.Options) error {
	j, err := interruptible(ctx, func() (job, error) { return newJob(ctx, o) })
	switch {
	case ctx.Err() != nil:
		return nil
	case err != nil:
		return err
	}
	var watchdog service.Watchdog
	defer watchdog.Stop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // the show outlives whoever reads its log
	signals := make(chan os.Signal, 16)
	if j.playlist != nil {
		signal.Notify(signals, service.Next, service.Previous, syscall.SIGHUP)
		if os.Getenv("GOMEMLIMIT") == "" && o.Unattended() {
			debug.SetMemoryLimit(160 << 20) // soft: it has a decoder's leftovers collected before the resizing
		}
	}
	remotes, err := prepareRemotes(j.flags.Remote)
	if err != nil {
		return err
	}
	display, err := window.OpenDisplay(j.settings.Window)
	if err != nil {
		return err
	}
	defer display.Close()
	store := state.Open(state.Folder())
	defer store.Close()
	view := display.View(j.settings.Stage, j.natural)
	size := view.Tile.Size()
	switch w := j.settings.Window; {
	case w.Fullscreen:
	case w.Studio: // whose stage follows the window
		size = display.ForStudio(image.Point{})
		if !j.settings.OpensStudio() {
			size = picture.Centred(j.settings.Stage.Own(), image.Rectangle{Max: size}).Size()
		}
		view = j.settings.Stage.View(picture.Centred(j.settings.Stage.Own(), image.Rectangle{Max: size}).Size(), true)
	case w.Inspect:
		size = display.ForStudio(size)
	}
	common := shared{
		store, load.NewCache(max(256<<20, 32*view.Stage.X*view.Stage.Y)),
		sync.OnceValue(func() *hidden.List { return hidden.Open(store) }),
	}
	s, err := interruptible(ctx, func() (*session.Session, error) { return j.open(ctx, view, common) })
	switch {
	case ctx.Err() != nil:
		return nil
	case err != nil:
		return err
	}
	defer s.Close()
	go obey(s, signals)
	if j.settings.Window.Power != "" {
		defer followPower(s, j.settings.Window.Power)()
	}
	pairing, stop, err := remotes.start(ctx, s, store)
	if err != nil {
		return err
	}
	defer stop()
	w, err := display.Open(j.settings.Stage, size)
	if err != nil {
		return err
	}
	defer w.Close()
	open := func(
		ctx context.Context, o *options.Options, fit func(*options.Options) image.Point,
	) (*session.Session, error) {
		other, err := newJob(ctx, o)
		if err != nil {
			return nil, err
		}
		return other.open(ctx, o.Stage.View(fit(other.settings), true), common)
	}
	sound := speaker.Start(ctx)
	defer sound.Close()
	return player.Play(ctx, w, s, player.Hooks{
		Export: writeForStudio, Ask: dialog.Ask, Library: library(),
		Open: open, Screenshot: export.Screenshot, Alive: watchdog.Feed, Hear: sound.Follow, Pairing: pairing,
	})
}

// library returns the folder that presets are saved in, unless the user chooses another.
func library() string {
	settings, _ := os.UserConfigDir() // with none, it is in the working folder
	return filepath.Join(settings, "fxdemo", "transitions")
}

// shared is what all of a window's shows use.
type shared struct {
	store  *state.Store
	cache  *load.Cache
	hidden func() *hidden.List
}

// open returns a session whose first picture is ready.
func (j job) open(ctx context.Context, view pixels.View, common shared) (*session.Session, error) {
	if err := j.settings.CheckStage(view); err != nil {
		return nil, err
	}
	var hiding *hidden.List
	if j.hides() {
		hiding = common.hidden()
	}
	opened, err := retro.Open(j.settings, view, func(view pixels.View) (show.Show, error) {
		if j.playlist != nil {
			return kiosk.New(ctx, j.playlist, view, common.store, hiding), nil
		}
		return j.openFixed(ctx, view, show.Parts{Surfaces: window.Surfaces, Hidden: hiding, Cache: common.cache})
	})
	if err != nil {
		return nil, err
	}
	s, err := session.New(opened, j.flags)
	if j.flags.Remote.Address != "" {
		s.Keep(common.store, hiding)
	}
	for err == nil && s.Advance(time.Now(), false).Blank {
		time.Sleep(2 * time.Millisecond)
		err = ctx.Err()
	}
	if err != nil {
		s.Close()
	}
	return s, err
}

func obey(s *session.Session, signals <-chan os.Signal) {
	meanings := map[os.Signal]show.Verb{
		service.Next: show.Next, service.Previous: show.Previous, syscall.SIGHUP: show.Reload,
	}
	for received := range signals {
		if err := s.Do(show.Command{Verb: meanings[received]}); err != nil {
			log.Print(err)
		}
	}
}

// followPower switches the panel with the session. Stop leaves it on.
func followPower(s *session.Session, program string) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	asleep, states := make(chan bool), s.Watch(ctx)
	var running sync.WaitGroup
	running.Go(func() { service.Power(program, asleep) })
	running.Go(func() {
		defer close(asleep)
		for state := range states {
			asleep <- state.Asleep
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}
