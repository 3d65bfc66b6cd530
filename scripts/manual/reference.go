package main

import (
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/output/player"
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
	"Fades": {"A `TRANSITION` is `NAME[,KEY=VALUE...]`. `fxdemo -fade -help` lists the names and the keys.\n" +
		"A flag that is also a key goes to each transition that lacks that key and can take it."},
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
	for _, usage := range slices.Concat(options.BareUsages, options.Usages()) {
		modes.terms = append(modes.terms, term{usage.String(), usage.Help})
	}
	modes.terms = append(modes.terms,
		term{"fxdemo [MODE] -help", "a summary, or the options of one mode"},
		term{"fxdemo -version", "the versions of fxdemo and SDL"})

	sections := []section{modes}
	for _, group := range options.Groups() {
		s := section{title: group.Name, kind: "Option", paragraphs: notes[group.Name]}
		for _, option := range group.Options {
			s.terms = append(s.terms, term{option.Form(), meaning(option)})
		}
		sections = append(sections, s)
	}

	return append(sections, inPlaylists(), keysOf("Keys", player.Keys()), galleryKeys(),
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

// galleryKeys leaves out those that do the same everywhere.
func galleryKeys() section {
	var shared []string
	own := slices.DeleteFunc(player.GalleryKeys(), func(key player.Key) bool {
		same := slices.ContainsFunc(player.Keys(), func(other player.Key) bool { return other.Help == key.Help })
		if same {
			shared = append(shared, "`"+key.Label+"`")
		}
		return same
	})
	s := keysOf("Keys of the gallery", own)
	s.paragraphs = []string{"It also takes " + strings.Join(shared, ", ") + "."}
	return s
}

// inPlaylists says where each option may stand in one.
func inPlaylists() section {
	places := map[options.Use][]string{}
	for _, option := range options.New(options.KioskMode).All() {
		place := option.Use & (options.Top | options.PerScene | options.AtStart)
		places[place] = append(places[place], "`"+option.Name+"`")
	}
	list := func(place options.Use) string { return strings.Join(places[place], ", ") }
	return section{title: "In a playlist", kind: "Place", terms: []term{
		{"top or scene", list(options.Top | options.PerScene)}, {"scene", list(options.PerScene)},
		{"top", list(options.Top)}, {"top, read at start", list(options.Top | options.AtStart)},
	}}
}

func keysOf(title string, keys []player.Key) section {
	s := section{title: title, kind: "Key"}
	for _, key := range keys {
		s.terms = append(s.terms, term{key.Label, key.Help})
	}
	return s
}

// meaning gives the default of a fade, or else of the first mode that the option has, and a kiosk's if that differs.
func meaning(option *options.Option) string {
	mode := option.Modes[0]
	if option.AppliesTo(options.FadeMode) {
		mode = options.FadeMode
	}
	if option.AppliesTo(options.KioskMode) && option.Arg != "" {
		if own := options.New(options.KioskMode).Get(option.Name); own != options.New(mode).Get(option.Name) {
			return option.Meaning(mode) + "; a kiosk's default is " + own
		}
	}
	return option.Meaning(mode)
}
