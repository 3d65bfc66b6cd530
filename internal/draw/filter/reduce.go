package filter

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// reduce takes both pictures down the pyramid: as bytes to the first layer that has
// discs, and from there on as light.
func (b *blur) reduce(from, to *image.RGBA) {
	pictures := [2]kernel.Lines{{Pix: from.Pix, Stride: from.Stride}, {Pix: to.Pix, Stride: to.Stride}}
	size := from.Rect.Size()
	pair := func(side, y int) kernel.Lines { // of rows, which are one if the last is alone
		rows := pictures[side]
		return kernel.Lines{Pix: rows.Pix[2*y*rows.Stride:], Stride: rows.Stride * min(1, size.Y-1-2*y)}
	}
	layers := b.layers
	for ; layers[0].discs == nil; layers = layers[1:] {
		for side := range pictures {
			p := &layers[0].planes[side]
			for y := range p.size.Y {
				rows := pair(side, y)
				kernel.Halve(p.row(y), rows.Pix[:4*size.X], rows.Pix[rows.Stride:])
				p.pad(y)
			}
			pictures[side] = kernel.Lines{Pix: p.pix[4:], Stride: p.stride}
		}
		size = layers[0].planes[0].size
	}
	layers[0].fill(max(1, size.X/2), func(sums []kernel.Light, y int) { kernel.SumLight(sums, pair(0, y), pair(1, y)) })
	for i := 1; i < len(layers); i++ {
		finer := &layers[i-1]
		layers[i].fill(layers[i].planes[0].size.X, func(sums []kernel.Light, y int) {
			halveSums(sums, finer.sums[finer.at(2*y):], finer.sums[finer.at(2*y+1):])
		})
	}
}

// at returns the index of the sum that comes before a row's first pixel, and is 0.
func (l *layer) at(y int) int { return (y+margin)*l.stride + margin }

// fill has the first count pixels of each row summed. The outermost pixels go on into the margin.
func (l *layer) fill(count int, sum func(sums []kernel.Light, y int)) {
	rows := l.planes[0].size.Y
	line := func(y int) []kernel.Light { return l.sums[l.at(y)-margin:][:l.stride] }
	onward := func(next, last, before *kernel.Light) {
		for i := range next {
			next[i] = 2*last[i] - before[i]
		}
	}
	for y := range rows {
		row := line(y)
		sum(row[margin+1:][:count], y)
		for x := margin - 1; x >= 0; x-- {
			onward(&row[x], &row[x+1], &row[x+2])
		}
		for x := margin + 1 + count; x < len(row); x++ {
			onward(&row[x], &row[x-1], &row[x-2])
		}
	}
	for y := range margin {
		copy(line(-1-y), line(0))
		copy(line(rows+y), line(rows-1))
	}
}

// halveSums is kernel.SumLight for two rows that are running sums already.
func halveSums(sums, above, below []kernel.Light) {
	var sum kernel.Light
	for x := range sums {
		a, b, c, d := &above[2*x], &above[2*x+2], &below[2*x], &below[2*x+2]
		for i := range sum {
			sum[i] += (b[i] - a[i] + d[i] - c[i] + 2) >> 2
		}
		sums[x] = sum
	}
}
