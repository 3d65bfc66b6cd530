package main

import (
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/output/window"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
)

type section struct {
	title      string
	paragraphs []string
	kind       string // what its terms are
	terms      []term
}

type term struct{ name, meaning string }

// notes go under the heading of a group of options.
var notes = map[string][]string{
	"Fades": {"A `TRANSITION` is `NAME[,KEY=VALUE...]`. NAME is a picture, a video, or one of: " +
		strings.Join(transition.Names(), ", ") + ". `fxdemo -fade -help` lists the keys."},
	"Stage": {"With no `-size`, the stage is the display when fullscreen. Otherwise it is FROM's size for a fade,\n" +
		"960x720 for the tunnel, 1920x1080 for a kiosk, a map or a stinger, 1440x900 for the gallery and\n" +
		"800x600 for the rest, shrunk if a window would not fit the display."},
	"Output": {"One picture needs `-frame`, `-at` or `-sheet`, and an endless scene needs `-for`. " +
		"A kiosk writes one lap.\n" +
		"In a window, `-frame` and `-at` open paused on that picture."},
}

func reference() []section {
	modes := section{title: "Synopsis", kind: "Command", paragraphs: []string{
		"Flags may stand anywhere, with one dash or two, and `--` ends them. A flag that does not apply is an error.\n" +
			"A duration (`MS`, `D`) is a number of milliseconds, or is written as in `5s` or `1m30s`.",
	}}
	for _, usage := range options.Usages() {
		modes.terms = append(modes.terms, term{usage.String(), usage.Help})
	}
	modes.terms = append(modes.terms,
		term{"fxdemo [MODE] -help", "a summary, or the options of one mode"},
		term{"fxdemo -version", "the versions of fxdemo and SDL"})

	sections := []section{modes}
	for _, option := range allOptions() {
		if sections[len(sections)-1].title != option.Group {
			sections = append(sections, section{title: option.Group, kind: "Option", paragraphs: notes[option.Group]})
		}
		last := &sections[len(sections)-1]
		last.terms = append(last.terms, term{option.Form(), meaning(option)})
	}

	return append(sections, keysOf("Keys", window.Keys()), keysOf("Keys of the gallery", window.GalleryKeys()),
		section{title: "Signals", kind: "Signal", terms: []term{
			{"SIGINT, SIGTERM", "quit"},
			{"SIGUSR1, SIGUSR2", "in a kiosk, go to the next or the previous scene"},
			{"SIGHUP", "in a kiosk, read the playlist and the folders again; otherwise quit"},
		}},
		section{title: "Exit status", kind: "Status", terms: []term{
			{"0", "finished, or quit by the user"},
			{"1", "failure, such as a bad file or an interrupted export"},
			{"2", "misuse of the command line"},
			{"3", "left with Ctrl+Alt and a function key, on the console"},
		}})
}

func keysOf(title string, keys []window.Key) section {
	s := section{title: title, kind: "Key"}
	for _, key := range keys {
		s.terms = append(s.terms, term{key.Label, key.Help})
	}
	return s
}

func allOptions() []options.Option {
	all := options.New(options.Demo).Table()
	common := len(all)
	for _, kind := range effect.Kinds {
		all = slices.Concat(all, options.New(options.Mode(kind.Name)).Table()[common:])
	}
	return all
}

func meaning(option options.Option) string {
	inKiosk, ok := options.New(options.Kiosk).Find(option.Name)
	if ok && option.Arg != "" && inKiosk.Get() != option.Get() {
		return option.Meaning() + "; a kiosk's default is " + inKiosk.Get()
	}
	return option.Meaning()
}
