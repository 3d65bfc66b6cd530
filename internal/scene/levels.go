package scene

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
)

// SchemaPicture returns a tile of the fade's schema in grey, and the gain by which it was brightened. It returns
// nil if there is no schema.
func (f *Fade) SchemaPicture(tile image.Rectangle) (_ *image.RGBA, gain int) {
	gauge, ok := f.Transition.(transition.Gauge)
	if !ok {
		return nil, 1
	}
	grey := image.NewRGBA(tile)
	f.paintGrey(grey, func(x, y int) uint8 { return uint8(gauge.Level(x, y) >> 8) })
	gain = schema.Gain(grey)
	schema.Brighten(grey, tile, gain)
	return grey, gain
}
