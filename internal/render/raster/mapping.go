package raster

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/render/texture"
	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// Pixels share a footprint while their distance changes by less than this share. A polygon
// whose distance changes by more is cut into cells, which have one each.
const (
	steadyDistance                = 0.07
	narrowest, widest, cellHeight = 8, 64, 8
)

// A mapping puts a texture on a polygon in perspective: a pixel shows (u/w, v/w).
type mapping struct {
	texture  *texture.Texture
	u, v, w  vec.Plane // at pixels' middles
	limits   kernel.Projection
	leastW   float64
	swapped  bool
	mostTaps int

	taps      *[]tap   // its band's
	whole     tapRange // of the whole polygon, if it has no cells
	cells     []cell   // the latest in each column of the tile
	cellShift int      // their width is this power of two
}

// A tap is one of a footprint's, with all that does not change from row to row.
type tap struct {
	texture.Tap
	projection kernel.Projection
	ahead      int // as in a kernel.Sampler
}

type tapRange struct{ first, end int }

type cell struct {
	place     image.Point
	taps      tapRange // neighbours with the same footprint have the same ones
	footprint texture.Footprint
}

func (m *mapping) setUp(p *Polygon, b *basis, taps *[]tap) {
	m.texture, m.mostTaps, m.swapped = p.Texture, p.Taps, p.Swapped
	// Whole repeats would only cost precision.
	wholeU, wholeV := math.Floor(p.Corners[0].U), math.Floor(p.Corners[0].V)
	if p.Clamped {
		wholeU, wholeV = 0, 0
	}
	var us, vs, ws [4]float64
	var x, y float64
	for i := range 4 {
		c := &p.Corners[i%p.Sides]
		us[i], vs[i], ws[i], x, y = c.U-wholeU, c.V-wholeV, c.W, x+c.X, y+c.Y
	}
	plane := func(at *[4]float64) vec.Plane {
		return b.plane(float64(at[0]*ws[0]), float64(at[1]*ws[1]), float64(at[2]*ws[2]), float64(at[3]*ws[3]))
	}
	m.u, m.v, m.w, m.leastW = plane(&us), plane(&vs), plane(&[4]float64{1, 1, 1, 1}), slices.Min(ws[:])
	m.limits.MinU, m.limits.MaxU = limits(&us, p.Clamped)
	m.limits.MinV, m.limits.MaxV = limits(&vs, p.Clamped)

	m.cells, m.taps = m.cells[:0], taps
	if slices.Max(ws[:]) < (1+steadyDistance)*m.leastW || !p.Texture.Mipmapped() {
		whole, down := m.footprintAt(float64(x/4)-b.x, float64(y/4)-b.y)
		m.whole = m.addTaps(&whole, down)
		return
	}
	m.cellShift = bits.Len(uint(vec.Clamp(steadyDistance*m.leastW/math.Abs(m.w.PerX), narrowest, widest))) - 1
	m.cells = resized(m.cells, 2*tileWidth>>m.cellShift)
	clear(m.cells)
}

// limits returns the range of a coordinate. The middle of a pixel on the polygon's edge may lie
// outside it, and must not show the picture's other side.
func limits(at *[4]float64, clamped bool) (low, high float32) {
	low, high = float32(slices.Min(at[:])), float32(slices.Max(at[:]))
	if clamped {
		low, high = max(0, min(low, 1-1.0/(1<<24))), max(0, min(high, 1))
	}
	return low, math.Nextafter32(high, low)
}

// footprintAt also returns how u and v change from a row to the next.
func (m *mapping) footprintAt(x, y float64) (_ texture.Footprint, down [2]float64) {
	over := 1 / max(m.w.Away(x, y), m.leastW)
	derive := func(p *vec.Plane) vec.Plane {
		at := p.Away(x, y) * over
		return vec.Plane{PerX: vec.Mad(-at, m.w.PerX, p.PerX) * over, PerY: vec.Mad(-at, m.w.PerY, p.PerY) * over}
	}
	u, v := derive(&m.u), derive(&m.v)
	return m.texture.Footprint(&u, &v, m.mostTaps), [2]float64{u.PerY, v.PerY}
}

func (m *mapping) addTaps(f *texture.Footprint, down [2]float64) tapRange {
	const rowsAhead = 8
	first := len(*m.taps)
	var room texture.Taps
	for _, t := range f.Taps(&room, 256) {
		ahead := 4*int(rowsAhead*down[0]*t.Width) + t.Pixels.Stride*int(rowsAhead*down[1]*t.Height)
		*m.taps = append(*m.taps, tap{t, m.limits, ahead})
		p := &(*m.taps)[len(*m.taps)-1].projection
		p.StepU, p.StepV = float32(vec.Mad(t.DU, m.w.PerX, m.u.PerX)), float32(vec.Mad(t.DV, m.w.PerX, m.v.PerX))
		p.StepW = float32(m.w.PerX)
		t.Fit(p)
	}
	return tapRange{first, len(*m.taps)}
}

// cellAt returns a column's cell, which has a row.
func (m *mapping) cellAt(column, y int) *cell {
	c := &m.cells[column&(len(m.cells)-1)]
	if place := image.Pt(column, y&-cellHeight); c.place != place || c.taps.end == 0 {
		m.renew(c, place)
	}
	return c
}

func (m *mapping) renew(c *cell, place image.Point) {
	middle := (2*place.X + 1) << m.cellShift / 2
	footprint, down := m.footprintAt(float64(middle), float64(place.Y+cellHeight/2))
	c.place, c.footprint = place, footprint
	if left := &m.cells[(place.X-1)&(len(m.cells)-1)]; left.footprint == c.footprint {
		c.taps = left.taps
	} else {
		c.taps = m.addTaps(&footprint, down)
	}
}

// run returns a pixel's taps, and how many pixels from there on share them, up to some number.
func (m *mapping) run(x, y, most int) (taps tapRange, length int) {
	if len(m.cells) == 0 {
		return m.whole, most
	}
	width, column := 1<<m.cellShift, x>>m.cellShift
	taps = m.cellAt(column, y).taps
	for length = width - x&(width-1); length < most; length += width {
		if column++; m.cellAt(column, y).taps != taps {
			break
		}
	}
	return taps, min(length, most)
}

// read fills a row of texels, from x,y of the planes on.
func (m *mapping) read(texels []uint8, s *kernel.Sampler, x, y int) {
	u, v, w := m.u.Away(0, float64(y)), m.v.Away(0, float64(y)), m.w.Away(0, float64(y))
	for rest := texels; len(rest) > 0; {
		taps, length := m.run(x, y, len(rest)/4)
		s.Reset(length)
		for i := taps.first; i < taps.end; i++ {
			t := &(*m.taps)[i]
			p := &t.projection
			p.U, p.V, p.W = float32(vec.Mad(t.DU, w, u)), float32(vec.Mad(t.DV, w, v)), float32(w)
			s.Ahead = t.ahead
			s.Project(p, x)
			s.Add(&t.Pixels, t.Weight)
		}
		kernel.ResolveAlpha(rest, s.Sums)
		rest, x = rest[4*length:], x+length
	}
	if m.swapped {
		kernel.SwapRedBlue(texels, texels)
	}
}
