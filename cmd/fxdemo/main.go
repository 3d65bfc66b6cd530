// Fxdemo plays, inspects and exports schema-steered fades, a VGA dot tunnel and
// 3D quads. Run fxdemo -help for its modes and flags.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/service"
	"github.com/fxdemo/fxdemo/internal/output/check"
	"github.com/fxdemo/fxdemo/internal/output/export"
	"github.com/fxdemo/fxdemo/internal/output/window"
	"github.com/fxdemo/fxdemo/internal/show"
)

const version = "0.3.0"

func main() {
	log.SetFlags(0)
	log.SetPrefix("fxdemo: ")
	messages := service.NewLog(os.Stderr)
	log.SetOutput(messages)
	err := run(os.Args[1:])
	if err != nil {
		log.Print(err)
	}
	messages.Flush()
	if _, misuse := errors.AsType[options.Misuse](err); misuse {
		os.Exit(2)
	} else if errors.Is(err, window.ErrLeft) {
		os.Exit(3) // after which the service does not restart
	} else if err != nil {
		os.Exit(1)
	}
}

func run(args []string) error {
	o, err := options.Parse(args)
	if err != nil {
		return err
	}
	warn(o.Warnings)
	switch {
	case o.Help:
		fmt.Print(options.Help(o.Mode))
		return nil
	case o.Version:
		var linked sdl.Version
		sdl.GetVersion(&linked)
		fmt.Printf("fxdemo %s (SDL %d.%d.%d)\n", version, linked.Major, linked.Minor, linked.Patch)
		return nil
	case o.Mode == options.Check:
		return check.Run(context.Background(), os.Stdout, o)
	}

	quitOn := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if (o.Mode != options.Kiosk || o.Target() != options.Window) && !signal.Ignored(syscall.SIGHUP) {
		quitOn = append(quitOn, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), quitOn...)
	defer stop()
	if o.Mode == options.Samples {
		return writeSamples(o.Paths[0])
	}
	if o.Mode == options.Map {
		return export.Maps(ctx, o, cmp.Or(o.Size, show.FullHD))
	}
	job, err := interruptible(ctx, func() (job, error) { return newJob(ctx, o) })
	switch {
	case ctx.Err() != nil && o.Target() == options.Window:
		return nil
	case err != nil:
		return err
	case o.Target() == options.Window:
		return job.play(ctx)
	case o.Reports():
		summary, err := export.Report(ctx, o)
		if err == nil {
			fmt.Printf("%s: %s\n", o.Output, summary)
		}
		return err
	}
	err = job.export(ctx)
	if err == nil && o.Mode == options.Stinger {
		fmt.Printf("transition point: %d ms\n", show.TransitionPoint(o))
	}
	return err
}

func warn(warnings []string) {
	for _, warning := range warnings {
		log.Print(warning)
	}
}

func writeSamples(folder string) error {
	files, err := show.Samples()
	if err == nil {
		err = export.Files(folder, files)
	}
	if err == nil {
		fmt.Printf("%s: %s\n", folder, strings.Join(slices.Sorted(maps.Keys(files)), " "))
	}
	return err
}
