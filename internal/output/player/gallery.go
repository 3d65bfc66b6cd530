package player

import (
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/session"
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
		{Label: "Enter, click", Help: "open it in the inspector, from which Esc comes back",
			names: names{"Return", "Keypad Enter", "i"}, do: plain((*player).inspectChoice)},
		{Label: "C", Help: "print and copy its text", names: names{"c"},
			do: plain(func(p *player) { p.handOver(p.status.Settings.Slide.Resolve(p.status.Choice).String()) })},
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

// inspectChoice opens the chosen transition as a -fade, which takes the window when it is ready.
func (p *player) inspectChoice() {
	o := p.status.Settings.Inspecting(p.status.Choice)
	p.inBackground(func(ctx context.Context) (note string, err error) {
		s, err := p.Open(ctx, o)
		if err != nil {
			return "", err
		}
		select {
		case p.inspected <- s:
			return "Esc: back to the gallery", nil
		case <-time.After(time.Second):
			s.Close()
			return "", errors.New("the window has closed")
		}
	})
}

// visit puts a fade in the gallery's place.
func (p *player) visit(fade *session.Session) {
	if p.gallery != nil { // Enter was pressed twice
		fade.Close()
		return
	}
	p.gallery = p.session
	fade.Start(time.Now())
	p.switchTo(fade)
}

// comeBack ends a visit, and reports whether there was one.
func (p *player) comeBack() bool {
	if p.gallery == nil {
		return false
	}
	p.session.Close()
	p.switchTo(p.gallery)
	p.gallery = nil
	return true
}

func (p *player) switchTo(s *session.Session) {
	p.session, p.status = s, s.Status()
	p.open, p.help, p.chosen, p.message = p.status.Settings.Window.Inspect, false, 0, ""
	p.stage, p.magnifier, p.target, p.dirty = p.status.View.Tile.Size(), magnifier{}, image.RGBA{}, true
}
