package kiosk

import (
	"cmp"
	"fmt"
	"image"
	"log"
	"path/filepath"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/effect"
	"github.com/fxdemo/fxdemo/internal/picture"
	contract "github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/text"
)

type slideKind int

const (
	scene  slideKind = iota + 1
	notice           // there is nothing to play
	night            // the -off hours
)

// A slide is a scene that is ready to be drawn, and the fade into it.
type slide struct {
	identity
	stage      *show.Stage // its own canvases
	scene      show.Scene
	spare      *show.Canvas // for a moving scene to draw on during its fade
	wipe       *show.Wipe
	hold, over time.Duration
	clock      bool
	replaces   bool // it is the slide that is showing, with other settings
}

// prepare returns nil if the item cannot be shown.
func (l *library) prepare(id identity, open func(*slide, *entry) error) *slide {
	e := &l.list.entries[id.entry]
	o := e.options
	s := &slide{identity: id, stage: &show.Stage{Size: l.size}, hold: o.Hold, over: o.Over, clock: o.Clock}
	name := cmp.Or(id.path, fmt.Sprintf("the scene at line %d", e.line))
	if !l.attempt(name, "skipped", func() error { return open(s, e) }) {
		s.stage.Close()
		return nil
	}
	s.wipe = l.wipe(o)
	return s
}

func (l *library) picture(s *slide, e *entry) error {
	img, err := show.LoadPicture(s.path, l.size, e.options.Fit)
	if err != nil {
		return err
	}
	canvas, err := s.stage.Still(img)
	if err != nil {
		return err
	}
	name := filepath.Base(s.path)
	l.caption(canvas, e, strings.TrimSuffix(name, filepath.Ext(name))).Frame(canvas, 0) // drawn once, for good
	s.scene = canvas
	return nil
}

func (l *library) effect(s *slide, e *entry) error {
	var pictures []string
	for _, path := range e.pictures {
		pictures = append(pictures, Find(path, func(error) {})...)
	}
	if len(e.pictures) > 0 && len(pictures) == 0 {
		return fmt.Errorf("%s: no pictures for the %s", strings.Join(e.pictures, ", "), e.options.Mode)
	}
	load := func(path string) (p *picture.Picture, _ error) {
		l.attempt(path, "skipped", func() (err error) {
			p, err = picture.Load(path)
			return err
		})
		return p, nil
	}
	scene, err := show.OpenEffect(e.options, effect.Context{View: contract.Whole(l.size), Pictures: pictures, Load: load})
	if err != nil {
		return err
	}
	s.scene = l.caption(scene, e, "")
	s.spare, err = s.stage.Canvas()
	return err
}

// caption lays the entry's text, or else a name, over a scene. Text shows unless
// captions were turned off, and a name only if they were turned on.
func (l *library) caption(scene show.Scene, e *entry, name string) show.Scene {
	words := strings.TrimSpace(cmp.Or(e.text, name))
	if o := e.options; words == "" || !o.Caption && (e.text == "" || o.Given("caption")) {
		return scene
	}
	pen := wallPen(l.size)
	label := pen.Label(words, l.size.X-2*pen.Size)
	label.Rect = label.Rect.Add(image.Pt(pen.Size, l.size.Y-pen.Size-label.Rect.Dy()))
	return &show.Labelled{Scene: scene, Label: label}
}

// wallPen writes large enough to read across a room.
func wallPen(stage image.Point) *text.Pen { return text.NewPen(max(10, min(stage.X, stage.Y)/28)) }

// interlude returns a slide that gives way as soon as there is another, or nil
// if one of its kind is showing.
func (l *library) interlude(kind slideKind) *slide {
	if l.showing.kind == kind {
		return nil
	}
	top := l.list.Top
	s := &slide{identity: identity{kind: kind}, stage: &show.Stage{Size: l.size}, over: top.Over, wipe: crossfade(l.size, top)}
	canvas, err := s.stage.Canvas()
	if err != nil {
		log.Print(err)
		return nil
	}
	s.scene = canvas
	if kind == night {
		text.Panel(canvas.RGBA, canvas.Rect, 0, image.Black.C)
		return s
	}
	s.clock = top.Clock
	drawNotice(canvas.RGBA, "No pictures to show", "The show starts by itself when there are some.")
	return s
}

func drawNotice(dst *image.RGBA, title, detail string) {
	size := dst.Rect.Size()
	large := wallPen(size)
	small := text.NewPen(max(8, large.Size*3/5))
	text.Panel(dst, dst.Rect, 0, text.Paper)
	large.Write(dst, image.Pt((size.X-large.Width(title))/2, size.Y/2-large.Line()), text.Bright, title)
	small.Write(dst, image.Pt((size.X-small.Width(detail))/2, size.Y/2+small.Size/4), text.Dim, detail)
}
