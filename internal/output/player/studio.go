package player

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/output/ui"
)

// The studio is the stage, with the transport under it and a panel at its side.
type studio struct {
	open     bool
	chosen   string // the name of the control that the keys change
	reveal   bool   // it is to be scrolled into view
	nudge    int    // steps that a key is moving it by
	targets  []target
	keyTable []Key

	controlled *options.Options
	controls   []options.Control // of those
}

// The sizes of the side panel and of the transport, and the margin round the stage, in tenths of an em.
const panelWidth, transportHeight, margin = 230, 52, 12

func studioLayout(window image.Rectangle, em int) (room, transport, panel image.Rectangle) {
	panel = ui.CutRight(&window, em*panelWidth/10)
	transport = ui.CutBottom(&window, em*transportHeight/10)
	return atLeastAPixel(ui.Pad(window, em*margin/10, em*margin/10)), transport, panel
}

func atLeastAPixel(r image.Rectangle) image.Rectangle {
	return r.Union(image.Rectangle{r.Min, r.Min.Add(image.Pt(1, 1))})
}

// StudioSize returns that of a window in which the studio has room for a stage, on a display of some scale.
func StudioSize(stage image.Point, scale float64) image.Point {
	size := image.Pt(int(1280*scale), int(800*scale))
	for em := 0; em < emOf(WindowState{Size: size, Scale: scale}); { // a larger window has larger type
		em = emOf(WindowState{Size: size, Scale: scale})
		room, _, _ := studioLayout(image.Rectangle{Max: size}, em)
		size = size.Add(image.Pt(max(0, stage.X-room.Dx()), max(0, stage.Y-room.Dy())))
	}
	return size
}

// button draws one whose hint is its key's line in the list of keys.
func (p *player) button(area image.Rectangle, b ui.Button) bool {
	if i := slices.IndexFunc(p.keyTable, func(key Key) bool { return key.Label == b.Key }); i >= 0 && b.Hint == "" {
		b.Hint = sentence(p.keyTable[i].Help)
	}
	return p.ui.Button(area, b)
}

// sentence starts some words with a capital, unless the first is a file's name.
func sentence(words string) string {
	first, _, _ := strings.Cut(words, " ")
	if words == "" || strings.ContainsAny(first, "./\\=") {
		return words
	}
	letter, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(letter)) + words[size:]
}

func (p *player) drawStudio() {
	u := &p.ui
	u.Fill(p.room, 0, ui.Ground)
	var transport, panel image.Rectangle
	p.room, transport, panel = studioLayout(p.room, u.Em)
	p.drawStage()
	p.drawTransport(transport)
	u.Fill(panel, 0, ui.Panel)
	u.Fill(ui.CutLeft(&panel, u.Units(0.07)), 0, ui.Raised)
	p.drawToolbar(ui.Pad(ui.CutTop(&panel, u.Units(3.4)), u.Units(0.6), u.Units(0.5)))
	side := u.Units(1)
	if p.attended() {
		p.drawFooter(&panel)
	}
	if p.isFade() {
		p.drawWells(ui.Pad(ui.CutTop(&panel, u.Units(7.6)), side, 0))
	}
	if c := p.control("schema"); c != nil {
		p.drawTransition(ui.Pad(ui.CutTop(&panel, u.Units(4.2)), side, 0), c)
		ui.CutTop(&panel, u.Units(0.5))
	}
	p.drawFindings(&panel)
	u.Scroll("controls", panel, p.drawControls)
}

func (p *player) drawToolbar(bar image.Rectangle) {
	u := &p.ui
	button := func(cut func(*image.Rectangle, int) image.Rectangle, b ui.Button, enabled bool) bool {
		if !enabled {
			b.Look = ui.Disabled
		}
		return p.button(cut(&bar, u.ButtonWidth(b)), b)
	}
	if p.attended() && button(ui.CutLeft, ui.Button{Icon: "open", Text: "Open", Key: "Ctrl+O"}, true) {
		p.askFor(options.Anywhere)
	}
	if button(ui.CutRight, ui.Button{Icon: "close", Hint: "Hide the controls", Key: "I"}, true) {
		p.open = false
	}
	if button(ui.CutRight, ui.Button{Icon: "help", Key: "H, ?"}, true) {
		p.help = true
	}
	if button(ui.CutRight, ui.Button{Icon: "redo", Hint: "Redo", Key: "Ctrl+Shift+Z"}, len(p.future) > 0) {
		p.undo(true)
	}
	if button(ui.CutRight, ui.Button{Icon: "undo", Hint: "Undo", Key: "Ctrl+Z"}, len(p.past) > 0) {
		p.undo(false)
	}
}

// thumbnailSize is a well's.
func thumbnailSize(em int) image.Point { return image.Pt(em*90/10, em*54/10) }

func (p *player) drawWells(area image.Rectangle) {
	u, size := &p.ui, thumbnailSize(p.ui.Em)
	for i, cut := range []func(*image.Rectangle, int) image.Rectangle{ui.CutLeft, ui.CutRight} {
		well, name := cut(&area, size.X), p.status.Settings.Names()[i]
		p.targets = append(p.targets, target{well, func(paths []string) { p.take(paths, sides[i]) }})
		touch := u.Touch(string(sides[i]), well)
		u.Hint(well, name+". Click to choose another, or drop one here", strconv.Itoa(i+1))
		place := ui.CutTop(&well, size.Y)
		if touch.Hot {
			u.Fill(place.Inset(-u.Units(0.15)), u.Units(0.6), ui.Accent)
		}
		p.drawThumbnail(place, p.thumbnails[i])
		line := ui.CutTop(&well, u.Units(1.7))
		u.Text(ui.CutLeft(&line, u.Width(string(sides[i]), u.Small())+u.Units(0.4)), u.Small().In(ui.Faint), string(sides[i]))
		u.Text(line, u.Small(), name)
		if touch.Clicked && p.attended() {
			p.askFor(sides[i])
		}
	}
	swap := ui.Middle(ui.CutTop(&area, size.Y), u.Units(2.4), u.Units(2.4))
	if p.attended() && p.button(swap, ui.Button{Icon: "swap", Key: "X"}) {
		p.swap()
	}
}

func (p *player) drawThumbnail(place image.Rectangle, thumbnail *image.RGBA) {
	if radius := p.ui.Units(0.45); thumbnail != nil && thumbnail.Rect.Size() == place.Size() {
		p.ui.Picture(place.Min, thumbnail, radius)
	} else {
		p.ui.Fill(place, radius, ui.Ground)
	}
}

// previewSize is that of the transition's own picture.
func previewSize(em int) image.Point { return image.Pt(em*54/10, em*32/10) }

// drawTransition draws the card that leads to the gallery.
func (p *player) drawTransition(card image.Rectangle, c *options.Control) {
	u, title, detail, ground := &p.ui, "Several, in turn", "Click to choose one", ui.Raised
	if specs := p.status.Settings.Slide.Transitions; len(specs) == 1 {
		title, detail = specs[0].Title(), sentence(cmp.Or(specs[0].Help(), "Click to choose another"))
	}
	p.targets = append(p.targets, target{card, func(paths []string) { p.take(paths, options.TransitionWell) }})
	touch := u.Touch("transition", card)
	if touch.Hot {
		ground = ui.Hovered
	}
	if p.chosen == c.Name {
		u.Fill(card.Inset(-u.Units(0.1)), u.Units(0.65), ui.Accent)
	}
	u.Fill(card, u.Units(0.55), ground)
	u.Hint(card, "Choose a transition from the gallery, or drop a shader, a preset or a schema here", "G; B for the next")
	inside := ui.Pad(card, u.Units(0.5), (card.Dy()-previewSize(u.Em).Y)/2)
	if size := previewSize(u.Em); p.isFade() {
		p.drawThumbnail(ui.Middle(ui.CutLeft(&inside, size.X), size.X, size.Y), p.thumbnails[2])
	}
	ui.CutLeft(&inside, u.Units(0.7))
	u.Icon(ui.CutRight(&inside, u.Units(1.3)), "right", ui.Dim)
	u.Text(ui.CutTop(&inside, u.Units(1.75)), u.Plain(), title)
	u.Text(inside, u.Small(), detail)
	if touch.Clicked && p.canChoose() {
		p.openChooser()
	}
}

func (p *player) drawFooter(panel *image.Rectangle) {
	u := &p.ui
	footer := ui.CutBottom(panel, u.Em*transportHeight/10)
	u.Fill(ui.CutTop(&footer, u.Units(0.07)), 0, ui.Raised)
	footer = ui.Middle(footer, footer.Dx()-2*u.Em, u.Units(2.7))
	if p.job != nil {
		p.drawProgress(footer)
		return
	}
	if p.isFade() {
		save := ui.CutLeft(&footer, (footer.Dx()-u.Units(0.6))/2)
		ui.CutLeft(&footer, u.Units(0.6))
		if p.button(save, ui.Button{Icon: "save", Text: "Save preset", Key: "Ctrl+S", Look: ui.Solid}) {
			p.savePreset()
		}
	}
	export := ui.Button{Icon: "export", Text: "Export", Hint: "Write a video, a GIF, a picture and more", Key: "Ctrl+E",
		Look: ui.Primary}
	if p.button(footer, export) {
		p.openExport()
	}
}
