package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/kiosk"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/output/export"
	"github.com/fxdemo/fxdemo/internal/output/window"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/gallery"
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
	if o.Inbox != "" {
		if err := os.MkdirAll(o.Inbox, 0o777); err != nil {
			return j, disk.Error(o.Inbox, err)
		}
	}
	j.playlist, err = timeout.Watch(ctx, o.Paths[0], func(func()) (*catalog.Playlist, error) { return catalog.Load(o) })
	if err != nil {
		return j, err
	}
	warn(j.playlist.Warnings)
	j.settings, j.natural = j.playlist.Top, show.FullHD
	if len(j.settings.Music) == 0 && j.playlist.HoldsForMusic() {
		return j, options.Misusef("%s: its hold is the music's: add -music FILE, or a music key", o.Paths[0])
	}
	return j, cmp.Or(j.settings.CheckWall(), j.playlist.Missing(ctx))
}

// openFixed opens any show but a kiosk.
func openFixed(ctx context.Context, o *options.Options, view pixels.View, window show.Window) (show.Show, error) {
	if o.Mode == options.Gallery {
		return gallery.Open(ctx, o, view)
	}
	return show.Open(ctx, o, view, window)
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

func (j job) export(ctx context.Context) error {
	o, size, inputs := j.settings, j.natural, j.settings.Inputs()
	if o.Given("size") {
		size = o.Size
	}
	view, surfaces := o.ViewOf(size, o.Bench), show.Surfaces(nil)
	if err := options.CheckStage(view); err != nil {
		return err
	}
	if o.Bench { // it takes the window's path
		surfaces = window.Surfaces
	}
	s, err := interruptible(ctx, func() (show.Show, error) {
		if o.Target() == options.Video || j.playlist != nil && j.playlist.HoldsForMusic() {
			if _, problems := sound.Measure(ctx, o.Music); len(problems) > 0 { // the lengths are remembered
				return nil, problems[0]
			}
		}
		if j.playlist == nil {
			for _, path := range o.Paths {
				inputs = append(inputs, folder.Paths(ctx, path, folder.Rules{})...)
			}
			return openFixed(ctx, o, view, show.Window{Surfaces: surfaces})
		}
		k, err := kiosk.OpenForExport(ctx, j.flags, j.playlist, view)
		mayReplace := disk.StampOf(o.Output) != (disk.Stamp{}) || o.Target() == options.Sequence
		if err == nil && mayReplace {
			inputs = j.playlist.Files(ctx)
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
