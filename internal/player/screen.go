package player

import (
	"cmp"
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/blend"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/show"
)

// A screen puts frames in the middle of a window, turned, and on black.
type screen interface {
	// draw does the work, given the window's size before the turn. Unless
	// accelerated, it cannot scale.
	draw(frame *show.Canvas, window image.Point) error
	// flip may wait for the display's refresh.
	flip()
	accelerated() bool
	close()
}

// A surfaceScreen copies frames to the window's surface.
type surfaceScreen struct {
	window   *sdl.Window
	rotation picture.Orientation
	turned   show.Stage
	place    sdl.Rect // a field, since what is passed to C leaves the stack
}

func (s *surfaceScreen) draw(frame *show.Canvas, _ image.Point) error {
	if s.rotation != picture.Clockwise(0) {
		turned, err := s.turned.Spare(s.rotation.Turned(frame.Rect.Size()))
		if err != nil {
			return err
		}
		s.rotation.Turn(turned.RGBA, frame.RGBA)
		frame = turned
	}
	surface, err := s.window.GetSurface() // a resize replaces it
	if err != nil {
		return err
	}
	whole := surface.Bounds()
	place := frame.Rect.Add(whole.Size().Sub(frame.Rect.Size()).Div(2))
	if format := surface.Format.Format; format != sdl.PIXELFORMAT_RGB888 && format != sdl.PIXELFORMAT_ARGB8888 || !place.In(whole) {
		s.place = sdlRect(place)
		return cmp.Or(surface.FillRect(nil, 0), frame.Surface.Blit(nil, surface, &s.place), s.window.UpdateSurface())
	}
	pixels, pitch := surface.Pixels(), int(surface.Pitch)
	clear(pixels[:place.Min.Y*pitch])
	for y := range place.Dy() {
		row := pixels[(place.Min.Y+y)*pitch:][:pitch]
		clear(row[:4*place.Min.X])
		blend.SwapRedBlue(row[4*place.Min.X:], frame.Pix[y*frame.Stride:][:4*place.Dx()])
		clear(row[4*place.Max.X:])
	}
	clear(pixels[place.Max.Y*pitch:])
	return s.window.UpdateSurface()
}

func (*surfaceScreen) flip()             {}
func (*surfaceScreen) accelerated() bool { return false }
func (s *surfaceScreen) close()          { s.turned.Close() }

// A rendererScreen leaves scaling and turning to the GPU.
type rendererScreen struct {
	renderer *sdl.Renderer
	degrees  int
	texture  *sdl.Texture
	size     image.Point // of the texture
	place    sdl.Rect
}

func (s *rendererScreen) draw(frame *show.Canvas, window image.Point) (err error) {
	if size := frame.Rect.Size(); s.texture == nil || size != s.size {
		if s.texture != nil {
			_ = s.texture.Destroy()
		}
		s.size = size
		if s.texture, err = s.renderer.CreateTexture(frame.Surface.Format.Format, sdl.TEXTUREACCESS_STREAMING, int32(size.X), int32(size.Y)); err != nil {
			return err
		}
	}
	// CopyEx turns about the middle of a place given before the turn.
	turned := picture.Clockwise(s.degrees).Turned(window)
	s.place = sdlRect(picture.Centred(s.size, image.Rectangle{Max: window}).Add(turned.Sub(window).Div(2)))
	return cmp.Or(
		s.texture.Update(nil, frame.Surface.Data(), frame.Stride),
		s.renderer.Clear(),
		s.renderer.CopyEx(s.texture, nil, &s.place, float64(s.degrees), nil, sdl.FLIP_NONE))
}

func (s *rendererScreen) flip()           { s.renderer.Present() }
func (*rendererScreen) accelerated() bool { return true }
func (s *rendererScreen) close()          { _ = s.renderer.Destroy() } // and its texture
