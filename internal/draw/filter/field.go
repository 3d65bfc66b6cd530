package filter

import (
	"image"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/resample"
)

// fieldCells is the fewest cells down a large stage, so that a warp looks alike at every size.
const fieldCells = 270

// A field is a quantity that changes smoothly over the stage, and so is kept on a coarse grid.
type field struct {
	values      []int64
	size, cells image.Point
	side        int // of a cell
}

// newField returns the schema's mean level in each cell, with 8 bits of fraction.
func newField(schema *image.Gray16) *field {
	f := &field{size: schema.Rect.Size(), side: max(1, schema.Rect.Dy()/fieldCells)}
	f.cells = cellsOver(f.size, f.side)
	f.values = make([]int64, f.cells.X*f.cells.Y)
	for i := range f.values {
		left, top, sum := i%f.cells.X*f.side, i/f.cells.X*f.side, int64(0)
		for y := range f.side {
			for x := range f.side {
				sum += int64(level(schema, left+x, top+y))
			}
		}
		f.values[i] = sum << 8 / int64(f.side*f.side)
	}
	return f
}

// derivative returns twice the rise over a step of one cell.
func (f *field) derivative(step image.Point) *field {
	d := &field{values: make([]int64, 0, len(f.values)), size: f.size, cells: f.cells, side: f.side}
	at := func(x, y int) int64 { return f.values[y*f.cells.X+x] }
	for y := range f.cells.Y {
		for x := range f.cells.X {
			left, right := clamp(x-step.X, f.cells.X), clamp(x+step.X, f.cells.X)
			top, bottom := clamp(y-step.Y, f.cells.Y), clamp(y+step.Y, f.cells.Y)
			steps := right - left + bottom - top // fewer than 2 at the border
			d.values = append(d.values, (at(right, bottom)-at(left, top))<<(2-steps))
		}
	}
	return d
}

// smooth applies a box filter some times.
func (f *field) smooth(radius, times int) {
	transposed := slices.Clone(f.values)
	for range times {
		smoothAndTranspose(transposed, f.values, f.cells.X, radius)
		smoothAndTranspose(f.values, transposed, f.cells.Y, radius)
	}
}

// smoothAndTranspose writes each row of src, box-filtered, as a column of dst.
func smoothAndTranspose(dst, src []int64, width, radius int) {
	height := len(src) / width
	for y := range height {
		row, sum := src[y*width:][:width], int64(0)
		for x := -radius; x <= radius; x++ {
			sum += row[clamp(x, width)]
		}
		for x := range row {
			dst[x*height+y] = sum / int64(2*radius+1)
			sum += row[clamp(x+radius+1, width)] - row[clamp(x-radius, width)]
		}
	}
}

// rows yields the value at each pixel of each row, in a slice that it reuses.
func (f *field) rows(yield func(y int, row []int64) bool) {
	at := func(x, y int) int64 { return f.values[y*f.cells.X+x] }
	for y, row := range resample.Bilinear(f.cells, f.cells.Mul(f.side), at) {
		if y == f.size.Y || !yield(y, row[:f.size.X]) {
			return
		}
	}
}
