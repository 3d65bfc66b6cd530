package window

import (
	"image"
	"runtime"
	"time"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/sdlfade"
)

// A surfaceWipe is the article's own path: two SDL surfaces, mixed by sdlfade.
type surfaceWipe struct {
	*transition.Wipe // still the schematic, and says when the next pass is
	fade             *sdlfade.Fade
	ends             [2]canvas
	pinner           runtime.Pinner
}

// Surfaces is a show.Surfaces. It leaves alone a fade that is more than sdlfade draws.
func Surfaces(fade *scene.Fade, levels *image.Gray16, spec transition.Spec) (free func(), err error) {
	wipe, isWipe := fade.Transition.(*transition.Wipe)
	stills := [2]*scene.Still{fade.From.(*scene.Still), fade.To.(*scene.Still)}
	if !isWipe || !spec.IsPlain() || stills[0].Picture.Rect != levels.Rect {
		return nil, nil
	}
	w := &surfaceWipe{Wipe: wipe}
	if spec.Classic() {
		w.fade, err = sdlfade.Classic(levels, spec.Speed())
	} else {
		w.fade, err = sdlfade.Smooth(levels, spec.Number("softness"))
	}
	free = func() {
		w.ends[0].free()
		w.ends[1].free()
	}
	for i := 0; i < len(stills) && err == nil; i++ {
		err = w.ends[i].resize(levels.Rect.Size())
		if err == nil {
			pixels.Copy(&w.ends[i].RGBA, stills[i].Picture, levels.Rect)
			stills[i].Picture = &w.ends[i].RGBA
		}
	}
	if err != nil {
		free()
		return nil, err
	}
	fade.Transition = w
	return free, nil
}

func (w *surfaceWipe) Mix(dst, _, _ *image.RGBA, was, elapsed, total time.Duration) []image.Rectangle {
	w.pinner.Pin(&dst.Pix[0]) // a screenshot's memory is Go's
	defer w.pinner.Unpin()
	surface, err := sdl.CreateRGBSurfaceWithFormatFrom(unsafe.Pointer(&dst.Pix[0]), int32(dst.Rect.Dx()),
		int32(dst.Rect.Dy()), 32, int32(dst.Stride), format)
	if err != nil {
		panic(err) // out of memory for a few bytes
	}
	defer surface.Free()
	changed, err := w.fade.Update(surface, w.ends[0].surface, w.ends[1].surface, was, elapsed, total)
	if err != nil {
		panic(err) // the three have one format, so only a bug in sizes can get here
	}
	return changed
}
