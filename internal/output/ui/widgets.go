package ui

import (
	"image"
	"image/color"
	"math"
)

// A Button is an icon, some words or both.
type Button struct {
	Icon      Icon
	Text      string
	Hint, Key string
	Look      Look
}

// A Look is how a button stands out.
type Look int

// The looks.
const (
	Quiet Look = iota // only under the pointer
	Solid
	Primary
	Lit // it is on
	Disabled
)

// ButtonWidth returns the least that holds one.
func (u *UI) ButtonWidth(b Button) int {
	if b.Text == "" {
		return u.Units(2.4)
	}
	return u.Width(b.Text, u.Plain()) + u.Units(1.8) + min(1, len(b.Icon))*u.Units(1.6)
}

// Button draws one, and reports a click.
func (u *UI) Button(area image.Rectangle, b Button) bool {
	touch, ink, fill := u.Touch("button "+string(b.Icon)+b.Text+b.Hint, area), Bright, color.RGBA{}
	switch {
	case b.Look == Disabled:
		ink = Faint
	case b.Look == Primary && touch.Hot:
		ink, fill = Ground, color.RGBA{255, 214, 130, 255}
	case b.Look == Primary:
		ink, fill = Ground, Accent
	case b.Look == Solid && touch.Hot, touch.Held:
		fill = Hovered
	case b.Look == Solid || touch.Hot:
		fill = Raised
	}
	if b.Look == Lit {
		ink = Accent
	}
	if fill.A > 0 {
		u.Fill(area, u.Units(0.45), fill)
	}
	u.Hint(area, b.Hint, b.Key)
	if b.Text != "" {
		area = Middle(area, min(area.Dx(), u.ButtonWidth(b)-u.Units(1.8)), area.Dy())
	}
	switch {
	case b.Text == "":
		u.Icon(area, b.Icon, ink)
	case b.Icon != "":
		icon := CutLeft(&area, u.Units(1.6))
		u.Icon(CutLeft(&icon, u.Units(1.25)), b.Icon, ink)
	}
	u.Text(area, u.Plain().In(ink), b.Text)
	return touch.Clicked && b.Look != Disabled
}

// Slider draws one whose knob is a share of the way along, and returns where it is being dragged to.
func (u *UI) Slider(id string, area image.Rectangle, share float64) (_ float64, dragged bool) {
	touch, knob := u.Touch(id, area), u.Units(0.9)
	track := Middle(area, area.Dx()-knob, u.Units(0.3))
	if touch.Held {
		share = float64(u.Pointer.X-track.Min.X) / float64(max(1, track.Dx()))
	}
	share = min(1, max(0, share))
	u.Fill(track, track.Dy(), Hovered)
	done := CutLeft(&track, int(math.Round(share*float64(track.Dx()))))
	u.Fill(done, done.Dy(), Accent)
	if touch.Hot {
		knob = u.Units(1.1)
	}
	u.Fill(Middle(CutLeft(&track, 0), knob, knob), knob, Bright)
	return share, touch.Held
}

// Progress draws a bar that is a share full.
func (u *UI) Progress(area image.Rectangle, share float64) {
	area = Middle(area, area.Dx(), u.Units(0.3))
	u.Fill(area, area.Dy(), Hovered)
	u.Fill(CutLeft(&area, int(share*float64(area.Dx()))), area.Dy(), Accent)
}

// Switch draws one at the left of an area, and reports a click.
func (u *UI) Switch(id string, area image.Rectangle, on bool) bool {
	touch, height := u.Touch(id, area), u.Units(1.3)
	track := Middle(CutLeft(&area, u.Units(2.4)), u.Units(2.4), height)
	fill, ink, cut := Hovered, Dim, CutLeft
	if touch.Hot {
		ink = Bright
	}
	if on {
		fill, ink, cut = Accent, Ground, CutRight
	}
	u.Fill(track, height, fill)
	u.Fill(cut(&track, height).Inset(u.Units(0.2)), height, ink)
	return touch.Clicked
}

// Popup draws the box of a widget that opens, and returns the room in it. While it is open, fill draws in a card
// of some size beside it, and reports whether it is done with.
func (u *UI) Popup(id string, area image.Rectangle, size image.Point, fill func(image.Rectangle) bool) image.Rectangle {
	touch, ground := u.Touch(id, area), Raised
	if touch.Clicked {
		u.open = id
	}
	if touch.Hot || u.open == id {
		ground = Hovered
	}
	if u.open == id {
		pad, window := u.Units(0.35), image.Rectangle{Max: u.Size}
		card := u.beside(area, image.Pt(max(size.X+2*pad, area.Dx()), min(size.Y+2*pad, u.Size.Y-2*pad)))
		u.Above(window, func() {
			u.Card(card, Raised)
			if fill(card.Inset(pad)) || u.Pressed && !u.Pointer.In(card) {
				u.open = ""
			}
		})
	}
	u.Fill(area, u.Units(0.45), ground)
	u.Icon(CutRight(&area, u.Units(1.8)), "down", Dim)
	CutLeft(&area, u.Units(0.6))
	return area
}

// List draws a box that opens on some choices. Choose is told of the one that is clicked.
func (u *UI) List(id string, area image.Rectangle, current string, choices []string, choose func(i int)) {
	row, width := u.Units(2), 0
	for _, choice := range choices {
		width = max(width, u.Width(choice, u.Plain())+u.Units(3))
	}
	inside := u.Popup(id, area, image.Pt(width, min(len(choices), 12)*row+row/2*min(1, len(choices)/13)),
		func(card image.Rectangle) (done bool) {
			u.Scroll(id+" list", card, func(rest *image.Rectangle) {
				for i, choice := range choices {
					line := CutTop(rest, row)
					touch := u.Touch(id+" "+choice, line)
					if touch.Hot {
						u.Fill(line, u.Units(0.35), Hovered)
					}
					if mark := CutLeft(&line, u.Units(1.9)); choice == current {
						u.Icon(mark.Inset(u.Units(0.4)), "tick", Accent)
					}
					u.Text(line, u.Plain(), choice)
					if touch.Clicked {
						choose(i)
						done = true
					}
				}
			})
			return done
		})
	u.Text(inside, u.Plain(), current)
}

// Scroll has fill cut what it likes off the top of an endless column, of which an area shows a part.
func (u *UI) Scroll(id string, area image.Rectangle, fill func(rest *image.Rectangle)) {
	outer, offset := u.clip, u.scrolled[id]
	rest := image.Rect(area.Min.X, area.Min.Y-offset, area.Max.X, math.MaxInt32)
	u.clip, u.revealed = outer.Intersect(area), image.Rectangle{}
	fill(&rest)
	height := rest.Min.Y + offset - area.Min.Y
	if u.Over(area) && u.Wheel != 0 {
		offset, u.used = offset-u.Wheel*u.Units(4), true
	}
	if !u.revealed.Empty() {
		offset += max(0, u.revealed.Max.Y-area.Max.Y) - max(0, area.Min.Y-u.revealed.Min.Y)
	}
	if height > area.Dy() {
		gutter, length := CutRight(&area, u.Units(0.7)), max(u.Em, area.Dy()*area.Dy()/height)
		touch, ink, travel := u.Touch(id, gutter), Hovered, max(1, area.Dy()-length)
		if touch.Held {
			offset = (u.Pointer.Y - area.Min.Y - length/2) * (height - area.Dy()) / travel
		}
		if touch.Hot {
			ink = Faint
		}
		CutTop(&gutter, min(travel, max(0, offset*travel/(height-area.Dy()))))
		u.Fill(Pad(CutTop(&gutter, length), u.Units(0.2), 0), u.Em, ink)
	}
	if u.scrolled == nil {
		u.scrolled = map[string]int{}
	}
	u.clip, u.scrolled[id] = outer, max(0, min(offset, height-area.Dy()))
}

// Measure returns how much fill cuts off the top of a column. Nothing is drawn, and nothing happens.
func (u *UI) Measure(width int, fill func(rest *image.Rectangle)) (height int) {
	in, clip, rest := u.Input, u.clip, image.Rect(0, 0, width, math.MaxInt32)
	u.Input, u.clip = Input{Size: in.Size, Em: in.Em}, image.Rectangle{}
	fill(&rest)
	u.Input, u.clip = in, clip
	return rest.Min.Y
}

// Reveal has the Scroll that is being filled bring an area into view.
func (u *UI) Reveal(area image.Rectangle) { u.revealed = area }
