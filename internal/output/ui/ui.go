// Package ui is a small immediate-mode interface: input goes in, and rectangles, text and pictures come out. A
// pass describes the whole window, and Paint redraws only what differs from the last one that was painted.
package ui

import (
	"image"
	"image/color"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/media/text"
)

// The colours.
var (
	Ground  = color.RGBA{13, 14, 19, 255}
	Panel   = color.RGBA{25, 27, 35, 255}
	Raised  = color.RGBA{41, 44, 56, 255}
	Hovered = color.RGBA{57, 61, 77, 255}
	Faint   = color.RGBA{112, 119, 137, 255}
	Danger  = color.RGBA{255, 122, 112, 255}
	Veil    = color.RGBA{5, 6, 9, 170} // premultiplied

	Bright = text.Bright
	Dim    = text.Dim
	Accent = text.Accent
)

// hintAfter is how long the pointer rests before it gets a hint.
const hintAfter = 400 * time.Millisecond

// Input is what has happened since the last pass, which is at most one thing.
type Input struct {
	Size    image.Point
	Em      int // the size of ordinary type, in pixels
	Now     time.Time
	Pointer image.Point // outside the window if it has left

	Pressed, Released bool
	Wheel             int
	Key               string // such as Left, or Ctrl+a
	Typed             string
}

// A UI holds what lasts from one pass to the next. Widgets are known by IDs, which are any strings.
type UI struct {
	Input
	// Gesture counts presses, so that a drag can be taken for one change.
	Gesture int

	held, open string // the widget that has the button, and the one that has a popup
	field      field
	scrolled   map[string]int
	revealed   image.Rectangle
	hint       hint
	rested     time.Time // since when the pointer has been on what the hint is for
	used       bool

	clip          image.Rectangle
	layer         int
	above         []func()
	covers, under []cover // of this pass, and of the last
	painter
	typesetter
}

// A cover keeps the pointer from the layers below it.
type cover struct {
	area  image.Rectangle
	layer int
}

type hint struct {
	area      image.Rectangle
	text, key string
}

// Pass has build describe the window. It reports whether a widget has taken the input.
func (u *UI) Pass(in Input, build func()) (used bool) {
	before, hadPopup := u.hint, u.open
	u.Input, u.used, u.hint, u.layer, u.shapes = in, false, hint{}, 0, u.shapes[:0]
	u.clip, u.covers, u.under = image.Rectangle{Max: in.Size}, u.under[:0], u.covers
	u.field.seen = false
	if in.Pressed {
		u.Gesture++
	}
	for u.above = append(u.above, build); len(u.above) > 0; u.layer++ {
		next := u.above[0]
		u.above = u.above[1:]
		next()
	}
	if u.hint != before || in.Pressed || in.Wheel != 0 {
		u.rested = in.Now
	}
	if u.hint.text != "" && u.held == "" && in.Now.Sub(u.rested) >= hintAfter {
		u.drawHint()
	}
	if !u.field.seen {
		u.field = field{}
	}
	if hadPopup != "" && in.Key == "Escape" {
		u.open, u.used = "", true
	}
	if in.Released {
		u.held, u.used = "", u.used || u.held != ""
	}
	return u.used
}

// Above has build run after the rest, and over it. It keeps the pointer from what is under an area.
func (u *UI) Above(area image.Rectangle, build func()) {
	u.above = append(u.above, func() {
		u.clip, u.covers = image.Rectangle{Max: u.Size}, append(u.covers, cover{area, u.layer})
		build()
		u.used = u.used || (u.Pressed || u.Wheel != 0) && u.Over(area)
	})
}

// Over reports whether the pointer is on an area, with nothing above it.
func (u *UI) Over(area image.Rectangle) bool {
	return u.Pointer.In(area.Intersect(u.clip)) &&
		!slices.ContainsFunc(u.under, func(c cover) bool { return c.layer > u.layer && u.Pointer.In(c.area) })
}

// Covered reports whether the pointer was on something that lay Above the rest.
func (u *UI) Covered() bool {
	return slices.ContainsFunc(u.covers, func(c cover) bool { return u.Pointer.In(c.area) }) ||
		slices.ContainsFunc(u.under, func(c cover) bool { return u.Pointer.In(c.area) })
}

// Take uses the input up, so that nothing else answers it.
func (u *UI) Take() { u.used, u.Key = true, "" }

// Busy reports whether a widget is being dragged.
func (u *UI) Busy() bool { return u.held != "" }

// Typing reports whether keys go to a field.
func (u *UI) Typing() bool { return u.field.id != "" }

// A Touch is what the pointer is doing to an area.
type Touch struct{ Hot, Held, Clicked bool }

// Touch makes an area answer the pointer.
func (u *UI) Touch(id string, area image.Rectangle) Touch {
	over := u.Over(area)
	if over && u.Pressed {
		u.held, u.used = id, true
	}
	held := u.held == id
	return Touch{Hot: held || over && u.held == "", Held: held, Clicked: held && over && u.Released}
}

// Hint says what an area is for, and by which key, once the pointer rests on it.
func (u *UI) Hint(area image.Rectangle, text, key string) {
	if u.Over(area) {
		u.hint = hint{area, text, key}
	}
}

func (u *UI) drawHint() {
	h, pad, small := u.hint, u.Units(0.6), u.Small()
	lines := u.Wrap(h.text, small, u.Units(22), 6)
	size := image.Pt(u.Width(h.key, small), small.Line()*(len(lines)+min(1, len(h.key))))
	for _, line := range lines {
		size.X = max(size.X, u.Width(line, small))
	}
	u.clip = image.Rectangle{Max: u.Size}
	size = size.Add(image.Pt(2*pad, pad*3/2))
	box := u.beside(h.area, size)
	if left := h.area.Min.X - size.X - u.Units(1.6); left > 0 && h.area.Dx() > u.Units(15) { // not over the next row
		box = box.Sub(box.Min).Add(image.Pt(left, min(h.area.Min.Y, u.Size.Y-size.Y)))
	}
	u.Card(box, Hovered)
	box = box.Inset(pad).Sub(image.Pt(0, pad/4))
	box.Max.Y += pad
	for _, line := range lines {
		u.Text(CutTop(&box, small.Line()), small.In(Bright), line)
	}
	u.Text(CutTop(&box, small.Line()), small.In(Accent), h.key)
}

// beside returns a place under an area, or else over it, that is within the window.
func (u *UI) beside(area image.Rectangle, size image.Point) image.Rectangle {
	gap := u.Units(0.3)
	at := image.Pt(min(area.Min.X, u.Size.X-size.X-gap), area.Max.Y+gap)
	if at.Y+size.Y > u.Size.Y-gap {
		at.Y = area.Min.Y - gap - size.Y
	}
	return image.Rectangle{Max: size}.Add(image.Pt(max(gap, at.X), max(gap, at.Y)))
}

// Units returns so many ems in pixels.
func (u *UI) Units(ems float64) int { return max(1, int(math.Round(ems*float64(u.Em)))) }

// Labels yields each text of the last pass that can be seen, and where it is. An icon's is its name.
func (u *UI) Labels() iter.Seq2[string, image.Rectangle] {
	return func(yield func(string, image.Rectangle) bool) {
		for _, s := range slices.Backward(u.shapes) {
			if s.label != "" && !yield(s.label, s.area.Intersect(s.clip)) {
				return
			}
		}
	}
}
