package player

import (
	"context"
	"image"
	"path/filepath"
	"slices"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/output/dialog"
	"github.com/fxdemo/fxdemo/internal/output/ui"
	"github.com/fxdemo/fxdemo/internal/show"
)

// GalleryKeys lists the keys of -gallery's grid.
func GalleryKeys() []Key {
	pair := func(by string, steps int) func(*player, int, bool) {
		return func(p *player, which int, _ bool) { p.chooseTile(by, (2*which-1)*steps) }
	}
	keys := []Key{
		{Label: "Left, Right", Help: "choose a transition, as the pointer does",
			names: names{"Left", "Right"}, repeats: true, do: pair(show.ByColumn, 1)},
		{Label: "Up, Down", Help: "choose by rows",
			names: names{"Up", "Down"}, repeats: true, do: pair(show.ByRow, 1)},
		{Label: "PageUp, PageDown", Help: "turn the page, as the wheel does",
			names: names{"PageUp", "PageDown"}, repeats: true, do: pair(show.ByPage, 1)},
		{Label: "Home, End", Help: "choose the first or the last",
			names: names{"Home", "End"}, do: pair(show.ByPage, 1<<20)},
		{Label: "Tab", Help: "the next that is bad or has a warning (back with Shift)", names: names{"Tab"},
			repeats: true, do: cycle(func(p *player, steps int) { p.chooseTile(show.ByFault, steps) })},
		{Label: "Enter, click", Help: "open it in the studio, from which Esc comes back",
			names: names{"Return", "Keypad Enter", "i"}, do: plain((*player).takeChoice)},
		{Label: "C", Help: "print and copy its text", names: names{"c"},
			do: plain(func(p *player) { p.handOver(p.status.Settings.Slide.Resolve(p.status.Choice).String()) })},
		{Label: "Ctrl+O", Help: "in the studio's gallery: show a folder of your own", names: names{"Ctrl+o"},
			do: plain((*player).askForFolder)},
	}
	shared := []string{"V", "L", "N", "Space", "Comma, Period", "-, +", "S", "F", "H, ?", "Esc, Q"}
	for _, label := range shared {
		key := Keys()[slices.IndexFunc(Keys(), func(key Key) bool { return key.Label == label })]
		key.when = nil
		keys = append(keys, key)
	}
	return keys
}

func (p *player) chooseTile(by string, steps int) {
	p.do(show.Command{Verb: show.Choose, Name: by, Amount: float64(steps)})
}

// pointAtTile chooses the tile under the pointer, and reports whether there is one.
func (p *player) pointAtTile() bool {
	if !p.pointer.In(p.place) {
		return false
	}
	at := p.magnifier.source(p.pointer, p.place, p.status.View.Stage)
	err := p.session.Do(show.Command{Verb: show.Choose, Name: show.ByPoint, At: at})
	p.status = p.session.Status()
	return err == nil
}

// takeChoice gives the chosen transition to the show under a chooser, and else opens it as a -fade.
func (p *player) takeChoice() {
	switch o, choice := p.status.Settings, p.status.Choice; {
	case p.loading():
	case o.Window.Chooser && choice.Origin() != choice.Name:
		p.take([]string{choice.Origin()}, options.TransitionWell)
	case o.Window.Chooser:
		p.take([]string{choice.String()}, options.TransitionWell)
	default:
		p.load(func() opening { return ready(o.AsFade(choice)) }, func() {})
	}
}

func (p *player) canChoose() bool { return p.attended() && p.control("schema") != nil }

// openChooser lists the user's own transitions first: those that were saved, and those beside the present one.
func (p *player) openChooser() {
	folders := []string{p.Library}
	if name := p.status.Choice.Origin(); p.isFade() && transition.IsFile(name) && filepath.Dir(name) != p.Library {
		folders = append(folders, filepath.Dir(name))
	}
	p.load(func() opening {
		playing := p.command()
		return func(context.Context) (*options.Options, error) { return playing.Chooser(folders...), nil }
	}, nil)
}

func chooserLayout(window image.Rectangle, em int) (room, bar image.Rectangle) {
	bar = ui.CutTop(&window, 7*em/2)
	return atLeastAPixel(window), bar
}

func (p *player) drawChooser() {
	u := &p.ui
	u.Fill(p.room, 0, text.Paper)
	var bar image.Rectangle
	p.room, bar = chooserLayout(p.room, u.Em)
	p.drawStage()
	u.Fill(bar, 0, ui.Panel)
	bar = ui.Pad(bar, u.Units(0.8), u.Units(0.55))
	button := func(b ui.Button) bool {
		defer ui.CutRight(&bar, u.Units(0.4))
		return u.Button(ui.CutRight(&bar, u.ButtonWidth(b)), b)
	}
	if button(ui.Button{Text: "Cancel", Hint: "Keep the transition that you have", Key: "Esc", Look: ui.Solid}) {
		p.comeBack()
	}
	if button(ui.Button{Icon: "open", Text: "Your folder…", Hint: "Show a folder of shaders, presets or schemas",
		Key: "Ctrl+O", Look: ui.Solid}) {
		p.askForFolder()
	}
	for i, icon := range []ui.Icon{"right", "left"} {
		if button(ui.Button{Icon: icon, Hint: "Turn the page, as the wheel does", Key: "PageUp, PageDown"}) {
			p.chooseTile(show.ByPage, 1-2*i)
		}
	}
	u.Text(ui.Pad(bar, u.Units(0.4), 0), u.Large(), "Choose a transition")
}

func (p *player) askForFolder() {
	if p.status.Settings.Window.Chooser {
		p.ask(dialog.Request{Kind: dialog.Folder, Title: "Choose a folder of transitions", Suggestion: p.folder()},
			func(paths []string, _ bool) { p.take(paths, options.TransitionWell) })
	}
}

// comeBack gives the window back to the show beneath, and reports whether there is one.
func (p *player) comeBack() bool {
	last := len(p.beneath) - 1
	if last < 0 {
		return false
	}
	p.session.Close()
	p.switchTo(p.beneath[last])
	p.beneath, p.open = p.beneath[:last], !p.status.Choosing
	return true
}
