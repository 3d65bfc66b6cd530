package main

import (
	"cmp"
	"context"
	"log"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/output/dialog"
)

// A saver is what fxdemo.scr has been set to play. Until then it shows nobody's pictures.
type saver struct {
	Path    string `json:"path,omitempty"` // of a folder or a playlist, and else it is the tunnel
	Palette string `json:"palette,omitempty"`
}

func (s saver) args() []string {
	switch {
	case s.Path == "":
		return []string{"-screensaver", "-tunnel", "native=true", "palette=" + cmp.Or(s.Palette, "ice")}
	case options.IsPlaylist(s.Path):
		return []string{"-screensaver", "-kiosk", s.Path}
	}
	return []string{"-screensaver", "-kiosk", s.Path, "-shuffle", "-zoom", "1.15"}
}

// runScreensaver takes Windows's arguments: /s to play, /p WINDOW for the preview, and /c or none for the settings.
// The letter may be a capital, a dash may stand for the slash, and a colon for the space.
func runScreensaver(args []string) error {
	letter, window, _ := strings.Cut(strings.TrimLeft(strings.ToLower(strings.Join(args, ":")), "/-"), ":")
	store := state.Open(state.Folder())
	defer store.Close()
	saved := state.Load[saver](store, "screensaver.json")
	switch letter {
	case "s":
		return run(saved.Get().args())
	case "p":
		if err := run(append(saved.Get().args(), "-window-id="+window)); err != nil {
			log.Print(err) // and no box: most likely the user has gone on to another screensaver
		}
		return nil
	case "c", "":
		return setUpScreensaver(saved)
	}
	return options.Misusef("a screensaver takes /s, /p WINDOW or /c: for other flags, run fxdemo.exe")
}

func setUpScreensaver(saved *state.File[saver]) (err error) {
	const folder, playlist, tunnel = "Pictures from a folder…", "A playlist…", "Dot tunnel, "
	choices := []string{folder, playlist}
	o := options.New("tunnel")
	for _, palette := range o.Option("tunnel.palette").Of(o).Choices {
		choices = append(choices, tunnel+palette)
	}
	var chosen saver
	var paths []string
	ctx := context.Background()
	switch choice := dialog.Choose(ctx, "What should the screensaver play?", choices); choice {
	case "":
	case folder:
		paths, err = dialog.Ask(ctx, dialog.Request{Kind: dialog.Folder, Title: "Choose a folder of pictures"})
	case playlist:
		paths, err = dialog.Ask(ctx, dialog.Request{Kind: dialog.OneFile, Title: "Choose a playlist"})
	default:
		chosen.Palette = strings.TrimPrefix(choice, tunnel)
	}
	if len(paths) > 0 {
		chosen.Path = paths[0]
	}
	if chosen == (saver{}) {
		return err
	}
	o, err = options.Parse(chosen.args())
	if err == nil {
		_, err = newJob(ctx, o) // so that a fault is told now, while someone is there
	}
	if err != nil {
		return err
	}
	return saved.Change(func(s *saver) { *s = chosen })
}
