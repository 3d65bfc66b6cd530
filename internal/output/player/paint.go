package player

import (
	"image"
	"image/draw"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A painter is where the session's frames go on their way to the screen.
type painter struct {
	frame, composite *image.RGBA
	magnifier        magnifier
	place            image.Rectangle // of the picture in the window
	target           image.RGBA      // what holds the session's last Draw
	changed          []image.Rectangle
	sampler          kernel.Sampler
}

// draw brings the window up to date.
func (p *player) draw() (err error) {
	size := p.status.View.Tile.Size()
	if place := picture.Centred(size, image.Rectangle{Max: p.screen.Size}); place != p.place {
		p.place, p.dirty = place, true
	}
	plain := !p.hasOverlay() && (size == p.place.Size() || p.screen.Scales)
	if memory, ok := p.window.Memory(size, p.dirty); plain && ok {
		err = p.window.Send(nil, p.drawOn(memory, p.dirty), p.dirty)
	} else {
		err = p.drawAside(size, plain)
	}
	ready := time.Now()
	p.window.Flip()
	p.stats.Add(ready.Sub(p.now))
	p.limiter.drew(ready, time.Now(), p.screen.Refresh)
	p.stirred, p.dirty = ready, false
	return err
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

// sized returns a picture of some size, which is the one given if that has it.
func sized(img *image.RGBA, size image.Point) *image.RGBA {
	if img == nil || img.Rect.Size() != size {
		return image.NewRGBA(image.Rectangle{Max: size})
	}
	return img
}

// drawAside draws a frame that must be turned, scaled, overlaid or sent to a GPU.
func (p *player) drawAside(size image.Point, plain bool) error {
	p.frame = sized(p.frame, size)
	changed := p.drawOn(*p.frame, false)
	if plain {
		return p.window.Send(p.frame, changed, p.dirty)
	}
	p.composite = sized(p.composite, p.screen.Size)
	clear(p.composite.Pix)
	switch {
	case p.magnifier.doublings > 0 || min(size.X, size.Y) < 2:
		p.magnifier.draw(p.composite, p.place, p.frame)
	case size == p.place.Size():
		draw.Draw(p.composite, p.place, p.frame, image.Point{}, draw.Src)
	default:
		p.stretch()
	}
	if order := p.status.View.Order; p.hasOverlay() {
		p.drawOverlay(order(p.composite))
		order(p.composite)
	}
	return p.window.Send(p.composite, nil, true)
}

// stretch fills the place with the frame.
func (p *painter) stretch() {
	const one = 1 << 16
	stepX, stepY := p.frame.Rect.Dx()*one/p.place.Dx(), p.frame.Rect.Dy()*one/p.place.Dy()
	for y := range p.place.Dy() {
		p.sampler.Reset(p.place.Dx())
		kernel.Line(p.sampler.Points, kernel.Pt((stepX-one)/2, y*stepY+(stepY-one)/2), kernel.Pt(stepX, 0))
		p.sampler.Add(p.frame, 256)
		kernel.Resolve(pixels.Row(p.composite, p.place.Min.Y+y, p.place.Min.X, p.place.Max.X), p.sampler.Sums)
	}
}
