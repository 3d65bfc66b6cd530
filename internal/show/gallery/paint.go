package gallery

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/media/text"
)

// Inks are the colours of the verdicts.
var Inks = map[review.Verdict]color.RGBA{
	review.OK: text.Bright, review.Warning: text.Accent, review.Bad: {255, 112, 104, 255}, review.LeftOut: text.Dim,
}

var (
	well   = color.RGBA{32, 35, 47, 255} // where a tile is missing
	cursor = color.RGBA{57, 61, 77, 255}
)

// verdict is ok until more is known.
func (c card) verdict() review.Verdict {
	switch {
	case c.tile != nil && c.tile.err != nil:
		return review.Bad
	case c.file != nil:
		return c.file.Verdict
	}
	return review.OK
}

// failure says why its tile cannot play.
func (c card) failure() string {
	reason, _, _ := strings.Cut(c.tile.err.Error(), "\n")
	return strings.TrimLeft(strings.TrimPrefix(reason, c.spec.Origin()), ": ")
}

// about returns the most that is known of a card, in a line.
func (c card) about() string {
	switch {
	case c.tile != nil && c.tile.err != nil:
		return c.failure()
	case c.file == nil:
		return ""
	}
	var findings []string
	for _, f := range c.file.Findings {
		findings = append(findings, f.Code+": "+strings.Split(f.Message, "\n")[0])
	}
	return cmp.Or(strings.Join(findings, "; "), c.spec.Help(), c.file.Facts())
}

// paintGround draws all but the tiles that play.
func (g *Grid) paintGround() {
	s, l := g.shown, g.shown.layout
	if stage := (image.Rectangle{Max: l.stage}); g.ground == nil || g.ground.Rect != stage {
		g.ground, g.pen = image.NewRGBA(stage), text.NewPen(l.em)
	}
	draw.Draw(g.ground, g.ground.Rect, image.NewUniform(text.Paper), image.Point{}, draw.Src)
	first, end := s.page(g.wanted.chosen)
	for i := first; i < end; i++ {
		g.paintCell(s.cards[i], i-first, i == g.wanted.chosen)
	}

	line := image.Rect(l.em, l.em*3/4, l.stage.X-l.em, l.stage.Y)
	if pages := (len(s.cards) + l.perPage() - 1) / l.perPage(); pages > 1 {
		line = g.writeRight(line, text.Dim, fmt.Sprintf("page %d of %d", first/l.perPage()+1, pages))
	}
	line = g.write(line, text.Bright, review.Counted(len(s.cards), "transition"))
	tally, unjudged := review.Tally{}, 0
	for _, c := range s.cards {
		tally[c.verdict()]++
		if c.file == nil {
			unjudged++
		}
	}
	if count := tally[review.Bad]; count > 0 {
		line = g.write(line, Inks[review.Bad], fmt.Sprint(count, " bad"))
	}
	if count := tally[review.Warning]; count > 0 {
		line = g.write(line, Inks[review.Warning], review.Counted(count, "warning"))
	}
	if unjudged > 0 {
		line = g.write(line, text.Dim, fmt.Sprint(unjudged, " to check"))
	}
	if !s.options.Window.Chooser {
		line = g.write(line, text.Dim, Law(s.options))
	}
	g.write(line, Inks[review.Bad], s.trouble)

	chosen := s.cards[g.wanted.chosen]
	line = image.Rect(l.em, l.stage.Y-l.em*7/2, l.stage.X-l.em, l.stage.Y)
	if s.options.Export.Target == options.ToWindow && !s.options.Window.Chooser {
		hints := line.Add(image.Pt(0, g.pen.Line()))
		for _, hint := range []string{"Enter: inspect", "C: copy", "Tab: next fault", "L: law", "V: view", "H: keys"} {
			hints = g.write(hints, text.Dim, hint)
		}
	}
	line = g.write(line, text.Bright, textOf(chosen.spec))
	ink := Inks[chosen.verdict()]
	if chosen.verdict() == review.OK {
		ink = text.Dim
	}
	g.write(line, ink, chosen.about())
}

// Law names the one that schemas follow, unless their text has a speed.
func Law(o *options.Options) string {
	if o.Slide.Smooth.Value {
		return "smooth law"
	}
	return fmt.Sprint("classic law at speed ", o.Slide.Speed)
}

func (g *Grid) paintCell(c card, n int, chosen bool) {
	l := g.shown.layout
	cell, place := l.cell(n), l.place(n)
	if chosen {
		text.Panel(g.ground, image.Rect(cell.Min.X+l.em/4, cell.Min.Y, cell.Max.X-l.em/4, cell.Max.Y-l.em/4), l.em/3, cursor)
		text.Panel(g.ground, place.Inset(-max(1, l.em/7)), l.em/6, text.Accent)
	}
	if c.tile == nil || c.tile.err != nil {
		draw.Draw(g.ground, place, image.NewUniform(well), image.Point{}, draw.Src)
	}
	if c.tile != nil && c.tile.err != nil {
		g.pen.Fill(g.ground, place.Inset(l.em/2), Inks[review.Bad], c.failure())
	}
	line := image.Rect(cell.Min.X+l.em/2, place.Max.Y+l.em/16, cell.Max.X-l.em/2, cell.Max.Y)
	if place.Dx() >= place.Dy() { // an upright tile's name starts further left
		line.Min.X = place.Min.X
	}
	if verdict := c.verdict(); verdict != review.OK {
		dot := image.Rect(0, 0, l.em*3/5, l.em*3/5).Add(line.Min).Add(image.Pt(0, (g.pen.Line()-l.em/2)/2))
		text.Panel(g.ground, dot, l.em, Inks[verdict])
		line.Min.X += l.em * 9 / 10
	}
	name := strings.TrimSuffix(strings.TrimPrefix(c.name, "builtin:"), ".glsl")
	if g.shown.options.Window.Chooser {
		name = c.spec.Title()
	}
	g.write(line, Inks[c.verdict()], g.shortened(name, line.Dx()))
}

// shortened cuts the middle out of a name, since a delivery's names differ at their ends.
func (g *Grid) shortened(name string, width int) string {
	letters := []rune(name)
	for kept := min(len(letters), width/(g.pen.Size/4)); kept > 0 && g.pen.Width(name) > width; kept-- {
		name = string(letters[:kept/2]) + "…" + string(letters[len(letters)-kept/2:])
	}
	return name
}

// write puts words at the start of a line, and returns the rest of it.
func (g *Grid) write(line image.Rectangle, ink color.Color, words string) image.Rectangle {
	if line.Dx() >= g.pen.Size {
		g.pen.Fill(g.ground, image.Rect(line.Min.X, line.Min.Y, line.Max.X, line.Min.Y+g.pen.Line()), ink, words)
	}
	line.Min.X += g.pen.Width(words) + 3*g.pen.Size/2
	return line
}

func (g *Grid) writeRight(line image.Rectangle, ink color.Color, words string) image.Rectangle {
	line.Max.X -= g.pen.Width(words)
	g.pen.Write(g.ground, image.Pt(line.Max.X, line.Min.Y), ink, words)
	line.Max.X -= g.pen.Size
	return line
}
