package window

import (
	"fmt"
	"image"

	"github.com/veandco/go-sdl2/sdl"
)

// format is B, G, R, A on a little-endian processor: the order of nearly every window and texture.
const format = sdl.PIXELFORMAT_ARGB8888

// A canvas is an SDL surface and a Go view of its pixels. Its memory is SDL's,
// which the garbage collector neither sees nor frees.
type canvas struct {
	image.RGBA
	surface *sdl.Surface
}

func viewOf(surface *sdl.Surface) image.RGBA {
	return image.RGBA{Pix: surface.Pixels(), Stride: int(surface.Pitch), Rect: surface.Bounds()}
}

// resize makes the canvas anew, unless it has that size.
func (c *canvas) resize(size image.Point) (err error) {
	if c.Rect.Size() == size {
		return nil
	}
	c.free()
	c.surface, err = sdl.CreateRGBSurfaceWithFormat(0, int32(size.X), int32(size.Y), 32, format)
	if err != nil {
		return fmt.Errorf("cannot make a %dx%d picture: %w", size.X, size.Y, err)
	}
	c.RGBA = viewOf(c.surface)
	return c.surface.SetBlendMode(sdl.BLENDMODE_NONE)
}

func (c *canvas) free() {
	if c.surface != nil {
		c.surface.Free()
	}
	*c = canvas{}
}
