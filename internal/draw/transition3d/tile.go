package transition3d

import (
	"image"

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

// quad returns the side of the tile that is seen. From one far camera a small
// tile would only seem squashed, so each is put in a perspective of its own.
func (t *tile) quad(stage image.Rectangle, from, to *image.RGBA, turned float64) quad3d.Quad {
	degrees, picture := float64(180*turned), from
	if turned > 0.5 {
		degrees, picture = degrees-180, to
	}
	t.picture = crop(picture, t.area)
	p := screen.turned(spot{}, degrees).pushed(float64(0.54 * swell(turned)))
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

// softenGap fills the area of a tile that has hardly turned with its picture,
// fading to the background: else the gap round it would open as a hard hairline.
// It reports whether it did.
func (t *tile) softenGap(dst, background *image.RGBA, turned float64) bool {
	length, breadth := t.way.measure(t.area)
	weight := uint64(256 * min(1, swell(turned)*max(3, 30*length/float64(dst.Rect.Dy()))))
	if weight == 256 {
		return false
	}
	fill(dst, background, t.area)
	covered := t.area.Inset(2 + int(max(length, breadth)*swell(turned)/2))
	for y := t.area.Min.Y; y < t.area.Max.Y; y++ {
		row, picture := pixels.Row(dst, y, t.area.Min.X, t.area.Max.X), pixels.Row(&t.picture, y, t.area.Min.X, t.area.Max.X)
		if y < covered.Min.Y || y >= covered.Max.Y || covered.Empty() {
			dissolve(row, picture, weight)
			continue
		}
		left, right := 4*(covered.Min.X-t.area.Min.X), 4*(covered.Max.X-t.area.Min.X)
		dissolve(row[:left], picture, weight)
		dissolve(row[right:], picture[right:], weight)
	}
	return true
}

// dissolve keeps weight 256ths of a row, and takes the rest from a picture's.
func dissolve(row, picture []uint8, weight uint64) {
	kernel.MixEvenly(row, row, picture, uint8(weight))
}
