package main

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/fxdemo/fxdemo/internal/export"
	"github.com/fxdemo/fxdemo/internal/kiosk"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/patience"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/service"
	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/window"
)

// A job is a mode that draws, whose inputs are known to be there.
type job struct {
	flags    *options.Options  // the command line
	settings *options.Options  // with a playlist's top laid under it
	playlist *catalog.Playlist // nil unless it is a kiosk
	natural  image.Point       // the mode's default stage
}

func newJob(ctx context.Context, o *options.Options) (j job, err error) {
	j = job{flags: o, settings: o}
	if o.Mode != options.Kiosk {
		j.natural, err = show.NaturalSize(ctx, o)
		return j, err
	}
	j.playlist, err = patience.Watch(ctx, o.Paths[0], func(func()) (*catalog.Playlist, error) { return catalog.Load(o) })
	if err != nil {
		return j, err
	}
	warn(j.playlist.Warnings)
	j.settings, j.natural = j.playlist.Top, image.Pt(1920, 1080)
	return j, j.playlist.Missing(ctx)
}

// interruptible lets Ctrl-C through while a disk or a decoder takes its time.
func interruptible[T any](ctx context.Context, work func() (T, error)) (none T, _ error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case <-ctx.Done():
	case err := <-done:
		if ctx.Err() == nil {
			return value, err
		}
	}
	return none, export.ErrInterrupted
}

func (j job) play(ctx context.Context) error {
	var watchdog service.Watchdog
	defer watchdog.Stop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // the show outlives whoever reads its log
	signals := make(chan os.Signal, 16)
	if j.playlist != nil {
		signal.Notify(signals, service.Next, service.Previous, syscall.SIGHUP)
		if os.Getenv("GOMEMLIMIT") == "" {
			debug.SetMemoryLimit(160 << 20) // soft: it has a decoder's leftovers collected before the resizing
		}
	}
	display, err := window.OpenDisplay(j.settings.Display)
	if err != nil {
		return err
	}
	defer display.Close()
	view := display.View(j.settings, j.natural)
	opened, err := interruptible(ctx, func() (show.Show, error) {
		if j.playlist != nil {
			return kiosk.Open(ctx, j.flags, j.playlist, view, time.Now())
		}
		return show.Open(ctx, j.flags, view, window.Surfaces)
	})
	switch {
	case ctx.Err() != nil:
		return nil
	case err != nil:
		return err
	}
	s, err := session.New(opened, j.flags)
	defer s.Close()
	if err != nil {
		return err
	}
	go obey(s, signals)
	return display.Play(ctx, s, window.Hooks{Screenshot: export.Screenshot, Alive: watchdog.Feed})
}

func obey(s *session.Session, signals <-chan os.Signal) {
	meanings := map[os.Signal]show.Verb{service.Next: show.Next, service.Previous: show.Previous, syscall.SIGHUP: show.Reload}
	for received := range signals {
		if err := s.Do(show.Command{Verb: meanings[received]}); err != nil {
			log.Print(err)
		}
	}
}

func (j job) export(ctx context.Context) error {
	o, size, inputs := j.settings, j.natural, j.settings.Inputs()
	if o.Given("size") {
		size = o.Size
	}
	view, surfaces := o.ViewOf(size, o.Bench), show.Surfaces(nil)
	if o.Bench { // it takes the window's path
		surfaces = window.Surfaces
	}
	s, err := interruptible(ctx, func() (show.Show, error) {
		if j.playlist == nil {
			return show.Open(ctx, o, view, surfaces)
		}
		k, err := kiosk.OpenForExport(ctx, j.flags, j.playlist, view)
		if err == nil && picture.StampOf(o.Output) != (picture.Stamp{}) || o.Target() == options.Sequence {
			inputs = j.playlist.Files(ctx, func(error) {}) // the kiosk reports them
		}
		return k, err
	})
	if err != nil {
		return err
	}
	defer s.Close()
	if !o.Bench {
		return export.Write(ctx, s, inputs)
	}
	stats, err := export.Bench(ctx, s)
	if err == nil {
		fmt.Println(stats)
	}
	return err
}
