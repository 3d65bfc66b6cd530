package clip

import (
	"image"
	"image/color"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// This file paints a frame, and the bars beside it.

func (l *layout) backgroundAt(x, y int) color.RGBA {
	if l.background == nil {
		return color.RGBA{A: 255}
	}
	return l.background.RGBAAt(x, y)
}

// flatten lays a premultiplied frame over the background.
func (l *layout) flatten(video *image.RGBA) {
	for y := range l.part.Dy() {
		for x, row := 0, video.Pix[y*video.Stride:][:4*l.part.Dx()]; len(row) >= 4; x, row = x+1, row[4:] {
			if gap := int(255 - row[3]); gap > 0 {
				behind := l.backgroundAt(l.part.Min.X+x, l.part.Min.Y+y)
				for i, level := range [...]uint8{behind.R, behind.G, behind.B, 255} {
					row[i] = uint8(min(255, int(row[i])+int(level)*gap/255))
				}
			}
		}
	}
}

// between returns which two of a few pixels one of many lies between, and the
// second's share as an alpha.
func between(at, many, few int) (first, second int, share uint8) {
	place := max(0, (2*at+1)*few*128/many-128)
	return place >> 8, min(few-1, place>>8+1), uint8(place)
}

// widen stretches a haze across the stage, and keeps the tile's columns in wide.
func (l *layout) widen(wide, haze *image.RGBA) *image.RGBA {
	if wide == nil {
		wide = image.NewRGBA(image.Rect(l.view.Tile.Min.X, 0, l.view.Tile.Max.X, haze.Rect.Dy()))
	}
	for x := l.view.Tile.Min.X; x < l.view.Tile.Max.X; x++ {
		left, right, share := between(x, l.view.Stage.X, haze.Rect.Dx())
		for y := range haze.Rect.Dy() {
			row := haze.Pix[y*haze.Stride:]
			kernel.Mix(pixels.Row(wide, y, x, x+1), row[4*right:], row[4*left:], []uint8{share})
		}
	}
	return wide
}

// paint draws a frame, and returns the area painted. Bars that never change are
// left alone, unless afresh.
func (l *layout) paint(dst *image.RGBA, f *frame, afresh bool) image.Rectangle {
	shown := l.part.Intersect(dst.Rect)
	if f.video != nil {
		pixels.Copy(dst, f.video, shown)
	} else {
		l.toRGB.Paint(dst, shown, f.planes)
	}
	if !afresh && !l.blurred {
		return shown
	}
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		left := dst.Rect.Min.X
		if y >= shown.Min.Y && y < shown.Max.Y {
			l.paintBar(dst, f, left, shown.Min.X, y)
			left = shown.Max.X
		}
		l.paintBar(dst, f, left, dst.Rect.Max.X, y)
	}
	return dst.Rect
}

func (l *layout) paintBar(dst *image.RGBA, f *frame, left, right, y int) {
	if left == right {
		return
	}
	row := &image.RGBA{Pix: dst.Pix[dst.PixOffset(left, y):][:4*(right-left)], Rect: image.Rect(left, y, right, y+1)}
	switch {
	case l.blurred:
		top, bottom, share := between(y, l.view.Stage.Y, f.haze.Rect.Dy())
		kernel.MixEvenly(row.Pix, pixels.Row(f.haze, bottom, left, right), pixels.Row(f.haze, top, left, right), share)
	case l.background != nil:
		pixels.Copy(row, l.background, row.Rect)
		l.view.Order(row)
	default:
		pixels.Blacken(dst, row.Rect)
	}
}
