package window

import (
	"image"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A painter is where the session's frames go on their way to the screen.
type painter struct {
	frame, composite canvas
	lens             lens
	place            image.Rectangle // of the picture in the window
	target           image.RGBA      // what holds the session's last Draw
	changed          []image.Rectangle
	stretchTo        sdl.Rect // a field, since what is passed to C leaves the stack
}

func (p *painter) free() {
	p.frame.free()
	p.composite.free()
}

// draw brings the window up to date.
func (p *player) draw() error {
	w, start := p.window, p.now
	if !w.shown {
		w.sdl.Show()
		w.measure()
		w.shown, start = true, time.Now()
	}
	size := p.status.View.Tile.Size()
	if place := picture.Centred(size, image.Rectangle{Max: w.size}); place != p.place {
		p.place, p.dirty = place, true
	}
	var err error
	plain := !p.hasOverlay() && (size == p.place.Size() || w.screen.accelerated())
	if memory, ok := w.screen.memory(size, p.dirty); plain && ok {
		err = w.screen.send(p.drawOn(memory, p.dirty), p.dirty)
	} else {
		err = p.drawAside(size, plain)
	}
	if err != nil {
		return err
	}
	ready := time.Now()
	w.screen.flip()
	p.stats.Add(ready.Sub(start))
	p.limiter.drew(ready, time.Now(), w.refresh)
	p.stirred, p.dirty = ready, false
	return nil
}

// drawOn has the session draw on a picture whose corner is at 0, 0, and returns what changed.
func (p *player) drawOn(dst image.RGBA, afresh bool) []image.Rectangle {
	dst.Rect = p.status.View.Tile
	afresh = afresh || p.target.Rect != dst.Rect || &p.target.Pix[0] != &dst.Pix[0]
	p.target, p.changed = dst, p.changed[:0]
	for _, area := range p.session.Draw(&p.target, afresh) {
		p.changed = append(p.changed, area.Sub(dst.Rect.Min))
	}
	return p.changed
}

// drawAside draws a frame that must be turned, scaled, overlaid or sent to a GPU.
func (p *player) drawAside(size image.Point, plain bool) error {
	w := p.window
	renewed, err := p.frame.resize(size)
	if err != nil {
		return err
	}
	changed := p.drawOn(p.frame.RGBA, renewed)
	if plain {
		return w.screen.draw(&p.frame, changed, p.dirty, w.size)
	}
	if _, err := p.composite.resize(w.size); err != nil {
		return err
	}
	clear(p.composite.Pix)
	p.stretchTo = sdlRect(p.place)
	switch {
	case p.lens.doublings > 0:
		p.lens.draw(&p.composite.RGBA, p.place, &p.frame.RGBA)
	case size == p.place.Size():
		err = p.frame.surface.Blit(nil, p.composite.surface, &p.stretchTo)
	default:
		err = p.frame.surface.SoftStretchLinear(nil, p.composite.surface, &p.stretchTo)
	}
	if err != nil {
		return err
	}
	if order := p.status.View.Order; p.hasOverlay() {
		p.drawOverlay(order(&p.composite.RGBA))
		order(&p.composite.RGBA)
	}
	return w.screen.draw(&p.composite, nil, true, w.size)
}
