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
	if err := sameSize(dst, from, to); err != nil {
		return err
	}
	if dst.W == 0 || dst.H == 0 {
		return nil
	}
	if !hasByteChannels(dst.Format.Format) {
		return f.blitConverted(dst, from, to, elapsed, total)
	}
	var views [3]image.RGBA
	surfaces := [3]*sdl.Surface{dst, from, to}
	var copies, locked [3]*sdl.Surface
	defer release(&copies, &locked)
	for i, surface := range surfaces {
		if surface.Format.Format != dst.Format.Format {
			converted, err := surface.ConvertFormat(dst.Format.Format, 0)
			if err != nil {
				return sdlError(err)
			}
			surface, copies[i] = converted, converted
		}
		if surface.MustLock() {
			if err := surface.Lock(); err != nil {
				return sdlError(err)
			}
			locked[i] = surface
		}
		views[i] = image.RGBA{Pix: surface.Pixels(), Stride: int(surface.Pitch)}
	}
	f.at(image.Pt(int(dst.W), int(dst.H))).Mix(&views[0], &views[1], &views[2], elapsed, total)
	return nil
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
