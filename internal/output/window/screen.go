package window

import (
	"cmp"
	"image"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A screen puts frames in the middle of a window, turned, and on black. With all
// set, it sends the whole window, and otherwise only what has changed.
type screen interface {
	// memory returns the window's own pixels for a frame of a size, if it can be
	// drawn straight into them. Send then shows it.
	memory(size image.Point, all bool) (image.RGBA, bool)
	send(changed []image.Rectangle, all bool) error
	// draw shows a frame that was drawn aside, given the window's size before the
	// turn. Unless accelerated, it cannot scale.
	draw(frame *image.RGBA, changed []image.Rectangle, all bool, window image.Point) error
	// flip may wait for the display's refresh.
	flip()
	// reset forgets what the GPU held.
	reset()
	accelerated() bool
	close()
}

// A surfaceScreen draws on the window's surface.
type surfaceScreen struct {
	window  *sdl.Window
	degrees int
	place   image.Rectangle // of the last frame, on the surface
	rects   []sdl.Rect
	turned  canvas
}

// area returns the middle of the surface, if it has the frames' format.
func (s *surfaceScreen) area(size image.Point, all bool) (area image.RGBA, ok bool) {
	surface, err := s.window.GetSurface() // a resize replaces it
	if err != nil {
		return area, false
	}
	whole := viewOf(surface)
	s.place = image.Rectangle{Max: size}.Add(whole.Rect.Size().Sub(size).Div(2))
	if f := surface.Format.Format; f != sdl.PIXELFORMAT_RGB888 && f != format || !s.place.In(whole.Rect) {
		return area, false
	}
	if all && s.place != whole.Rect {
		clear(whole.Pix)
	}
	return part(&whole, s.place), true
}

// part returns an area of a picture as a picture of its own.
func part(img *image.RGBA, area image.Rectangle) image.RGBA {
	return image.RGBA{Pix: img.Pix[img.PixOffset(area.Min.X, area.Min.Y):], Stride: img.Stride, Rect: area.Sub(area.Min)}
}

func (s *surfaceScreen) memory(size image.Point, all bool) (image.RGBA, bool) {
	if s.degrees != 0 {
		return image.RGBA{}, false
	}
	return s.area(size, all)
}

func (s *surfaceScreen) send(changed []image.Rectangle, all bool) error {
	if all {
		return s.window.UpdateSurface()
	}
	s.rects = s.rects[:0]
	for _, area := range changed {
		s.rects = append(s.rects, sdlRect(area.Add(s.place.Min)))
	}
	if len(s.rects) == 0 {
		return nil
	}
	return s.window.UpdateSurfaceRects(s.rects)
}

func (s *surfaceScreen) draw(frame *image.RGBA, changed []image.Rectangle, all bool, _ image.Point) error {
	turn, back := picture.Clockwise(s.degrees), picture.Clockwise((360-s.degrees)%360)
	size := turn.Turned(frame.Rect.Size())
	dst, direct := s.area(size, all)
	if !direct {
		if err := s.turned.resize(size); err != nil {
			return err
		}
		dst, all = s.turned.RGBA, true
	}
	if all {
		changed = append(changed[:0], frame.Rect)
	}
	for i, area := range changed {
		one := image.Pt(1, 1)
		changed[i] = image.Rectangle{Min: back.Source(area.Min, size), Max: back.Source(area.Max.Sub(one), size)}.Canon()
		changed[i].Max = changed[i].Max.Add(one)
		if to, from := part(&dst, changed[i]), part(frame, area); s.degrees == 0 {
			pixels.Copy(&to, &from, to.Rect)
		} else {
			turn.Turn(&to, &from)
		}
	}
	if !direct {
		surface, err := s.window.GetSurface()
		if err != nil {
			return err
		}
		s.rects = append(s.rects[:0], sdlRect(s.place))
		if err := cmp.Or(surface.FillRect(nil, 0), s.turned.surface.Blit(nil, surface, &s.rects[0])); err != nil {
			return err
		}
	}
	return s.send(changed, all)
}

func (*surfaceScreen) flip()             {}
func (*surfaceScreen) reset()            {}
func (*surfaceScreen) accelerated() bool { return false }
func (s *surfaceScreen) close()          { s.turned.free() }

// A rendererScreen leaves scaling and turning to the GPU.
type rendererScreen struct {
	renderer *sdl.Renderer
	degrees  int
	texture  *sdl.Texture
	size     image.Point // of the texture
	rect     sdl.Rect
}

func (*rendererScreen) memory(image.Point, bool) (image.RGBA, bool) { return image.RGBA{}, false }
func (*rendererScreen) send([]image.Rectangle, bool) error          { return nil }

// draw tries again with a new texture, since the GPU may have lost the old one
// after the events were read.
func (s *rendererScreen) draw(frame *image.RGBA, changed []image.Rectangle, all bool, window image.Point) error {
	if s.render(frame, changed, all, window) == nil {
		return nil
	}
	s.reset()
	return s.render(frame, changed, all, window)
}

func (s *rendererScreen) render(
	frame *image.RGBA, changed []image.Rectangle, all bool, window image.Point,
) (err error) {
	if size := frame.Rect.Size(); s.texture == nil || size != s.size {
		s.reset()
		s.size, all = size, true
		s.texture, err = s.renderer.CreateTexture(format, sdl.TEXTUREACCESS_STREAMING, int32(size.X), int32(size.Y))
		if err != nil {
			return err
		}
	}
	if all {
		changed = append(changed[:0], frame.Rect)
	}
	for _, area := range changed {
		s.rect = sdlRect(area)
		err := s.texture.Update(&s.rect, unsafe.Pointer(&frame.Pix[frame.PixOffset(area.Min.X, area.Min.Y)]), frame.Stride)
		if err != nil {
			return err
		}
	}
	// CopyEx turns about the middle of a place given before the turn.
	turned := picture.Clockwise(s.degrees).Turned(window)
	s.rect = sdlRect(picture.Centred(s.size, image.Rectangle{Max: window}).Add(turned.Sub(window).Div(2)))
	return cmp.Or(s.renderer.Clear(), s.renderer.CopyEx(s.texture, nil, &s.rect, float64(s.degrees), nil, sdl.FLIP_NONE))
}

func (s *rendererScreen) reset() {
	if s.texture != nil {
		_ = s.texture.Destroy()
	}
	s.texture = nil
}

func (s *rendererScreen) flip()           { s.renderer.Present() }
func (*rendererScreen) accelerated() bool { return true }
func (s *rendererScreen) close()          { _ = s.renderer.Destroy() } // and its texture
