package scene

import (
	"image"
	"image/color"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
)

// SchemaPicture returns a tile of the fade's schema as Brightened does, or nil if there is no schema.
func (f *Fade) SchemaPicture(tile image.Rectangle) (_ *image.RGBA, gain int) {
	schematic, ok := f.Transition.(transition.Schematic)
	if !ok {
		return nil, 1
	}
	return Brightened(tile, schematic.Level)
}

// Brightened returns an area of a schema in grey, and the gain that it took for its shape to show.
func Brightened(area image.Rectangle, level func(x, y int) uint16) (_ *image.RGBA, gain int) {
	grey := image.NewRGBA(area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			l := uint8(level(x, y) >> 8)
			grey.SetRGBA(x, y, color.RGBA{l, l, l, 255})
		}
	}
	gain = schema.Gain(grey)
	schema.Brighten(grey, area, gain)
	return grey, gain
}
