package scene

import (
	"encoding/binary"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// A wave is a picture whose columns rise and fall, as a demo's words do.
type wave struct {
	shown  *image.RGBA // the tile's part of it, at the last moment set
	flat   *image.RGBA // with clear rows above and below
	height float64     // of a crest, in pixels
	stage  image.Point
	drops  []drop // of each column
}

// A drop is where a column is read: so many bytes on from the row's start, and a share of the way to the row below.
type drop struct{ offset, share int32 }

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
	w.drops = make([]drop, w.shown.Rect.Dx())
	return Layer{Picture: w.shown, wave: w}
}

func (w *wave) set(t time.Duration) {
	const period = 2400 * time.Millisecond
	area, phase := w.shown.Rect, float64(t%period)/float64(period)
	for i := range w.drops {
		along := float64(area.Min.X+i) / float64(min(w.stage.X, w.stage.Y))
		sin, _ := euler.Sincos(360 * (float64(1.3*along) - phase))
		down := int(sin * w.height * 256)
		w.drops[i] = drop{int32(4*i + down>>8*w.flat.Stride), int32(down & 255)}
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		w.setRow(pixels.Row(w.shown, y, area.Min.X, area.Max.X), w.flat.PixOffset(area.Min.X, y))
	}
}

func (w *wave) setRow(row []uint8, start int) {
	flat, stride := w.flat.Pix, w.flat.Stride
	for i, d := range w.drops {
		at := start + int(d.offset)
		pixel, below := binary.LittleEndian.Uint32(flat[at:at+4]), binary.LittleEndian.Uint32(flat[at+stride:at+stride+4])
		if pixel != below { // most are clear
			mixed := (kernel.Lanes(pixel)*uint64(256-d.share) + kernel.Lanes(below)*uint64(d.share)) >> 8 & 0x00ff00ff00ff00ff
			pixel = uint32(mixed | mixed>>24)
		}
		binary.LittleEndian.PutUint32(row[4*i:4*i+4], pixel)
	}
}
