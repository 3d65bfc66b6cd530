package sdlfade

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/veandco/go-sdl2/sdl"
)

// Blit fills dst with the fade as it stands after elapsed of total: exactly from
// at 0, and exactly to from total on. The three surfaces have one size, and any
// format and pitch. From and to are left untouched, unless one of them is dst.
//
// It is fastest when all three have the same 32-bit format; otherwise each call
// converts them. An alpha channel is faded like the colours.
func (f *Fade) Blit(dst, from, to *sdl.Surface, elapsed, total time.Duration) error {
	_, err := f.Update(dst, from, to, -1, elapsed, total)
	return err
}

// Update is [Fade.Blit] for a dst that holds the moment was of the same fade,
// between the same two surfaces. If dst has 32 bits a pixel, it draws only what
// differs. A negative was means that dst holds anything.
//
// No pixel changes outside the rectangles returned, so only they need go to the
// window or texture. The next call reuses their slice.
func (f *Fade) Update(dst, from, to *sdl.Surface, was, elapsed, total time.Duration) ([]image.Rectangle, error) {
	if err := sameSize(dst, from, to); err != nil {
		return nil, err
	}
	if dst.W == 0 || dst.H == 0 {
		return nil, nil
	}
	if !hasByteChannels(dst.Format.Format) {
		if err := f.blitConverted(dst, from, to, elapsed, total); err != nil {
			return nil, err
		}
		return []image.Rectangle{dst.Bounds()}, nil
	}
	var views [3]image.RGBA
	surfaces := [3]*sdl.Surface{dst, from, to}
	var copies, locked [3]*sdl.Surface
	defer release(&copies, &locked)
	for i, surface := range surfaces {
		if surface.Format.Format != dst.Format.Format {
			converted, err := surface.ConvertFormat(dst.Format.Format, 0)
			if err != nil {
				return nil, sdlError(err)
			}
			surface, copies[i] = converted, converted
		}
		if surface.MustLock() {
			if err := surface.Lock(); err != nil {
				return nil, sdlError(err)
			}
			locked[i] = surface
		}
		if surface.Data() == nil {
			return nil, errors.New("sdlfade: a surface has no pixels")
		}
		views[i] = image.RGBA{Pix: surface.Pixels(), Stride: int(surface.Pitch), Rect: surface.Bounds()}
	}
	changed, err := f.inner().Update(&views[0], &views[1], &views[2], was, elapsed, total)
	return changed, lumaError(err)
}

func release(copies, locked *[3]*sdl.Surface) {
	for i := range copies {
		if locked[i] != nil {
			locked[i].Unlock()
		}
		if copies[i] != nil {
			copies[i].Free()
		}
	}
}

func (f *Fade) blitConverted(dst, from, to *sdl.Surface, elapsed, total time.Duration) error {
	// Not ARGB8888, which SDL 2.26 garbles on the way to RGB332.
	work, err := from.ConvertFormat(sdl.PIXELFORMAT_ABGR8888, 0)
	if err != nil {
		return sdlError(err)
	}
	defer work.Free()
	if err := f.Blit(work, work, to, elapsed, total); err != nil {
		return err
	}
	// Unlike a blit, a conversion neither blends nor clips.
	result, err := work.Convert(dst.Format, 0)
	if err != nil {
		return sdlError(err)
	}
	defer result.Free()
	if err := errors.Join(result.Lock(), dst.Lock()); err != nil {
		return sdlError(err)
	}
	defer dst.Unlock()
	rowBytes := (int(dst.W)*int(dst.Format.BitsPerPixel) + 7) / 8
	for y := range int(dst.H) {
		copy(dst.Pixels()[y*int(dst.Pitch):][:rowBytes], result.Pixels()[y*int(result.Pitch):])
	}
	return nil
}

// hasByteChannels reports whether pixels are four bytes, each one channel. The
// kernel treats all four alike, so their order does not matter.
func hasByteChannels(format uint32) bool {
	return format>>24&15 == sdl.PIXELTYPE_PACKED32 && format>>16&15 == sdl.PACKEDLAYOUT_8888
}

func sameSize(surfaces ...*sdl.Surface) error {
	for _, s := range surfaces {
		if s == nil {
			return errors.New("sdlfade: a surface is nil")
		}
		if s.Format == nil {
			return errors.New("sdlfade: a surface was not made by SDL")
		}
		if first := surfaces[0]; s.W != first.W || s.H != first.H {
			return fmt.Errorf("sdlfade: the surfaces differ in size: %dx%d and %dx%d", first.W, first.H, s.W, s.H)
		}
	}
	return nil
}

func sdlError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("sdlfade: %w", err)
}
