package scene

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// A wave is a picture whose columns rise and fall, as a demo's words do.
type wave struct {
	shown   *image.RGBA // the tile's part of it, at the last moment set
	flat    *image.RGBA // what the tile can show of it, with a clear border
	height  float64     // of a crest, in pixels
	stage   image.Point
	drops   []int32 // of each column, with 16 bits of fraction
	sampler kernel.Sampler
}

// Waving returns a layer of a premultiplied picture in R, G, B, A, whose bounds are its place on the stage.
func Waving(picture *image.RGBA, view pixels.View) Layer {
	w := &wave{height: float64(min(view.Stage.X, view.Stage.Y)) / 110, stage: view.Stage}
	reach := int(w.height) + 2
	taller := picture.Rect
	taller.Min.Y, taller.Max.Y = taller.Min.Y-reach, taller.Max.Y+reach
	seen := picture.Rect.Intersect(view.Tile.Inset(-reach))
	w.flat, w.shown = image.NewRGBA(seen.Inset(-1)), image.NewRGBA(taller.Intersect(view.Tile))
	pixels.Copy(w.flat, picture, seen)
	view.Order(w.flat)
	w.drops = make([]int32, w.shown.Rect.Dx())
	return Layer{Picture: w.shown, wave: w}
}

func (w *wave) set(t time.Duration) {
	const period = 2400 * time.Millisecond
	area, phase := w.shown.Rect, float64(t%period)/float64(period)
	for i := range w.drops {
		along := float64(area.Min.X+i) / float64(min(w.stage.X, w.stage.Y))
		sin, _ := euler.Sincos(360 * (float64(1.3*along) - phase))
		w.drops[i] = int32(sin * w.height * (1 << 16))
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		w.sampler.Reset(area.Dx())
		start := image.Pt(area.Min.X, y).Sub(w.flat.Rect.Min)
		for i, drop := range w.drops {
			w.sampler.Points[i] = kernel.Pt((start.X+i)<<16, start.Y<<16+int(drop))
		}
		w.sampler.Add(w.flat, 256)
		kernel.ResolveAlpha(pixels.Row(w.shown, y, area.Min.X, area.Max.X), w.sampler.Sums)
	}
}
