package player

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/output/dialog"
	"github.com/fxdemo/fxdemo/internal/output/ui"
)

// A prompt is a question that has the window until it is answered.
type prompt struct {
	title, body string
	content     func(rest *image.Rectangle) // may be nil
	width       float64                     // in ems
	yes         string                      // the button that Enter presses
	accept      func()
}

func (p *player) confirm(title, body, yes string, accept func()) {
	p.prompt = &prompt{title: title, body: body, width: 30, yes: yes, accept: accept}
}

// drawSheet lays a card over the whole window, as tall as fill needs. A press outside it calls dismiss.
func (p *player) drawSheet(ems float64, fill func(rest *image.Rectangle), dismiss func()) {
	u := &p.ui
	window := image.Rectangle{Max: u.Size}
	u.Above(window, func() {
		pad := u.Units(1.4)
		width := min(u.Units(ems), window.Dx()-u.Em)
		inset := func(rest *image.Rectangle) {
			*rest = ui.Pad(*rest, pad, 0)
			ui.CutTop(rest, pad*3/4)
			fill(rest)
			ui.CutTop(rest, pad)
		}
		card := ui.Middle(window, width, min(u.Measure(width, inset), window.Dy()-u.Em))
		u.Fill(window, 0, ui.Veil)
		u.Card(card, ui.Panel)
		if u.Scroll("sheet", card, inset); u.Pressed && u.Over(window) && !u.Pointer.In(card) {
			dismiss()
		}
	})
}

func (p *player) drawPrompt(q *prompt) {
	u := &p.ui
	answer := func(yes bool) {
		if p.prompt == q {
			if p.prompt = nil; yes {
				q.accept()
			}
		}
	}
	p.drawSheet(q.width, func(rest *image.Rectangle) {
		u.Text(ui.CutTop(rest, u.Units(2.4)), u.Large(), q.title)
		if q.body != "" {
			u.Paragraph(rest, u.Plain().In(ui.Dim), q.body, 8)
		}
		if q.content != nil {
			q.content(rest)
		}
		ui.CutTop(rest, u.Units(1.1))
		row := ui.CutTop(rest, u.Units(2.6))
		for _, b := range []ui.Button{{Text: q.yes, Look: ui.Primary}, {Text: "Cancel", Look: ui.Solid}} {
			if u.Button(ui.CutRight(&row, max(u.Units(6.5), u.ButtonWidth(b))), b) {
				answer(b.Look == ui.Primary)
			}
			ui.CutRight(&row, u.Units(0.6))
		}
		if u.Key == "Escape" || u.Key == "Return" || u.Key == "Keypad Enter" {
			answer(u.Key != "Escape")
			u.Take()
		}
	}, func() {})
}

// ask gets paths from the system's dialog, or where there is none has one typed. Then is not called if the user
// cancels. It is told whether the user has been warned of a file that exists.
func (p *player) ask(r dialog.Request, then func(paths []string, warned bool)) {
	if p.asking {
		return
	}
	p.asking = true
	p.spawnThen(func(ctx context.Context) (func(), error) {
		paths, err := p.Ask(ctx, r)
		return func() {
			p.ui.Gesture++
			if err != nil {
				p.askByTyping(r, then)
			} else if len(paths) > 0 {
				then(paths, true)
			}
		}, nil
	}, func() { p.asking = false })
}

func (p *player) askByTyping(r dialog.Request, then func(paths []string, warned bool)) {
	u, typed := &p.ui, r.Suggestion
	yes, body := "Open", "Type or paste a path. You can also drop files on the window."
	if r.Kind == dialog.NewFile {
		yes, body = "Save", "Where should it go?"
	}
	p.prompt = &prompt{title: r.Title, body: body, width: 44, yes: yes, content: func(rest *image.Rectangle) {
		ui.CutTop(rest, u.Units(0.6))
		if !u.Typing() {
			u.Focus("path", typed)
		}
		typed, _ = u.Field("path", ui.CutTop(rest, u.Units(2.4)), typed, ui.Primary)
	}, accept: func() {
		if paths := pathsIn(typed); len(paths) > 0 {
			then(paths, false)
		}
	}}
}

// askWhere gets the name of a file to write, with one of some extensions. It never gives one that exists unless
// the user has agreed.
func (p *player) askWhere(title, suggestion string, extensions []string, then func(path string)) {
	request := dialog.Request{Kind: dialog.NewFile, Title: title, Suggestion: suggestion + extensions[0]}
	p.ask(request, func(paths []string, warned bool) {
		path := paths[0]
		if strings.HasSuffix(path, "/") || strings.HasSuffix(path, string(filepath.Separator)) {
			path += filepath.Base(suggestion)
		}
		if !slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
			path, warned = path+extensions[0], false
		}
		p.spawn(func(context.Context) (func(), error) {
			if _, missing := os.Lstat(path); missing != nil || warned {
				return func() { then(path) }, nil
			}
			return func() {
				p.confirm("Replace "+filepath.Base(path)+"?", "There is already a file of that name in "+filepath.Dir(path)+".",
					"Replace", func() { then(path) })
			}, nil
		})
	})
}
