package player

import (
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/service"
	"github.com/fxdemo/fxdemo/internal/output/ui"
	"github.com/fxdemo/fxdemo/internal/scene"
)

const (
	inviteFor   = 3 * time.Second        // after the pointer has moved
	loadingSoon = 150 * time.Millisecond // before which nobody needs telling
)

// The overlay is what lies over the stage, with the studio or without.
type overlay struct {
	help, asking bool
	prompt       *prompt
	card         card
	message      string
	isComplaint  bool
	messageEnd   time.Time
}

func (p *player) say(message string) {
	p.message, p.isComplaint = message, false
	p.messageEnd = p.now.Add(2*time.Second + time.Duration(len(message))*40*time.Millisecond)
}

func (p *player) complain(err error) {
	reason, _, _ := strings.Cut(err.Error(), service.Continuation)
	p.say(sentence(reason))
	p.isComplaint, p.messageEnd = true, p.messageEnd.Add(3*time.Second)
}

// inviting reports whether a bare window shows the way to the studio. A fade's stays bare until it is touched.
func (p *player) inviting() bool {
	return !p.open && p.attended() && !p.status.Choosing && (p.touched || !p.isFade()) && p.dragging == nothing &&
		p.pointer != nowhere && (p.now.Sub(p.moved) < inviteFor || p.ui.Covered())
}

func (p *player) saying() bool { return p.message != "" && p.now.Before(p.messageEnd) }

func (p *player) hasOverlay() bool {
	return p.open || p.help || p.prompt != nil || p.saying() || p.status.Held || p.card.link != "" || p.loading() ||
		p.magnifier.doublings > 0 || p.showsSchema() || p.inviting() || p.status.Settings.Window.Chooser
}

func (p *player) drawOverlay() {
	u := &p.ui
	inside := ui.Pad(p.room, u.Em, u.Em)
	if p.open && p.status.Trouble != nil {
		p.drawTrouble(&inside)
	}
	p.drawBadges(inside)
	switch {
	case p.inviting():
		p.drawInvitation(&inside)
	case p.open:
		p.drawProbe(inside)
	case p.status.Held:
		sign := ui.CutBottom(&inside, u.Units(3))
		sign = ui.CutRight(&sign, u.Units(3)) // clear of the clock and the caption
		u.Fill(sign, sign.Dx(), ui.Panel)
		u.Icon(sign, "pause", ui.Bright)
	}
	p.card.draw(u)
	switch {
	case p.loading() && p.now.Sub(p.started) > loadingSoon:
		p.drawMessage(inside, "Opening…", ui.Bright)
	case p.saying() && p.isComplaint:
		p.drawMessage(inside, p.message, ui.Danger)
	case p.saying():
		p.drawMessage(inside, p.message, ui.Bright)
	}
	if p.prompt != nil {
		p.drawPrompt(p.prompt)
	} else if p.help {
		p.drawSheet(76, p.drawHelp, func() { p.help = false })
	}
}

func (p *player) drawMessage(inside image.Rectangle, words string, ink color.RGBA) {
	u, pad, width := &p.ui, p.ui.Units(0.9), 0
	style := u.Plain().In(ink).At(ui.Centre)
	lines := u.Wrap(words, style, min(inside.Dx()-2*pad, u.Units(52)), 4)
	for _, line := range lines {
		width = max(width, u.Width(line, style))
	}
	height := len(lines)*style.Line() + pad
	box := ui.Middle(ui.CutBottom(&inside, height), width+2*pad, height)
	u.Card(box, ui.Panel)
	ui.CutTop(&box, pad/2)
	for _, line := range lines {
		u.Text(ui.CutTop(&box, style.Line()), style, line)
	}
}

// drawTrouble says why the picture is the last good one, and marks the place in a shader's line.
func (p *player) drawTrouble(inside *image.Rectangle) {
	u, parts := &p.ui, strings.Split(p.status.Trouble.Error(), service.Continuation)
	fill := func(rest *image.Rectangle) {
		*rest = ui.Pad(*rest, u.Em, 0)
		ui.CutTop(rest, u.Units(0.6))
		u.Paragraph(rest, u.Plain().In(ui.Danger), sentence(parts[0]), 4)
		if len(parts) == 3 {
			line, letters := ui.CutTop(rest, u.Units(1.9)), []rune(parts[1])
			x := u.Width(string(letters[:min(len(letters), len(parts[2])-1)]), u.Plain())
			u.Text(line, u.Plain(), parts[1])
			line.Min.X += x
			line = ui.CutLeft(&line, u.Em)
			u.Fill(ui.CutBottom(&line, u.Units(0.2)), u.Em, ui.Danger)
		}
		ui.CutTop(rest, u.Units(0.6))
	}
	box := ui.CutTop(inside, u.Measure(inside.Dx(), fill))
	ui.CutTop(inside, u.Units(0.6))
	u.Card(box, ui.Panel)
	fill(&box)
}

// drawPill draws a few words at one end of a strip.
func (p *player) drawPill(strip image.Rectangle, cut func(*image.Rectangle, int) image.Rectangle, words string) {
	u := &p.ui
	pill := cut(&strip, u.Width(words, u.Small())+u.Units(1.4))
	u.Fill(pill, u.Units(0.45), ui.Veil)
	u.Text(pill, u.Small().In(ui.Bright).At(ui.Centre), words)
}

// drawBadges says in the top right corner how the picture is not simply the show's.
func (p *player) drawBadges(inside image.Rectangle) {
	badge := func(words string) {
		p.drawPill(ui.CutTop(&inside, p.ui.Units(1.9)), ui.CutRight, words)
		ui.CutTop(&inside, p.ui.Units(0.3))
	}
	if o := p.status.Settings; p.open && o.Fade.Against.Given {
		where := "right half: "
		if o.Slide.View == scene.Difference {
			where = "difference from "
		}
		badge(where + filepath.Base(o.Fade.Against.Value.String()))
	}
	if p.showsSchema() && p.gain > 1 {
		badge(fmt.Sprintf("dark schema: gain ×%d", p.gain))
	}
	if p.magnifier.doublings > 0 {
		badge(fmt.Sprintf("zoom ×%d", p.magnifier.factor()))
	}
}

// drawProbe gives the values under the pointer, of a picture that stands still.
func (p *player) drawProbe(inside image.Rectangle) {
	if !p.ui.Over(p.place) || p.playing() || p.dragging != nothing || p.ui.Busy() {
		return
	}
	at := p.magnifier.source(p.pointer, p.place, p.frame.Rect.Size())
	c := p.status.View.Colour(p.frame.RGBAAt(at.X, at.Y))
	at = at.Add(p.status.View.Tile.Min)
	words := fmt.Sprintf("pixel %d, %d", at.X, at.Y)
	if level, alpha, ok := p.session.Probe(at); ok {
		words += fmt.Sprintf("  ·  schema %.5g  ·  alpha %d", float64(level)/257, alpha)
	}
	p.drawPill(ui.CutBottom(&inside, p.ui.Units(1.9)), ui.CutLeft,
		fmt.Sprintf("%s  ·  colour %d %d %d", words, c.R, c.G, c.B))
}

// drawInvitation cuts off a bar, with the way into the studio.
func (p *player) drawInvitation(inside *image.Rectangle) {
	u := &p.ui
	type action struct {
		ui.Button
		do func()
	}
	open := action{ui.Button{Icon: "open", Text: "Open…", Key: "Ctrl+O"}, func() { p.askFor(options.Anywhere) }}
	words, actions := "", []action{
		{p.playButton(), p.togglePause}, open,
		{ui.Button{Icon: "tune", Text: "Studio", Key: "I"}, func() { p.open = true }},
		{ui.Button{Icon: "export", Text: "Export", Key: "Ctrl+E"}, p.openExport},
		{ui.Button{Icon: "full", Key: "F"}, p.toggleFullscreen},
	}
	cut := ui.CutBottom
	if o := p.status.Settings; len(o.Paths) == 0 && o.Slide.Effect == nil { // the demo, which has words at the bottom
		open.Look, cut = ui.Primary, ui.CutTop
		words, actions = "Drop two photos or a folder here to begin", []action{open, {
			ui.Button{Text: "Try the samples", Hint: "Open the studio on two pictures of ours", Look: ui.Solid},
			func() { p.take(options.SamplePictures, options.Anywhere) },
		}}
	}
	pad := u.Units(0.45)
	width := pad + u.Width(words, u.Plain()) + min(1, len(words))*u.Units(2)
	for _, a := range actions {
		width += u.ButtonWidth(a.Button) + pad
	}
	bar := ui.Middle(cut(inside, u.Units(3.4)), min(width, inside.Dx()), u.Units(3.4))
	cut(inside, u.Units(0.6))
	u.Above(bar, func() {
		u.Card(bar, ui.Panel)
		rest := ui.Pad(bar, pad, pad)
		for _, a := range slices.Backward(actions) {
			if p.button(ui.CutRight(&rest, u.ButtonWidth(a.Button)), a.Button) {
				a.do()
			}
			ui.CutRight(&rest, pad)
		}
		u.Text(rest, u.Plain().At(ui.Centre), words)
	})
}

// drawHelp lists the keys, in two columns if there is room.
func (p *player) drawHelp(rest *image.Rectangle) {
	u, keys := &p.ui, p.keys()
	title := ui.CutTop(rest, u.Units(2.6))
	if u.Button(ui.CutRight(&title, u.Units(2.6)), ui.Button{Icon: "close", Hint: "Close", Key: "H, Esc"}) {
		p.help = false
	}
	u.Text(title, u.Large(), "Keys")
	columns, all := min(2, max(1, rest.Dx()/u.Units(26))), *rest
	for some := range slices.Chunk(keys, (len(keys)+columns-1)/columns) {
		column := ui.CutLeft(&all, rest.Dx()/columns)
		for _, key := range some {
			ui.CutTop(&column, u.Units(0.25))
			words := column
			label := ui.CutLeft(&words, u.Units(9.2))
			ui.CutRight(&words, u.Em)
			u.Text(ui.CutTop(&label, u.Small().Line()), u.Small().In(ui.Accent), key.Label)
			u.Paragraph(&words, u.Small().In(ui.Bright), sentence(key.Help), 3)
			column.Min.Y = words.Min.Y
		}
		rest.Min.Y = max(rest.Min.Y, column.Min.Y)
	}
}
