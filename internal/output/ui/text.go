package ui

import (
	"image"
	"image/color"
	"image/draw"
	"strings"

	"github.com/fxdemo/fxdemo/internal/media/text"
)

// A Style is how text is set.
type Style struct {
	Size   int
	Colour color.RGBA
	Align  Align
}

// An Align is where a line stands in its rectangle, in halves of the room that is left.
type Align int

// The places.
const (
	Left Align = iota
	Centre
	Right
)

// Plain is the style of most text.
func (u *UI) Plain() Style { return Style{Size: u.Em, Colour: Bright} }

// Small is the style of what explains.
func (u *UI) Small() Style { return Style{Size: u.Units(0.88), Colour: Dim} }

// Large is the style of a heading.
func (u *UI) Large() Style { return Style{Size: u.Units(1.25), Colour: Bright} }

// In returns the style in a colour.
func (s Style) In(c color.RGBA) Style { return Style{s.Size, c, s.Align} }

// At returns the style at a place.
func (s Style) At(a Align) Style { return Style{s.Size, s.Colour, a} }

// Line returns the height of one.
func (s Style) Line() int { return s.Size * 3 / 2 }

// A typesetter remembers text, since setting it costs far more than drawing it.
type typesetter struct {
	pens    map[int]*text.Pen
	widths  map[maskKey]int
	wrapped map[wrapKey][]string
}

type wrapKey struct {
	text              string
	size, width, most int
}

func (t *typesetter) pen(size int) *text.Pen {
	return remember(&t.pens, size, func() *text.Pen { return text.NewPen(size) })
}

// Width returns that of a line.
func (t *typesetter) Width(line string, s Style) int {
	return remember(&t.widths, maskKey{name: line, size: s.Size}, func() int { return t.pen(s.Size).Width(line) })
}

// Wrap breaks words into at most so many lines of a width.
func (t *typesetter) Wrap(words string, s Style, width, most int) []string {
	return remember(&t.wrapped, wrapKey{words, s.Size, width, most}, func() []string {
		return t.pen(s.Size).Wrap(words, width, most)
	})
}

// Text writes a line half way down an area, and cuts it short if it must.
func (u *UI) Text(area image.Rectangle, s Style, line string) {
	if area.Intersect(u.clip).Empty() || strings.TrimSpace(line) == "" {
		return
	}
	shown := line
	if u.Width(line, s) > area.Dx() {
		shown = strings.Join(u.Wrap(line, s, area.Dx(), 1), "")
	}
	width := u.Width(shown, s)
	u.write(image.Pt(area.Min.X+(area.Dx()-width)*int(s.Align)/2, area.Min.Y+(area.Dy()-s.Line())/2), s, shown)
}

func (u *UI) write(at image.Point, s Style, line string) {
	margin := image.Pt(s.Size/4, 0) // for letters that overhang
	mask := remember(&u.masks, maskKey{'t', line, s.Size}, func() *image.Alpha {
		written := image.NewRGBA(image.Rect(0, 0, u.Width(line, s)+2*margin.X, s.Line()))
		u.pen(s.Size).Write(written, margin, color.White, line)
		mask := image.NewAlpha(written.Rect)
		draw.Draw(mask, mask.Rect, written, image.Point{}, draw.Src)
		return mask
	})
	u.add(shape{area: mask.Rect.Add(at.Sub(margin)), colour: s.Colour, mask: mask, label: line})
}

// Paragraph writes at most so many lines, which it cuts off the top of an area.
func (u *UI) Paragraph(area *image.Rectangle, s Style, words string, most int) {
	for _, line := range u.Wrap(words, s, area.Dx(), most) {
		u.Text(CutTop(area, s.Line()), s, line)
	}
}
