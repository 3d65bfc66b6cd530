package player

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"path/filepath"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene"
)

func (p *player) hasOverlay() bool {
	return p.open || p.help || p.message != "" || p.signed || p.card.link != "" ||
		p.magnifier.doublings > 0 || p.showsSchema()
}

// showsSchema reports whether the frame is a schema and nothing else.
func (p *player) showsSchema() bool {
	if p.status.Settings.Slide.View != scene.Schema || p.status.Fade == nil {
		return false
	}
	_, ok := p.status.Fade.Transition.(transition.Schematic)
	return ok
}

// drawOverlay draws the inspector, the key list and any message over a window's
// picture, at the window's own resolution.
func (p *player) drawOverlay(dst *image.RGBA) {
	if size := max(11, min(dst.Rect.Dy()/48, dst.Rect.Dx()/56)+1); p.pen == nil || p.pen.Size != size {
		p.pen = text.NewPen(size)
	}
	inside := dst.Rect.Inset(p.pen.Size)
	bottom, gain := inside.Max.Y, 1
	if p.showsSchema() { // only here: screenshots and exports keep its true levels
		gain = schema.Gain(p.frame)
		schema.Brighten(dst, p.place, gain)
	}
	if p.open {
		p.drawTimeline(dst, inside)
		bottom = p.bar.Min.Y - p.pen.Size/2
	}
	p.drawBadges(dst, inside, gain)
	if p.open && !p.help {
		p.drawSettings(dst, inside.Min)
		if p.pointing && p.pointer.In(p.place) && !p.pointer.In(p.bar) && p.dragging == nothing {
			p.drawProbe(dst)
		}
	}
	if p.signed && !p.open {
		p.drawPauseSign(dst, inside)
	}
	p.card.draw(dst)
	if p.help {
		p.drawHelp(dst, image.Rect(0, p.pen.Size/2, dst.Rect.Max.X, bottom))
	}
	if p.message != "" {
		message := p.pen.Label(p.message, inside.Dx())
		corner := image.Pt((dst.Rect.Dx()-message.Rect.Dx())/2, bottom-message.Rect.Dy())
		draw.Draw(dst, message.Rect.Add(corner), message, image.Point{}, draw.Over)
	}
}

// drawHelp lists the keys in an area, in smaller type if it must.
func (p *player) drawHelp(dst *image.RGBA, area image.Rectangle) {
	var rows []row
	for _, key := range p.keys() {
		rows = append(rows, row{name: key.Label, value: key.Help})
	}
	defer func(usual *text.Pen) { p.pen = usual }(p.pen)
	size, _ := p.tableSize(rows)
	for (size.X > area.Dx() || size.Y > area.Dy()) && p.pen.Size > 6 {
		p.pen = text.NewPen(p.pen.Size - 1)
		size, _ = p.tableSize(rows)
	}
	p.drawTable(dst, area.Min.Add(area.Size().Sub(size).Div(2)), rows)
}

// drawBadges says in the top right corner how the picture is not simply the show's.
func (p *player) drawBadges(dst *image.RGBA, inside image.Rectangle, gain int) {
	var badges []string
	if o := p.status.Settings; p.open && o.Fade.Against.Given {
		where := "right half: "
		if o.Slide.View == scene.Difference {
			where = "difference from "
		}
		badges = append(badges, where+filepath.Base(o.Fade.Against.Value.String()))
	}
	if gain > 1 {
		badges = append(badges, fmt.Sprintf("dark schema: gain ×%d", gain))
	}
	if p.magnifier.doublings > 0 {
		badges = append(badges, fmt.Sprintf("zoom ×%d", p.magnifier.factor()))
	}
	for _, words := range badges {
		badge := p.pen.Label(words, inside.Dx()/2)
		corner := image.Pt(inside.Max.X-badge.Rect.Dx(), inside.Min.Y)
		draw.Draw(dst, badge.Rect.Add(corner), badge, image.Point{}, draw.Over)
		inside.Min.Y += badge.Rect.Dy() + p.pen.Size/3
	}
}

func (p *player) drawSettings(dst *image.RGBA, corner image.Point) {
	var rows []row
	for i, option := range p.status.Settings.Controls() {
		value := option.Get()
		if usual := map[string]string{"schema": "in turn", "background": "black"}[option.Name]; usual != "" {
			if schemas := p.status.Settings.Slide.Transitions; option.Name == "schema" && len(schemas) == 1 {
				value = schemas[0].Name // its keys have rows of their own
			}
			value = append(p.pen.Wrap(filepath.Base(cmp.Or(value, usual)), 14*p.pen.Size, 1), "")[0]
		}
		rows = append(rows, row{option.Name, value, i == p.chosen})
	}
	p.drawTable(dst, corner, rows)
}

type row struct {
	name, value string
	chosen      bool
}

func (p *player) tableSize(rows []row) (size image.Point, valueX int) {
	names, values := 0, 0
	for _, r := range rows {
		names, values = max(names, p.pen.Width(r.name)), max(values, p.pen.Width(r.value))
	}
	em := p.pen.Size
	return image.Pt(names+values+3*em, len(rows)*p.pen.Line()+em), names + 2*em
}

func (p *player) drawTable(dst *image.RGBA, corner image.Point, rows []row) {
	em := p.pen.Size
	size, valueX := p.tableSize(rows)
	text.Panel(dst, image.Rectangle{Max: size}.Add(corner), em/2, text.Shade)
	for i, r := range rows {
		at := corner.Add(image.Pt(0, em/2+i*p.pen.Line()))
		nameInk, valueInk := text.Dim, text.Bright
		if r.chosen {
			nameInk, valueInk = text.Accent, text.Accent
		}
		p.pen.Write(dst, at.Add(image.Pt(em, 0)), nameInk, r.name)
		p.pen.Write(dst, at.Add(image.Pt(valueX, 0)), valueInk, r.value)
	}
}

func (p *player) drawTimeline(dst *image.RGBA, inside image.Rectangle) {
	em, t := p.pen.Size, p.status.T
	p.bar = image.Rect(inside.Min.X, inside.Max.Y-7*em/2, inside.Max.X, inside.Max.Y)
	p.track = image.Rect(p.bar.Min.X+em, p.bar.Max.Y-em-em/6, p.bar.Max.X-em, p.bar.Max.Y-em+em/6)
	text.Panel(dst, p.bar, em/2, text.Shade)

	start, end := p.status.Start, p.status.End
	played := p.track
	played.Max.X = played.Min.X + int(float64(p.track.Dx())*min(1, float64(t-start)/float64(max(1, end-start))))
	knob := image.Pt(played.Max.X, p.bar.Max.Y-em)
	text.Panel(dst, p.track, em, color.NRGBA{255, 255, 255, 70})
	text.Panel(dst, played, em, text.Accent)
	text.Panel(dst, image.Rectangle{knob, knob}.Inset(-em/2), em, text.Bright)

	state := "Playing " + p.pace()
	if p.status.Paused {
		state = "Paused " + p.pace()
	}
	step, moment := fmt.Sprintf("%s %d", p.status.Step, p.status.Steps.Step(t)), fmt.Sprintf("%.3f s", t.Seconds())
	if p.status.Length > 0 {
		step = fmt.Sprintf("%s / %d", step, p.status.Steps.Step(end))
		moment = fmt.Sprintf("%.3f / %.3f s", t.Seconds(), end.Seconds())
	}
	at := p.bar.Min.Add(image.Pt(em, em/3))
	p.pen.Write(dst, at, text.Accent, state)
	p.pen.Write(dst, at.Add(image.Pt(8*em, 0)), text.Bright, step)
	p.pen.Write(dst, at.Add(image.Pt(18*em, 0)), text.Bright, moment)
	const hint = "Tab, Up, Down: settings    H: keys"
	if x := p.track.Max.X - p.pen.Width(hint); x > at.X+28*em {
		p.pen.Write(dst, image.Pt(x, at.Y), text.Dim, hint)
	}
}

// drawProbe shows the values under the pointer, beside it.
func (p *player) drawProbe(dst *image.RGBA) {
	at := p.magnifier.source(p.pointer, p.place, p.frame.Rect.Size())
	c := p.status.View.Colour(p.frame.RGBAAt(at.X, at.Y))
	at = at.Add(p.status.View.Tile.Min)
	rows := []row{{name: "pixel", value: fmt.Sprintf("%d, %d", at.X, at.Y)}}
	if level, alpha, ok := p.session.Probe(at); ok {
		rows = append(rows, row{name: "schema", value: fmt.Sprintf("%.5g", float64(level)/257)})
		rows = append(rows, row{name: "alpha", value: fmt.Sprint(alpha)})
	}
	rows = append(rows, row{name: "colour", value: fmt.Sprintf("%d %d %d", c.R, c.G, c.B)})

	em := p.pen.Size
	size, _ := p.tableSize(rows)
	corner := p.pointer.Add(image.Pt(em, em))
	if corner.X+size.X > dst.Rect.Max.X {
		corner.X -= size.X + 2*em
	}
	if corner.Y+size.Y > p.bar.Min.Y {
		corner.Y -= size.Y + 2*em
	}
	p.drawTable(dst, corner, rows)
}

// drawPauseSign puts two bars in the bottom right corner, clear of the clock and the caption.
func (p *player) drawPauseSign(dst *image.RGBA, inside image.Rectangle) {
	em := p.pen.Size
	disc := image.Rectangle{Min: inside.Max.Sub(image.Pt(3*em, 3*em)), Max: inside.Max}
	text.Panel(dst, disc, 3*em, text.Shade)
	bar := image.Rect(0, 0, em*2/5, em*7/5).Add(disc.Min.Add(image.Pt(0, em*4/5)))
	text.Panel(dst, bar.Add(image.Pt(em*9/10, 0)), em/8, text.Bright)
	text.Panel(dst, bar.Add(image.Pt(3*em-em*9/10-bar.Dx(), 0)), em/8, text.Bright)
}
