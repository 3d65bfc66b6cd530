package scene

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// A sway is a picture whose columns rise and fall, by fractions of a pixel.
type sway struct {
	lift   func(x int, t time.Duration) float64 // from -1 to 1
	height float64                              // of a lift of 1, in pixels
	rest   time.Duration                        // from which it stands still

	shown   *image.RGBA // the tile's part of it
	moment  time.Duration
	flat    *image.RGBA // what the tile can show of it, with a clear border
	lifts   []int32     // of each column, with 16 bits of fraction
	sampler kernel.Sampler
}

// Waving returns a layer that waves as a demo's words do. The picture is premultiplied and in R, G, B, A, and its
// bounds are its place on the stage.
func Waving(picture *image.RGBA, view pixels.View) Layer {
	const period = 2400 * time.Millisecond
	unit := float64(min(view.Stage.X, view.Stage.Y))
	s := &sway{height: unit / 110, rest: timing.Forever, lift: func(x int, t time.Duration) float64 {
		sin, _ := euler.Sincos(360 * (float64(1.3*(float64(x)/unit)) - float64(t%period)/float64(period)))
		return sin
	}}
	return s.layer(picture, view)
}

// Rising returns a layer of such a picture that fades in, and meanwhile rises a little and comes softly to rest.
func Rising(picture *image.RGBA, view pixels.View, in Ramp) Layer {
	s := &sway{height: float64(min(view.Stage.X, view.Stage.Y)) / 45, rest: in.Start + in.Length*3/2}
	s.lift = func(_ int, t time.Duration) float64 {
		left := min(1, float64(s.rest-t)/float64(max(1, s.rest-in.Start)))
		return -left * left * left
	}
	layer := s.layer(picture, view)
	layer.In = &in
	return layer
}

func (s *sway) layer(picture *image.RGBA, view pixels.View) Layer {
	reach := int(s.height) + 2
	taller := picture.Rect
	taller.Min.Y, taller.Max.Y = taller.Min.Y-reach, taller.Max.Y+reach
	seen := picture.Rect.Intersect(view.Tile.Inset(-reach))
	s.flat, s.shown = image.NewRGBA(seen.Inset(-1)), image.NewRGBA(taller.Intersect(view.Tile))
	pixels.Copy(s.flat, picture, seen)
	view.Order(s.flat)
	s.lifts, s.moment = make([]int32, s.shown.Rect.Dx()), timing.Never
	return Layer{Picture: s.shown, sway: s}
}

// set shows the moment t, and reports whether that may differ from another.
func (s *sway) set(t, other time.Duration) (differs bool) {
	t, area := min(t, s.rest), s.shown.Rect
	if t != s.moment {
		s.moment = t
		for i := range s.lifts {
			s.lifts[i] = int32(s.lift(area.Min.X+i, t) * s.height * (1 << 16))
		}
		for y := area.Min.Y; y < area.Max.Y; y++ {
			s.sampleRow(y)
		}
	}
	return t != min(other, s.rest)
}

func (s *sway) sampleRow(y int) {
	area := s.shown.Rect
	s.sampler.Reset(area.Dx())
	start := image.Pt(area.Min.X, y).Sub(s.flat.Rect.Min)
	for i, lift := range s.lifts {
		s.sampler.Points[i] = kernel.Pt((start.X+i)<<16, start.Y<<16+int(lift))
	}
	s.sampler.Add(s.flat, 256)
	kernel.ResolveAlpha(pixels.Row(s.shown, y, area.Min.X, area.Max.X), s.sampler.Sums)
}
