package export

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"slices"
)

const (
	paletteSize = 255 // and index 0, which is transparent
	cellBits    = 6   // of each channel, in the grid that colours are counted in
)

// A quantizer chooses one frame's palette: the very colours if they fit, and
// otherwise the means of the clusters that they fall into.
type quantizer struct {
	exact   map[uint32]uint8 // nil once there are too many
	cells   map[int]*cluster
	palette color.Palette
	nearest []uint8 // by cell; 0 until first needed
}

type cluster struct {
	pixels float64
	sum    [3]float64
}

func (c *cluster) mean(channel int) float64 { return c.sum[channel] / c.pixels }

func (c *cluster) merge(other *cluster) {
	c.pixels += other.pixels
	for channel := range 3 {
		c.sum[channel] += other.sum[channel]
	}
}

func newQuantizer() *quantizer {
	return &quantizer{exact: map[uint32]uint8{}, cells: map[int]*cluster{}, palette: color.Palette{color.RGBA{}}}
}

func channels(pixel uint32) [3]int {
	return [3]int{int(pixel & 255), int(pixel >> 8 & 255), int(pixel >> 16 & 255)}
}

func cellOf(c [3]int) int {
	const drop = 8 - cellBits
	return c[0]>>drop | c[1]>>drop<<cellBits | c[2]>>drop<<(2*cellBits)
}

func (q *quantizer) count(pixel uint32) {
	c := channels(pixel)
	if q.exact != nil && q.exact[pixel] == 0 {
		q.exact[pixel] = uint8(len(q.palette))
		q.palette = append(q.palette, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
		if len(q.exact) > paletteSize {
			q.exact, q.palette = nil, q.palette[:1]
		}
	}
	cell := q.cells[cellOf(c)]
	if cell == nil {
		cell = new(cluster)
		q.cells[cellOf(c)] = cell
	}
	cell.merge(&cluster{1, [3]float64{float64(c[0]), float64(c[1]), float64(c[2])}})
}

// A box is some cells, their total, and the channel along which they vary most.
type box struct {
	cells   []*cluster
	total   cluster
	channel int
	spread  float64
}

func newBox(cells []*cluster) box {
	b := box{cells: cells}
	for _, cell := range cells {
		b.total.merge(cell)
	}
	for channel := range 3 {
		spread := 0.0
		for _, cell := range cells {
			gap := cell.mean(channel) - b.total.mean(channel)
			spread += cell.pixels * gap * gap
		}
		if spread > b.spread && len(cells) > 1 {
			b.channel, b.spread = channel, spread
		}
	}
	return b
}

// choose returns the palette, splitting the worst box at its mean until it is full.
func (q *quantizer) choose() color.Palette {
	if q.exact != nil {
		return q.palette
	}
	var cells []*cluster
	for _, key := range slices.Sorted(maps.Keys(q.cells)) {
		cells = append(cells, q.cells[key])
	}
	// Black has an entry of its own, or a fade to it would leave traces for good.
	q.palette = append(q.palette, color.RGBA{A: 255})
	boxes := []box{newBox(cells)}
	for len(boxes) < paletteSize-1 {
		slices.SortFunc(boxes, func(a, b box) int { return cmp.Compare(b.spread, a.spread) })
		worst := boxes[0]
		if worst.spread == 0 {
			break
		}
		below := 0
		for i, cell := range worst.cells {
			if cell.mean(worst.channel) < worst.total.mean(worst.channel) {
				worst.cells[i], worst.cells[below] = worst.cells[below], cell
				below++
			}
		}
		below = min(max(below, 1), len(worst.cells)-1)
		boxes = append(boxes[1:], newBox(worst.cells[:below]), newBox(worst.cells[below:]))
	}
	for _, b := range boxes {
		mean := func(channel int) uint8 { return uint8(math.Round(b.total.mean(channel))) }
		q.palette = append(q.palette, color.RGBA{mean(0), mean(1), mean(2), 255})
	}
	q.nearest = make([]uint8, 1<<(3*cellBits))
	return q.palette
}

// An ordered dither stays put from frame to frame, where error diffusion crawls.
var ditherOffsets = [4][4]int{{-4, 0, -3, 1}, {2, -2, 3, -1}, {-2, 2, -3, 1}, {4, 0, 3, -1}}

func (q *quantizer) index(pixel uint32, x, y int) uint8 {
	if q.exact != nil {
		return q.exact[pixel]
	}
	if pixel<<8 == 0 {
		return 1 // black
	}
	c := channels(pixel)
	for i := range c {
		c[i] = min(255, max(0, c[i]+ditherOffsets[y%4][x%4]))
	}
	found := &q.nearest[cellOf(c)]
	if *found == 0 {
		least := math.MaxInt
		for i, entry := range q.palette[1:] {
			e := entry.(color.RGBA)
			r, g, b := int(e.R)-c[0], int(e.G)-c[1], int(e.B)-c[2]
			if distance := r*r + g*g + b*b; distance < least {
				least, *found = distance, uint8(i+1)
			}
		}
	}
	return *found
}
