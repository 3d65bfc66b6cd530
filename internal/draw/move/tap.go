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
func drawRow(row []uint8, sums []uint64, taps []tap, start, size, stage image.Point) {
	sums = sums[:len(row)/4]
	if len(taps) > 1 {
		clear(sums)
	}
	for i := range taps {
		t := &taps[i]
		whole, img := t.path(start, size, stage), t.picture
		for done := 0; done < len(sums); {
			var path kernel.Path
			var across, down int
			path.X, path.StepX, across = fold(whole.X+done*whole.StepX, whole.StepX, img.Rect.Dx())
			path.Y, path.StepY, down = fold(whole.Y+done*whole.StepY, whole.StepY, img.Rect.Dy())
			path.Ahead = (1+3*path.StepX>>16)*img.Stride - 3*path.StepY>>16*4 // a few rows on
			end := done + min(len(sums)-done, across, down)
			if len(taps) > 1 {
				kernel.Sample(sums[done:end], img.Pix, img.Stride, &path, uint64(t.weight))
			} else {
				kernel.Paint(row[4*done:], sums[done:end], img.Pix, img.Stride, &path, uint64(t.weight))
			}
			done = end
		}
	}
	if len(taps) > 1 {
		kernel.Resolve(row, sums)
	}
}

// path returns the way of a row through the picture and its mirror images.
func (t *tap) path(start, size, stage image.Point) kernel.Path {
	step := float64(stage.X) / float64(size.X)
	x, y := float64(spread(start.X, size.X)*float64(stage.X)), float64(spread(start.Y, size.Y)*float64(stage.Y))
	axis := func(perX, perY, offset float64, pixels, stage int) (first, each int) {
		scale := float64(pixels) / float64(stage) * (1 << 16)
		at := float64(x*perX) + float64(y*perY) + offset
		return int(math.Round(at*scale)) + (pixels-1)<<15, int(math.Round(step * perX * scale))
	}
	var p kernel.Path
	p.X, p.StepX = axis(real(t.turn), -imag(t.turn), real(t.offset), t.picture.Rect.Dx(), stage.X)
	p.Y, p.StepY = axis(imag(t.turn), real(t.turn), imag(t.offset), t.picture.Rect.Dy(), stage.Y)
	return p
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
