package player

import (
	"image"
	"image/color"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/output/ui"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// A painter is where the session's frames go on their way to the screen.
type painter struct {
	room, place image.Rectangle // that the stage may have in the window, and that it has
	plain       bool            // the window has nothing but the frame, which needs no scaling of ours

	frame, scaled, composite *image.RGBA // scaled is nil if the frame goes in its place as it is
	magnifier, magnified     magnifier   // as it is, and as it was last drawn
	gain                     int         // by which a dark schema was brightened
	target                   image.RGBA  // what holds the session's last Draw
	changed                  []image.Rectangle
	sampler                  kernel.Sampler
}

// compose describes the window as it should be, after some input. It reports whether a control has taken that.
func (p *player) compose(in ui.Input) (used bool) {
	in.Size, in.Em, in.Now, in.Pointer = p.screen.Size, emOf(p.screen), p.now, p.pointer
	window, size := image.Rectangle{Max: in.Size}, p.status.View.Tile.Size()
	place := picture.Centred(size, window)
	plain := !p.hasOverlay() && (size == place.Size() || p.screen.Scales)
	p.dirty, p.plain, p.targets = p.dirty || plain != p.plain || plain && place != p.place, plain, p.targets[:0]
	if plain {
		p.room, p.place = window, place
		return false
	}
	return p.ui.Pass(in, func() {
		p.room = window
		switch {
		case p.status.Settings.Window.Chooser:
			p.drawChooser()
		case p.open:
			p.drawStudio()
		default:
			p.ui.Fill(window, 0, color.RGBA{A: 255})
			p.drawStage()
		}
		p.drawOverlay()
	})
}

// emOf returns the size of type. It follows the display, grows with a large window and shrinks in a small one.
func emOf(screen WindowState) int {
	size := screen.Size
	return max(8, min(max(int(13*screen.Scale+0.5), min(size.X/120, size.Y/68)), size.X/58, size.Y/42))
}

// drawStage puts the frame in the middle of the room.
func (p *player) drawStage() {
	size := p.status.View.Tile.Size()
	if p.place = picture.Centred(size, p.room); (p.place.Size().Sub(size)).In(image.Rect(0, 0, 3, 3)) {
		p.place = ui.Middle(p.room, size.X, size.Y) // it was made for this room, and rounded
	}
	if p.place.Empty() {
		return
	}
	p.frame = sized(p.frame, size)
	shown, was := p.frame, p.scaled
	if p.scaled = nil; size != p.place.Size() || p.magnifier.doublings > 0 || p.showsSchema() {
		p.scaled = sized(was, p.place.Size())
		shown = p.scaled
	}
	fresh := p.target.Rect.Size() != size || &p.target.Pix[0] != &p.frame.Pix[0]
	p.dirty = p.dirty || fresh || p.scaled != was || p.scaled != nil && p.magnifier != p.magnified
	p.ui.Picture(p.place.Min, shown, 0)
}

// draw brings the window up to date.
func (p *player) draw() (err error) {
	size := p.status.View.Tile.Size()
	if !p.plain {
		err = p.drawComposite()
	} else if memory, ok := p.window.Memory(size, p.dirty); ok {
		err = p.window.Send(nil, p.drawOn(memory, p.dirty), p.dirty)
	} else { // it must be turned, or sent to a GPU
		p.frame = sized(p.frame, size)
		err = p.window.Send(p.frame, p.drawOn(*p.frame, false), p.dirty)
	}
	ready := time.Now()
	p.window.Flip()
	p.stats.Add(ready.Sub(p.now))
	p.limiter.drew(ready, time.Now(), p.screen.Refresh)
	p.stirred, p.dirty = p.now, false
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

func (p *player) drawComposite() error {
	if p.composite == nil || p.composite.Rect.Size() != p.screen.Size {
		p.composite, p.dirty = sized(nil, p.screen.Size), true
	}
	if p.dirty {
		p.ui.Damage(p.composite.Rect)
	}
	if !p.place.Empty() && (p.dirty || p.status.Outdated) {
		changed := p.drawOn(*p.frame, false)
		switch {
		case p.scaled != nil && (p.dirty || len(changed) > 0):
			p.scale()
			p.ui.Damage(p.place)
		case len(changed) > 0:
			var all image.Rectangle
			for _, area := range changed {
				all = all.Union(area)
			}
			p.ui.Damage(all.Add(p.place.Min))
		}
	}
	return p.window.Send(p.composite, p.ui.Paint(p.composite), p.dirty)
}

// scale makes what stands in the frame's place.
func (p *player) scale() {
	size := p.frame.Rect.Size()
	if p.magnified = p.magnifier; p.magnifier.doublings > 0 || min(size.X, size.Y) < 2 {
		p.magnifier.draw(p.scaled, p.scaled.Rect, p.frame)
	} else {
		p.stretch()
	}
	if p.showsSchema() { // only here: screenshots and exports keep its true levels
		p.gain = schema.Gain(p.frame)
		schema.Brighten(p.scaled, p.scaled.Rect, p.gain)
	}
}

// showsSchema reports whether the frame is a schema and nothing else.
func (p *player) showsSchema() bool {
	if p.status.Settings.Slide.View != scene.Schema || p.status.Fade == nil {
		return false
	}
	_, ok := p.status.Fade.Transition.(transition.Schematic)
	return ok
}

// stretch scales the frame to its place.
func (p *painter) stretch() {
	const one = 1 << 16
	stepX, stepY := p.frame.Rect.Dx()*one/p.place.Dx(), p.frame.Rect.Dy()*one/p.place.Dy()
	for y := range p.place.Dy() {
		p.sampler.Reset(p.place.Dx())
		kernel.Line(p.sampler.Points, kernel.Pt((stepX-one)/2, y*stepY+(stepY-one)/2), kernel.Pt(stepX, 0))
		p.sampler.Add(p.frame, 256)
		kernel.Resolve(pixels.Row(p.scaled, y, 0, p.place.Dx()), p.sampler.Sums)
	}
}
