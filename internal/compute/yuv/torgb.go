package yuv

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// Reach is how many pixels beyond a square of 4:2:0 have a part in its colour.
const Reach = 2

// A ToRGB paints pictures of one format, and allocates nothing after the first.
type ToRGB struct {
	kernel *kernel.ToRGB
	planes [2]int // whose differences go to a pixel's first byte, and to its third
	crew   parallel.Crew

	// During Paint.
	dst  *image.RGBA
	area image.Rectangle
	src  *Picture
}

// NewToRGB returns one that paints R, G, B, A, or else B, G, R, A.
func NewToRGB(f Format, bgra bool) *ToRGB {
	black, luma, colour := 16, 255.0/219, 255.0/224
	if f.FullRange {
		black, luma, colour = 0, 1, 1
	}
	c := &ToRGB{planes: [2]int{2, 1}}
	first, last, green := f.Matrix.Red, f.Matrix.Blue, 1-f.Matrix.Red-f.Matrix.Blue
	if bgra {
		first, last, c.planes = last, first, [2]int{1, 2}
	}
	toFirst, toLast := 2*colour*(1-first), 2*colour*(1-last)
	c.kernel = kernel.NewToRGB(black, luma, toFirst, -toFirst*first/green, -toLast*last/green, toLast)
	c.crew.NewPainter = func() parallel.Painter {
		var colours [2]upsampler
		return func(top, bottom int) { c.paintRows(c.area.Min.Y+top, c.area.Min.Y+bottom, &colours) }
	}
	return c
}

// Paint converts an area that is within both pictures.
func (c *ToRGB) Paint(dst *image.RGBA, area image.Rectangle, src *Picture) {
	if !area.Empty() {
		c.dst, c.area, c.src = dst, area, src
		c.crew.Draw(area.Dy(), parallel.Cores(area.Size(), pixelsPerCore))
	}
}

func (c *ToRGB) paintRows(top, bottom int, colours *[2]upsampler) {
	left, right := c.area.Min.X-c.src.Rect.Min.X, c.area.Max.X-c.src.Rect.Min.X
	for y := top; y < bottom; y++ {
		row := y - c.src.Rect.Min.Y
		first, last := colours[0].row(c.src, c.planes[0], row, y == top), colours[1].row(c.src, c.planes[1], row, y == top)
		dst := pixels.Row(c.dst, y, c.area.Min.X, c.area.Max.X)
		c.kernel.Row(dst, c.src.row(0, row)[left:right], first[left:], last[left:])
	}
}

// An upsampler gives a plane of colour a sample for each pixel.
type upsampler struct{ work []uint8 }

// row returns the samples for a row of pixels. Unless afresh, it must have been asked for the row above.
func (u *upsampler) row(p *Picture, plane, y int, afresh bool) []uint8 {
	if !p.Format.Subsampled {
		return p.row(plane, y)
	}
	span := p.planeSize(plane).X + 2 // the first and last samples repeat
	if len(u.work) < 4*span {
		u.work = make([]uint8, 4*span)
	}
	if y%2 == 0 || afresh {
		kernel.SplitRow(u.work[1:], u.work[span+1:], p.row(plane, y/2-1), p.row(plane, y/2), p.row(plane, y/2+1))
	}
	narrow, wide := u.work[y%2*span:][:span], u.work[2*span:]
	narrow[0], narrow[span-1] = narrow[1], narrow[span-2]
	kernel.SplitColumns(wide, narrow)
	return wide
}
