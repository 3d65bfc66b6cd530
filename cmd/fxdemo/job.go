package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/fxdemo/fxdemo/internal/export"
	"github.com/fxdemo/fxdemo/internal/kiosk"
	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/player"
	"github.com/fxdemo/fxdemo/internal/service"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A job is a mode that draws, whose inputs are known to be there.
type job struct {
	flags    *options.Options // the command line
	settings *options.Options // with a playlist's top laid under it
	playlist *kiosk.Playlist  // nil unless it is a kiosk
	natural  image.Point      // the mode's default stage
}

func newJob(o *options.Options) (j job, err error) {
	j = job{flags: o, settings: o}
	if o.Mode != options.Kiosk {
		j.natural, err = show.NaturalSize(o)
		return j, err
	}
	if j.playlist, err = kiosk.Load(o); err != nil {
		return j, err
	}
	warn(j.playlist.Warnings)
	j.settings, j.natural = j.playlist.Top, image.Pt(1920, 1080)
	return j, j.playlist.Missing()
}

// interruptible lets Ctrl-C through while a large picture is being decoded.
func interruptible(ctx context.Context, build func() (*show.Show, error)) (*show.Show, error) {
	var s *show.Show
	done := make(chan error, 1)
	go func() {
		var err error
		s, err = build()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, errors.New("interrupted, so nothing was written")
	case err := <-done:
		if err == nil {
			warn(s.Notes)
		}
		return s, err
	}
}

func (j job) play(ctx context.Context) error {
	var watchdog service.Watchdog
	defer watchdog.Stop()
	hooks := player.Hooks{Source: new(show.Builder), Screenshot: export.Screenshot, Alive: watchdog.Feed}
	if j.playlist != nil {
		hooks.Commands = signalCommands()
		// A soft limit: it has a decoder's leftovers collected before the resizing.
		debug.SetMemoryLimit(160 << 20)
	}
	display, err := player.OpenDisplay(j.settings.Display)
	if err != nil {
		return err
	}
	defer display.Close()
	size := display.Stage(j.settings, j.natural)
	s, err := interruptible(ctx, func() (s *show.Show, err error) {
		if j.playlist != nil {
			hooks.Source, s, err = kiosk.Open(ctx, j.flags, j.playlist, size, time.Now())
			return s, err
		}
		return hooks.Source.Build(j.settings, size)
	})
	switch {
	case ctx.Err() != nil:
		return nil
	case err != nil:
		return err
	}
	return display.Play(ctx, s, j.settings, hooks)
}

func signalCommands() <-chan player.Command {
	meanings := map[os.Signal]player.Command{service.Next: player.Next, service.Previous: player.Previous, syscall.SIGHUP: player.Reload}
	signals, commands := make(chan os.Signal, 16), make(chan player.Command)
	signal.Notify(signals, service.Next, service.Previous, syscall.SIGHUP)
	go func() {
		for received := range signals {
			commands <- meanings[received]
		}
	}()
	return commands
}

func (j job) export(ctx context.Context) error {
	o, size, inputs := j.settings, j.natural, j.settings.Inputs()
	if o.Given("size") {
		size = o.Size
	}
	s, err := interruptible(ctx, func() (*show.Show, error) {
		if j.playlist != nil {
			inputs = j.playlist.Files(func(error) {}) // the kiosk reports them
			return kiosk.OpenForExport(ctx, j.flags, j.playlist, size)
		}
		return new(show.Builder).Build(o, size)
	})
	if err != nil {
		return err
	}
	defer s.Stage.Close()
	if !o.Bench {
		return export.Write(ctx, s, o, inputs)
	}
	stats, err := export.Bench(ctx, s, o)
	if err == nil {
		fmt.Println(stats)
	}
	return err
}
