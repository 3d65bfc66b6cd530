package main

import (
	"image"
	"image/color"
	"math"
)

// logo is a round badge of two peaks under a sun, on nothing.
func logo() image.Image {
	const side = 270 // an eighth of a 4K stage
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	inside := func(distance float64) float64 { return ease(1.5/side, -1.5/side, distance) }
	navy, cream, amber := rgb{20, 42, 66}, rgb{250, 244, 230}, rgb{255, 196, 84}
	for i := range side * side {
		x, y := (2*float64(i%side)+1)/side-1, (2*float64(i/side)+1)/side-1
		skyline := min(-0.34+1.25*math.Abs(x+0.2), 1.25*math.Abs(x-0.3)-0.02)
		c := navy.toward(amber, inside(math.Hypot(x-0.33, y+0.38)-0.16)).
			toward(cream, inside(max((skyline-y)/1.6, y-0.36))).
			toward(amber, inside(max(math.Abs(y-0.52)-0.025, math.Abs(x)-0.36))).
			toward(cream, inside(0.92-math.Hypot(x, y)))
		img.SetNRGBA(i%side, i/side, color.NRGBA{
			uint8(c.r), uint8(c.g), uint8(c.b), uint8(255 * inside(math.Hypot(x, y)-0.99)),
		})
	}
	return img
}
