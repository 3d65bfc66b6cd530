package main

import (
	"cmp"
	"context"
	"image"
	"os"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/output/export"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/gallery"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// A job is a mode that draws, whose inputs are known to be there.
type job struct {
	flags    *options.Options   // the command line
	settings *options.Options   // with a playlist's top laid under it
	playlist *playlist.Playlist // nil unless it is a kiosk
	natural  image.Point        // the stage, for want of another
}

func newJob(ctx context.Context, o *options.Options) (j job, err error) {
	j = job{flags: o, settings: o, natural: o.Stage.Natural}
	if o.Mode == options.KioskMode {
		return j, j.loadPlaylist(ctx)
	}
	named := slices.Concat(o.Paths, o.Named())
	if o.Mode == options.StingerMode { // whose cover may be a colour
		named = o.Named()
	}
	disk.Note(ctx, named...)
	for _, path := range named {
		err = cmp.Or(err, options.Missing(ctx, path))
	}
	if err == nil && j.natural == (image.Point{}) {
		j.natural, err = load.Size(ctx, o.Paths[0])
		o.Stage.Natural = j.natural
	}
	return j, err
}

func (j *job) loadPlaylist(ctx context.Context) (err error) {
	o := j.flags
	if inbox := o.Remote.Inbox; inbox != "" {
		if err := os.MkdirAll(inbox, 0o777); err != nil {
			return disk.Error(inbox, err)
		}
	}
	j.playlist, err = timeout.Watch(ctx, o.Paths[0], func(func()) (*playlist.Playlist, error) { return playlist.Load(o) })
	if err != nil {
		return err
	}
	warn(j.playlist.Warnings)
	j.settings = j.playlist.Top
	return cmp.Or(j.playlist.CheckMusic(), j.settings.CheckWall(), j.playlist.Missing(ctx))
}

// hides reports whether hidden pictures matter. A fade shows the two that it is given.
func (j job) hides() bool {
	return j.playlist != nil || j.flags.Slide.Effect != nil && (len(j.flags.Paths) > 0 || j.flags.Slide.Background != "")
}

// openFixed opens any show but a kiosk.
func (j job) openFixed(ctx context.Context, view pixels.View, parts show.Parts) (show.Show, error) {
	if j.flags.Mode == options.GalleryMode {
		return gallery.Open(ctx, j.flags, view)
	}
	return show.Open(ctx, j.flags, view, parts)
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
