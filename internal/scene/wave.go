package scene

import (
	"encoding/binary"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/euler"
	"github.com/fxdemo/fxdemo/internal/draw/pixels"
)

// A wave is a picture whose columns rise and fall, as a demo's words do.
type wave struct {
	shown  *image.RGBA // the tile's part of it, at the last moment set
	flat   *image.RGBA // with clear rows above and below
	height float64     // of a crest, in pixels
	stage  image.Point
	drops  []int // of each column, with 8 bits of fraction
}

// Waving returns a layer of a premultiplied picture in R, G, B, A, whose bounds are its place on the stage.
func Waving(picture *image.RGBA, view pixels.View) Layer {
	w := &wave{height: float64(min(view.Stage.X, view.Stage.Y)) / 110, stage: view.Stage}
	reach := int(w.height) + 2
	taller := func(by int) image.Rectangle {
		r := picture.Rect
		return image.Rect(r.Min.X, r.Min.Y-by, r.Max.X, r.Max.Y+by)
	}
	w.flat, w.shown = image.NewRGBA(taller(2*reach)), image.NewRGBA(taller(reach).Intersect(view.Tile))
	pixels.Copy(w.flat, picture, picture.Rect)
	view.Order(w.flat)
	w.drops = make([]int, w.shown.Rect.Dx())
	return Layer{Picture: w.shown, wave: w}
}

func (w *wave) set(t time.Duration) {
	const period = 2400 * time.Millisecond
	area, phase := w.shown.Rect, float64(t%period)/float64(period)
	for i := range w.drops {
		along := float64(area.Min.X+i) / float64(min(w.stage.X, w.stage.Y))
		sin, _ := euler.Sincos(360 * (float64(1.3*along) - phase))
		w.drops[i] = int(sin * w.height * 256)
	}
	const even = 0x00ff00ff
	flat, stride := w.flat.Pix, w.flat.Stride
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row, start := pixels.Row(w.shown, y, area.Min.X, area.Max.X), w.flat.PixOffset(area.Min.X, y)
		for i, drop := range w.drops {
			at, share := start+4*i+drop>>8*stride, uint32(drop&255)
			above, below := binary.LittleEndian.Uint32(flat[at:]), binary.LittleEndian.Uint32(flat[at+stride:])
			mix := func(a, b uint32) uint32 { return (a&even*(256-share) + b&even*share) >> 8 & even }
			binary.LittleEndian.PutUint32(row[4*i:], mix(above, below)|mix(above>>8, below>>8)<<8)
		}
	}
}
