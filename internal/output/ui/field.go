package ui

import (
	"image"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A field is text that is being typed.
type field struct {
	id       string
	text     []rune
	caret    int
	selected bool // all of it, so that typing takes its place
	seen     bool // in this pass
}

// Focus gives the keys to a field, with the caret at the end of some text.
func (u *UI) Focus(id, text string) {
	u.field = field{id: id, text: []rune(text), caret: utf8.RuneCountInString(text), seen: true}
}

func (f *field) replace(from, to int, text string) {
	if f.selected {
		from, to = 0, len(f.text)
	}
	from, to = max(0, from), min(len(f.text), to)
	typed := []rune(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
	f.text, f.caret = slices.Replace(f.text, from, to, typed...), from+len(typed)
}

func (f *field) edit(key, typed string) {
	switch key {
	case "Backspace":
		f.replace(f.caret-1, f.caret, "")
	case "Delete":
		f.replace(f.caret, f.caret+1, "")
	case "Left":
		f.caret = max(0, f.caret-1)
	case "Right":
		f.caret = min(len(f.text), f.caret+1)
	case "Home":
		f.caret = 0
	case "End":
		f.caret = len(f.text)
	default:
		if f.selected = f.selected || key == "Ctrl+a"; typed == "" {
			return
		}
		f.replace(f.caret, f.caret, typed)
	}
	f.selected = false
}

// Field draws text that a click lets the user type over. It returns the new text when Enter is pressed, or when
// the user clicks elsewhere, unless it is Primary. Esc leaves it as it was. A Quiet one shows its box only under the
// pointer.
func (u *UI) Field(id string, area image.Rectangle, text string, look Look) (_ string, entered bool) {
	touch, f, style, inside := u.Touch(id, area), &u.field, u.Plain(), Pad(area, u.Units(0.45), 0)
	if touch.Clicked && f.id != id {
		u.Focus(id, text)
		f.selected, touch.Clicked = true, false
	}
	if f.id != id {
		if touch.Hot || look != Quiet {
			u.Fill(area, u.Units(0.45), Raised)
		}
		if look == Quiet {
			style, inside = style.At(Right), Pad(area, u.Units(0.2), 0)
		}
		u.Text(inside, style, text)
		return text, false
	}
	f.seen, u.used = true, u.used || u.Key != "" || u.Typed != ""
	f.edit(u.Key, u.Typed)
	before := func(caret int) int { return u.Width(string(f.text[:caret]), style) }
	left := inside.Min.X - max(0, before(f.caret)-inside.Dx())
	if touch.Clicked {
		f.selected = false
		f.caret = sort.Search(len(f.text), func(i int) bool { return left+(before(i)+before(i+1))/2 > u.Pointer.X })
	}
	u.Fill(area, u.Units(0.45), Accent)
	u.Fill(area.Inset(u.Units(0.07)), u.Units(0.38), Ground)
	outer, top := u.clip, area.Min.Y+(area.Dy()-style.Line())/2
	u.clip = outer.Intersect(Pad(area, u.Units(0.2), 0))
	mark := image.Rect(left+before(f.caret), top+style.Size/8, left+before(f.caret)+u.Units(0.1),
		top+style.Line()-style.Size/8)
	if f.selected {
		u.Fill(image.Rect(left, mark.Min.Y, left+before(len(f.text)), mark.Max.Y), 0, Hovered)
	}
	u.write(image.Pt(left, top), style, string(f.text))
	u.Fill(mark, 0, Accent)
	u.clip = outer

	text = string(f.text)
	entered = u.Key == "Return" || u.Key == "Keypad Enter" || u.Pressed && !u.Over(area) && look != Primary
	if entered || u.Key == "Escape" {
		*f = field{}
	}
	return text, entered
}
