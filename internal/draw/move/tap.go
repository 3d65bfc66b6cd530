package move

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A tap shows a picture's point z·turn + offset at each point z of the stage. Both
// count the stage's pixels from its middle. The picture covers the stage whatever
// its size, and has mirror images all round.
type tap struct {
	picture      *image.RGBA
	turn, offset complex128
	weight       int // out of 256
}

// drawRow fills a row with the sum of some taps. It starts at a pixel of a picture
// of some size, which covers the stage.
func drawRow(row []uint8, s *kernel.Sampler, taps []tap, start, size, stage image.Point) {
	s.Reset(len(row) / 4)
	for i := range taps {
		t := &taps[i]
		at, step := t.path(start, size, stage)
		for points := s.Points; len(points) > 0; {
			x, stepX, across := fold(at.X, step.X, t.picture.Rect.Dx())
			y, stepY, down := fold(at.Y, step.Y, t.picture.Rect.Dy())
			n := min(len(points), across, down)
			kernel.Line(points[:n], kernel.Pt(x, y), kernel.Pt(stepX, stepY))
			points, at = points[n:], at.Add(step.Mul(n))
		}
		s.Add(t.picture, t.weight)
	}
	kernel.Resolve(row, s.Sums)
}

// path returns the way of a row through the picture and its mirror images, with 16 bits of fraction.
func (t *tap) path(start, size, stage image.Point) (first, step image.Point) {
	apart := float64(stage.X) / float64(size.X)
	x, y := float64(spread(start.X, size.X)*float64(stage.X)), float64(spread(start.Y, size.Y)*float64(stage.Y))
	axis := func(perX, perY, offset float64, pixels, stage int) (first, each int) {
		scale := float64(pixels) / float64(stage) * (1 << 16)
		at := float64(x*perX) + float64(y*perY) + offset
		return int(math.Round(at*scale)) + (pixels-1)<<15, int(math.Round(apart * perX * scale))
	}
	first.X, step.X = axis(real(t.turn), -imag(t.turn), real(t.offset), t.picture.Rect.Dx(), stage.X)
	first.Y, step.Y = axis(imag(t.turn), real(t.turn), imag(t.offset), t.picture.Rect.Dy(), stage.Y)
	return first, step
}

// fold brings a coordinate and its step from a mirror image into a picture of so
// many pixels. It also returns how many points come before the next mirror.
func fold(at, step, pixels int) (_, _, points int) {
	end := (pixels - 1) << 16
	if at < 0 || at >= end {
		at = (at%(2*end) + 2*end) % (2 * end)
	}
	if at >= end {
		at, step = 2*end-1-at, -step
	}
	switch {
	case step > 0:
		return at, step, (end-1-at)/step + 1
	case step < 0:
		return at, step, at/-step + 1
	}
	return at, 0, math.MaxInt
}
