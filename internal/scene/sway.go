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

	shown  *image.RGBA // the tile's part of it
	moment time.Duration
	flat   *image.RGBA // with clear rows above and below
	lifts  []int       // of each column, in whole pixels
	parts  []uint8     // and in 256ths more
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
	taller := func(r image.Rectangle) image.Rectangle {
		reach := image.Pt(0, int(s.height)+2)
		return image.Rectangle{Min: r.Min.Sub(reach), Max: r.Max.Add(reach)}
	}
	s.shown = image.NewRGBA(taller(picture.Rect).Intersect(view.Tile))
	s.flat = image.NewRGBA(taller(s.shown.Rect))
	pixels.Copy(s.flat, picture, picture.Rect.Intersect(s.flat.Rect))
	view.Order(s.flat)
	s.lifts, s.parts, s.moment = make([]int, s.shown.Rect.Dx()), make([]uint8, s.shown.Rect.Dx()), timing.Never
	return Layer{Picture: s.shown, sway: s}
}

// set shows the moment t, and reports whether that may differ from another.
func (s *sway) set(t, other time.Duration) (differs bool) {
	if t = min(t, s.rest); t != s.moment {
		s.moment = t
		for i := range s.lifts {
			lift := int(s.lift(s.shown.Rect.Min.X+i, t) * s.height * 256)
			s.lifts[i], s.parts[i] = lift>>8, uint8(lift)
		}
		for first, end := 0, 0; first < len(s.lifts); first = end {
			for end < len(s.lifts) && s.lifts[end] == s.lifts[first] {
				end++
			}
			// The kernel is quick on sixteens, and the next run draws over the excess.
			s.mix(first, min(len(s.lifts), first+(end-first+15)&^15))
		}
	}
	return t != min(other, s.rest)
}

// mix draws some columns that lie between the same two rows.
func (s *sway) mix(first, end int) {
	area := s.shown.Rect
	left, right := area.Min.X+first, area.Min.X+end
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from := y + s.lifts[first]
		above, below := pixels.Row(s.flat, from, left, right), pixels.Row(s.flat, from+1, left, right)
		kernel.Mix(pixels.Row(s.shown, y, left, right), below, above, s.parts[first:end])
	}
}
