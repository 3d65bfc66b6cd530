package transition3d

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/quad3d"
)

const tileEye = 2 // each tile is seen from this many of its own lengths away

// A tile turns over within its own area, so it hides no neighbour.
type tile struct {
	area    image.Rectangle
	start   float64 // the progress at which it sets off
	way     direction
	picture image.RGBA // its part of the scene that it shows
}

// pose turns the tile so far, from 0 to 1, and returns the side of it that is then seen.
func (t *tile) pose(from, to *image.RGBA, turned float64) panel {
	degrees, picture := float64(180*turned), from
	if turned > 0.5 {
		degrees, picture = degrees-180, to
	}
	t.picture = crop(picture, t.area)
	return screen.turned(planPoint{}, degrees).pushed(float64(0.54 * swell(turned)))
}

// quad returns the tile on the stage. From one far camera a small tile would only seem
// squashed, so each is put in a perspective of its own.
func (t *tile) quad(stage image.Rectangle, p panel) quad3d.Quad {
	length, breadth := t.way.measure(t.area)
	middle := t.area.Min.Add(t.area.Max).Sub(stage.Min).Sub(stage.Max) // doubled
	shown := p.place(t.way, length, breadth)
	for i, c := range shown {
		scale := 2 / (1 + c.Z/(tileEye*length))
		shown[i] = quad3d.Vec{
			X: (float64(c.X*scale) + float64(middle.X)) * unit(stage) / 2,
			Y: (float64(c.Y*scale) + float64(middle.Y)) * unit(stage) / 2,
		}
	}
	// Quad3d sees it flat, and so leaves all the shading to this.
	facing := (2 + p.end.x - p.start.x) / 3
	return quad3d.Quad{Corners: shown, Live: &t.picture, Darken: 1 - float64(facing*(1-p.shade(t.way)))}
}

// drawBackdrop fills the area of a turning tile with what is to show round it. A gap that
// has only just opened would be a hairline, so the tile's own picture stays there, and
// gives way to the background as the gap widens. Alphas is working space.
func (t *tile) drawBackdrop(dst, background *image.RGBA, p panel, alphas []uint8) {
	length, breadth := t.way.measure(t.area)
	// In pixels. Beside a tile that has been cropped narrow, the gaps are that much thinner.
	wide := min(0.3*length, max(8, float64(dst.Rect.Dy())/135)*max(1, length/breadth))
	// Along the way that it turns, the gap goes evenly from that at one end to that at the other.
	gap := func(s planPoint) float64 { return float64((0.5 - math.Abs(s.x)/(1+s.z/tileEye)) * length) }
	first, last := gap(p.start), gap(p.end)
	if min(first, last) >= wide {
		pixels.Copy(dst, background, t.area)
		return
	}
	alphas = alphas[:int(length)]
	if t.way.sign() < 0 {
		first, last = last, first
	}
	for i := range alphas {
		along := min(1, max(0, (float64(i)-first)/max(1, length-first-last)))
		alphas[i] = uint8(255 * smootherstep(float64(1.5*(first+float64((last-first)*along))/wide)-0.5))
	}
	left, right := t.area.Min.X, t.area.Max.X
	for y := t.area.Min.Y; y < t.area.Max.Y; y++ {
		row, behind := pixels.Row(dst, y, left, right), pixels.Row(background, y, left, right)
		if picture := pixels.Row(&t.picture, y, left, right); t.way.vertical() {
			kernel.MixEvenly(row, behind, picture, alphas[y-t.area.Min.Y])
		} else {
			kernel.Mix(row, behind, picture, alphas)
		}
	}
}
