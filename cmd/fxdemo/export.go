package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/kiosk"
	"github.com/fxdemo/fxdemo/internal/output/export"
	"github.com/fxdemo/fxdemo/internal/output/window"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/show/retro"
)

// write carries out any command that has -o or -bench. It returns what to print, and what was left out.
func write(
	ctx context.Context, o *options.Options, progress func(done, total int64),
) (summary string, omitted load.Omissions, _ error) {
	ctx, omitted = disk.WithInputs(ctx), load.Omissions{}
	j, err := interruptible(ctx, func() (job, error) { return newJob(ctx, o) })
	if err != nil {
		return "", nil, err
	}
	o = j.settings
	view := o.Stage.View(cmp.Or(o.Stage.Size, j.natural), o.Export.Target == options.ToBenchmark)
	if o.Export.Target == options.ToReport {
		summary, err = export.Report(ctx, o)
		return o.Export.Path + ": " + summary, nil, err
	}
	if err := o.CheckStage(view); err != nil {
		return "", nil, err
	}
	if o.Mode == options.MapMode {
		loader := load.Loader{Context: ctx, View: view, Slide: &o.Slide, Record: new(load.Record)}
		return "", omitted, export.Maps(loader, o.Export, omitted)
	}
	open := func(view pixels.View) (show.Show, error) { return j.openForExport(ctx, view, omitted) }
	s, err := interruptible(ctx, func() (show.Show, error) { return retro.Open(o, view, open) })
	if err != nil {
		return "", nil, err
	}
	defer s.Close()
	if o.Export.Target == options.ToBenchmark {
		stats, err := export.Bench(ctx, s, export.JobOf(o))
		return fmt.Sprint(stats), omitted, err
	}
	if o.Mode == options.StingerMode {
		summary = fmt.Sprintf("transition point: %d ms", show.TransitionPoint(o))
	}
	task := export.JobOf(o)
	task.Progress = progress
	return summary, omitted, export.Write(ctx, s, task)
}

// writeAndTell is write for a terminal.
func writeAndTell(ctx context.Context, o *options.Options) error {
	bar, progress := new(progressBar), func(_, _ int64) {}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		progress = bar.show
	}
	summary, omitted, err := write(ctx, o, progress)
	bar.clear()
	if err == nil && summary != "" {
		fmt.Println(summary)
	}
	if err == nil && len(omitted) > 0 {
		log.Print("left out ", omitted)
	}
	return err
}

// writeForStudio is write for the studio, which shows the note.
func writeForStudio(ctx context.Context, o *options.Options, progress func(done, total int64)) (note string, _ error) {
	note, omitted, err := write(ctx, o, progress)
	if len(omitted) > 0 {
		note = fmt.Sprint("left out ", omitted)
	}
	return note, err
}

// A progressBar counts an export's frames on the terminal. One that cannot be drawn is no reason to stop.
type progressBar struct{ drawn *progressbar.ProgressBar }

func (b *progressBar) show(done, total int64) {
	if done == 0 {
		b.clear()
		b.drawn = progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(),
			progressbar.OptionSetVisibility(total > 1), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(), progressbar.OptionFullWidth())
	}
	_ = b.drawn.Set64(done)
}

func (b *progressBar) clear() {
	if b.drawn != nil {
		_ = b.drawn.Clear()
	}
}

func (j job) openForExport(ctx context.Context, view pixels.View, omitted load.Omissions) (_ show.Show, err error) {
	o, parts := j.settings, show.Parts{Omissions: omitted}
	disk.Note(ctx, o.Show.Music...)
	if o.Export.Target == options.ToVideo || j.playlist != nil && j.playlist.HoldsForMusic() {
		if _, problems := o.Show.Songs().Measure(ctx); len(problems) > 0 { // the lengths are remembered
			return nil, problems[0]
		}
	}
	if j.hides() {
		parts.Hidden, err = hidden.Read(state.Folder())
	}
	switch {
	case err != nil:
		return nil, err
	case j.playlist != nil:
		return kiosk.OpenForExport(ctx, j.playlist, view, parts.Hidden, omitted)
	case o.Export.Target == options.ToBenchmark: // it takes the window's path
		parts.Surfaces = window.Surfaces
	}
	return j.openFixed(ctx, view, parts)
}
