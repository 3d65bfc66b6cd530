package sdlfade

import (
	"errors"
	"image"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/sdlfade/luma"
)

// FonduEnchaine is the article's function. It fades from avant to apres, which
// have one size, steered by the picture in the file transition, and returns
// after duree with apres on the screen. The 255 passes of the [Classic] fade at
// the speed vitesse are spread over that time.
//
// It draws through w's renderer if it has one, and otherwise on w's surface,
// which may also be avant. The picture keeps its shape in a window of another
// size. Call it from the thread that made w.
//
// It returns early, with quit set, if the user asks to quit. Every other event
// is left in SDL's queue.
func FonduEnchaine(
	w *sdl.Window, avant, apres *sdl.Surface, transition string, duree time.Duration, vitesse int,
) (quit bool, err error) {
	if w == nil {
		return false, errors.New("sdlfade: the window is nil")
	}
	if err := sameSize(avant, apres); err != nil {
		return false, err
	}
	schema, err := luma.Load(transition)
	if err != nil {
		return false, lumaError(err)
	}
	fade, err := Classic(schema, vitesse)
	if err != nil {
		return false, err
	}

	// Copies, since drawing changes the window's surface and a resize frees it.
	var copies [3]*sdl.Surface
	for i, source := range []*sdl.Surface{avant, avant, apres} {
		if copies[i], err = source.ConvertFormat(sdl.PIXELFORMAT_RGB888, 0); err != nil {
			return false, sdlError(err)
		}
		defer copies[i].Free()
	}
	frame, from, to := copies[0], copies[1], copies[2]
	if err := fade.Blit(frame, from, to, 0, duree); err != nil { // prepares it before the clock starts
		return false, err
	}
	present := func() error { return presentOnSurface(w, frame) }
	if renderer := ownRenderer(w); renderer != nil {
		texture, err := renderer.CreateTexture(frame.Format.Format, sdl.TEXTUREACCESS_STREAMING, frame.W, frame.H)
		if err != nil {
			return false, sdlError(err)
		}
		defer texture.Destroy()
		present = func() error { return presentWithRenderer(renderer, texture, frame) }
	}

	// Sleeping until the next pass limits the frame rate, with or without vsync.
	passes := timing.Rate{Steps: wipe.Passes, Per: max(1, duree)}
	for start := time.Now(); !quitRequested(); {
		elapsed := time.Since(start)
		err := errors.Join(fade.Blit(frame, from, to, elapsed, duree), sdlError(present()))
		if err != nil || elapsed >= duree {
			return false, err
		}
		time.Sleep(min(passes.Start(passes.Step(elapsed)+1)-time.Since(start), 50*time.Millisecond))
	}
	return true, nil
}

// ownRenderer returns the renderer that the caller made for w, if any. To show a
// window's surface SDL may make an accelerated one of its own, and it notes that
// in the window's data. Drawing through it would leave the surface behind. Sdl2-compat
// has no such note, but only a window that has a surface can update it.
func ownRenderer(w *sdl.Window) *sdl.Renderer {
	renderer, _ := w.GetRenderer()
	if renderer == nil || w.GetData("_SDL_WindowTextureData") == nil && w.UpdateSurface() != nil {
		return renderer
	}
	if info, _ := renderer.GetInfo(); info.Flags&sdl.RENDERER_SOFTWARE != 0 {
		return renderer // which itself draws on the surface
	}
	return nil
}

func quitRequested() bool {
	sdl.PumpEvents()
	defer sdl.FlushEvent(sdl.QUIT)
	return sdl.HasEvent(sdl.QUIT)
}

func centred(frame *sdl.Surface, width, height int32) *sdl.Rect {
	r := picture.Centred(image.Pt(int(frame.W), int(frame.H)), image.Rect(0, 0, int(width), int(height)))
	return &sdl.Rect{X: int32(r.Min.X), Y: int32(r.Min.Y), W: int32(r.Dx()), H: int32(r.Dy())}
}

func presentOnSurface(w *sdl.Window, frame *sdl.Surface) error {
	screen, err := w.GetSurface()
	if err != nil {
		return err
	}
	return errors.Join(screen.FillRect(nil, 0), frame.BlitScaled(nil, screen, centred(frame, screen.W, screen.H)),
		w.UpdateSurface())
}

func presentWithRenderer(renderer *sdl.Renderer, texture *sdl.Texture, frame *sdl.Surface) error {
	red, green, blue, alpha, err := renderer.GetDrawColor()
	viewport := renderer.GetViewport()
	err = errors.Join(err,
		renderer.SetDrawColor(0, 0, 0, 255), renderer.Clear(), renderer.SetDrawColor(red, green, blue, alpha),
		texture.Update(nil, frame.Data(), int(frame.Pitch)),
		renderer.Copy(texture, nil, centred(frame, viewport.W, viewport.H)))
	renderer.Present()
	return err
}
