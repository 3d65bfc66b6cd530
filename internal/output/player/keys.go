package player

import (
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/output/ui"
)

// A Key is a line of the key list.
type Key struct {
	Label, Help string
	names       names
	repeats     bool
	when        func(*player) bool // nil for always
	// do is told which of the names was pressed, and whether with Shift.
	do func(p *player, which int, shift bool)
}

// names are those of a KeyPress.
type names = []string

func plain(do func(*player)) func(*player, int, bool) {
	return func(p *player, _ int, _ bool) { do(p) }
}

// cycle goes on by one step, or back with Shift.
func cycle(do func(*player, int)) func(*player, int, bool) {
	return func(p *player, _ int, shift bool) {
		if shift {
			do(p, -1)
		} else {
			do(p, 1)
		}
	}
}

// Keys lists the keys.
func Keys() []Key {
	// A pair of keys goes down and up by one step, or by ten with Shift.
	pair := func(do func(*player, int)) func(*player, int, bool) {
		return func(p *player, which int, shift bool) {
			amount := which%2*2 - 1
			if shift {
				amount *= 10
			}
			do(p, amount)
		}
	}
	change := func(name string) func(*player, int, bool) {
		return cycle(func(p *player, steps int) { p.adjust(name, steps) })
	}
	has := func(name string) func(*player) bool {
		return func(p *player) bool { return p.control(name) != nil }
	}
	kiosk := func(p *player) bool { return p.status.Circular }
	fade, attended := (*player).isFade, (*player).attended
	editable := func(p *player) bool { return p.isFade() && p.attended() }
	return []Key{
		{Label: "Esc, Q", Help: "quit", names: names{"Escape", "q"}, do: (*player).leave},
		{Label: "F", Help: "fullscreen or window", names: names{"f"}, do: plain((*player).toggleFullscreen)},
		{Label: "Space", Help: "pause or play, as a click does", names: names{"Space"}, do: plain((*player).togglePause)},
		{Label: "Left, Right", Help: "step (ten with Shift); in a kiosk, change scene",
			names: names{"Left", "Right"}, repeats: true, do: pair((*player).stepOrSkip)},
		{Label: "Comma, Period", Help: "step, in a kiosk too",
			names: names{",", "."}, repeats: true, do: pair((*player).step)},
		{Label: "Home, End", Help: "go to the start or the end",
			names: names{"Home", "End"}, do: func(p *player, which int, _ bool) { p.seek(float64(which)) }},
		{Label: "-, +", Help: "play slower or faster", do: pair((*player).changePace),
			names: names{"-", "=", "Keypad -", "Keypad +", "_", "+"}},
		{Label: "O", Help: "loop", when: func(p *player) bool { return p.status.Ends() },
			names: names{"o"}, do: plain((*player).toggleLoop)},
		{Label: "S", Help: "save a screenshot", names: names{"s"}, do: plain((*player).screenshot)},
		{Label: "I", Help: "open or close the studio",
			names: names{"i"}, do: plain(func(p *player) { p.open = !p.open })},
		{Label: "Tab", Help: "choose a setting (back with Shift)",
			names: names{"Tab"}, repeats: true, do: cycle((*player).choose)},
		{Label: "Down, Up", Help: "change it (by ten with Shift)",
			names: names{"Down", "Up"}, repeats: true, do: pair((*player).adjustChosen)},
		{Label: "Ctrl+Z", Help: "undo (redo with Shift)", names: names{"Ctrl+z", "Ctrl+y"}, repeats: true,
			do: func(p *player, which int, shift bool) { p.undo(shift || which == 1) }},
		{Label: "Ctrl+O", Help: "open pictures, a transition, a model or a song", when: attended,
			names: names{"Ctrl+o"}, do: plain(func(p *player) { p.askFor(options.Anywhere) })},
		{Label: "Ctrl+V", Help: "paste their paths, or a transition's text", when: attended,
			names: names{"Ctrl+v"}, do: plain(func(p *player) { p.drop(Drop{Text: p.window.Paste(), At: nowhere}) })},
		{Label: "1, 2", Help: "choose FROM or TO", when: editable, names: names{"1", "2"},
			do: func(p *player, which int, _ bool) { p.askFor(sides[which]) }},
		{Label: "X", Help: "swap FROM and TO", when: editable, names: names{"x"}, do: plain((*player).swap)},
		{Label: "G", Help: "choose a transition from the gallery", when: (*player).canChoose,
			names: names{"g"}, do: plain((*player).openChooser)},
		{Label: "M", Help: "mend what is wrong with the schema", when: fade, names: names{"m"}, do: plain((*player).mend)},
		{Label: "Ctrl+S", Help: "save the transition as a preset", when: editable,
			names: names{"Ctrl+s"}, do: plain((*player).savePreset)},
		{Label: "Ctrl+E", Help: "export", when: attended, names: names{"Ctrl+e"}, do: plain((*player).openExport)},
		{Label: "Ctrl+.", Help: "cancel an export", when: func(p *player) bool { return p.job != nil },
			names: names{"Ctrl+."}, do: plain(func(p *player) { p.job.cancel() })},
		{Label: "Z, wheel", Help: "zoom around the pointer; drag to move about", when: (*player).zoomable,
			names: names{"z"}, do: cycle((*player).cycleZoom)},
		{Label: "V", Help: "next view: the result, the alpha, the schema and more", when: has("view"),
			names: names{"v"}, do: change("view")},
		{Label: "L", Help: "law: classic or smooth", when: has("smooth"), names: names{"l"}, do: change("smooth")},
		{Label: "N", Help: "invert the schema", when: has("invert"), names: names{"n"}, do: change("invert")},
		{Label: "B", Help: "next built-in transition, then your own again (back with Shift)",
			when: has("schema"), names: names{"b"}, repeats: true, do: change("schema")},
		{Label: "PageUp, PageDown", Help: "the previous or the next transition in its folder", when: fade,
			names: names{"PageUp", "PageDown"}, repeats: true, do: pair((*player).browseFolder)},
		{Label: "D", Help: "3D hidden faces: depth, sort, none", when: (*player).draggable,
			names: names{"d"}, do: change("hidden")},
		{Label: "Drag, wheel", Help: "3D: turn the object, change the focal distance", when: (*player).draggable},
		{Label: "C", Help: "print and copy the command for this picture",
			names: names{"c"}, do: plain(func(p *player) { p.commandWanted = true })},
		{Label: "R", Help: "show or hide the code that pairs a phone with -remote", when: kiosk,
			names: names{"r"}, do: plain((*player).toggleCard)},
		{Label: "Tap, click", when: kiosk,
			Help: "in a kiosk: back, pause for a minute or forward, by the third of the screen"},
		{Label: "H, ?", Help: "list the keys", do: plain(func(p *player) { p.help = !p.help }),
			names: names{"h", "?", "/", "F1"}},
	}
}

// keys lists those that do something now.
func (p *player) keys() []Key {
	if p.status.Choosing {
		return GalleryKeys()
	}
	return slices.DeleteFunc(slices.Clone(p.keyTable), func(key Key) bool { return key.when != nil && !key.when(p) })
}

func (p *player) press(k KeyPress) {
	name := k.Name
	if k.Ctrl {
		name = "Ctrl+" + name
	}
	switch {
	case k.Other:
		return
	case name == "Ctrl+v" && p.ui.Typing():
		p.compose(ui.Input{Typed: strings.TrimSpace(p.window.Paste())})
		return
	case p.compose(ui.Input{Key: name}), p.prompt != nil:
		return
	case !k.Repeat:
		p.ui.Gesture++
	}
	for _, key := range p.keys() {
		if which := slices.Index(key.names, name); which >= 0 && (key.repeats || !k.Repeat) {
			key.do(p, which, k.Shift)
			return
		}
	}
}

// leave quits, unless Esc has something to go back to.
func (p *player) leave(which int, _ bool) {
	switch {
	case which == 0 && p.help:
		p.help = false
	case which != 0 || !p.comeBack():
		p.quit()
	}
}
