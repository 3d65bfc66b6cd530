package wipe

import (
	"image"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
)

// A screen pays for each rectangle as well as for each pixel. So a frame is cut
// into at most so many strips, and a gap under this share of its width is bridged.
const (
	mostStrips   = 24
	narrowestGap = 12
	markWidth    = 4 * kernel.BlockWidth
)

// A damage turns the blocks that a frame drew into a few rectangles.
type damage struct {
	size    image.Point
	columns int
	drawn   []bool // for each mark across each band, which only one core marks
	rects   []image.Rectangle
}

func divideUp(a, b int) int { return (a + b - 1) / b }

func newDamage(size image.Point) damage {
	columns := divideUp(size.X, markWidth)
	return damage{
		size: size, columns: columns,
		drawn: make([]bool, columns*divideUp(size.Y, parallel.Height)),
		rects: make([]image.Rectangle, 0, mostStrips*narrowestGap),
	}
}

// marks returns where to mark the blocks drawn in a row.
func (d *damage) marks(y int) []bool { return d.drawn[y/parallel.Height*d.columns:][:d.columns] }

// take returns rectangles that cover the marks of a picture with a given corner,
// and clears them.
func (d *damage) take(corner image.Point) []image.Rectangle {
	d.rects = d.rects[:0]
	height := parallel.Height * divideUp(d.size.Y, parallel.Height*mostStrips)
	for top := 0; top < d.size.Y; top += height {
		bottom, marks := min(top+height, d.size.Y), d.marks(top)
		for y := top + parallel.Height; y < bottom; y += parallel.Height {
			for i, drawn := range d.marks(y) {
				marks[i] = marks[i] || drawn
			}
		}
		for left := 0; left < d.columns; left++ {
			if !marks[left] {
				continue
			}
			right := left
			for i := left; i < d.columns && i <= right+1+d.columns/narrowestGap; i++ {
				if marks[i] {
					right = i
				}
			}
			d.add(image.Rect(left*markWidth, top, min((right+1)*markWidth, d.size.X), bottom).Add(corner))
			left = right
		}
	}
	clear(d.drawn)
	return d.rects
}

// add lengthens the rectangle just above r, if it is as wide.
func (d *damage) add(r image.Rectangle) {
	i := slices.IndexFunc(d.rects, func(above image.Rectangle) bool {
		return above.Max.Y == r.Min.Y && above.Min.X == r.Min.X && above.Max.X == r.Max.X
	})
	if i < 0 {
		d.rects = append(d.rects, r)
	} else {
		d.rects[i].Max.Y = r.Max.Y
	}
}
