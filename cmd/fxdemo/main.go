// Fxdemo plays, inspects and exports schema-steered fades, a VGA dot tunnel and
// 3D quads. Run fxdemo -help for its modes and flags.
package main

import (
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

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/host/service"
	"github.com/fxdemo/fxdemo/internal/output/check"
	"github.com/fxdemo/fxdemo/internal/output/export"
	"github.com/fxdemo/fxdemo/internal/output/window"
	"github.com/fxdemo/fxdemo/internal/show"
)

const version = "0.4.0"

func main() {
	carryOut := prepare()
	log.SetFlags(0)
	log.SetPrefix("fxdemo: ")
	messages := service.NewLog(os.Stderr)
	log.SetOutput(messages)
	err := carryOut()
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
	case o.Mode == options.CheckMode:
		hiding, err := hidden.Read(state.Folder())
		return errors.Join(check.Run(context.Background(), os.Stdout, o, hiding), err)
	}

	quitOn, windowed := []os.Signal{os.Interrupt, syscall.SIGTERM}, o.Export.Target == options.ToWindow
	if (o.Mode != options.KioskMode || !windowed) && !signal.Ignored(syscall.SIGHUP) {
		quitOn = append(quitOn, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), quitOn...)
	defer stop()
	switch {
	case o.Mode == options.SamplesMode:
		return writeSamples(ctx, o.Paths[0])
	case windowed:
		return play(ctx, o)
	}
	return writeAndTell(ctx, o)
}

func warn(warnings []string) {
	for _, warning := range warnings {
		log.Print(warning)
	}
}

func writeSamples(ctx context.Context, folder string) error {
	files, err := show.Samples()
	if err == nil {
		err = export.Files(ctx, folder, files)
	}
	if err == nil {
		fmt.Printf("%s: %s\n", folder, strings.Join(slices.Sorted(maps.Keys(files)), " "))
	}
	return err
}
