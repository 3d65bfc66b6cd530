package show

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/veandco/go-sdl2/sdl"
)

// A Canvas is an SDL surface of R, G, B, A bytes, and a Go view of its pixels.
type Canvas struct {
	*image.RGBA
	Surface *sdl.Surface
}

// Copy draws a picture of the canvas's size on it, unless it is the canvas.
func (c *Canvas) Copy(img *image.RGBA) {
	if img != c.RGBA {
		draw.Draw(c.RGBA, c.Rect, img, img.Rect.Min, draw.Src)
	}
}

// A Stage owns canvases of one size. Their memory is SDL's, which the garbage
// collector neither sees nor frees, so a Stage must be closed.
type Stage struct {
	Size     image.Point
	surfaces []*sdl.Surface
	spare    *Canvas
}

// Canvas returns a new canvas, which lasts until the stage is closed.
func (s *Stage) Canvas() (*Canvas, error) {
	surface, err := sdl.CreateRGBSurfaceWithFormat(0, int32(s.Size.X), int32(s.Size.Y), 32, uint32(sdl.PIXELFORMAT_RGBA32))
	if err != nil {
		return nil, fmt.Errorf("cannot make a %dx%d picture: %w", s.Size.X, s.Size.Y, err)
	}
	s.surfaces = append(s.surfaces, surface)
	view := &image.RGBA{Pix: surface.Pixels(), Stride: int(surface.Pitch), Rect: image.Rectangle{Max: s.Size}}
	return &Canvas{view, surface}, surface.SetBlendMode(sdl.BLENDMODE_NONE)
}

// Close frees the canvases. The stage may then be used again.
func (s *Stage) Close() {
	for _, surface := range s.surfaces {
		surface.Free()
	}
	s.surfaces, s.spare = nil, nil
}

// Spare returns the stage's one canvas for passing work, made anew if size is
// not the stage's. Resizing frees every canvas of the stage.
func (s *Stage) Spare(size image.Point) (_ *Canvas, err error) {
	if size != s.Size {
		s.Close()
		s.Size = size
	}
	if s.spare == nil {
		s.spare, err = s.Canvas()
	}
	return s.spare, err
}
