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
	texture    *texture.Texture
	u, v, w    vec.Plane         // at pixels' middles
	projection kernel.Projection // of the current tap
	leastW     float64
	swapped    bool
	taps       int

	footprint texture.Footprint // of the whole polygon, if it has no cells
	cells     []cell            // the latest in each column of the tile
	cellShift int               // their width is this power of two
}

type cell struct {
	place     image.Point
	footprint texture.Footprint
}

func (m *mapping) setUp(p *Polygon, b *basis) {
	m.texture, m.taps, m.swapped = p.Texture, p.Taps, p.Swapped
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
	m.projection.MinU, m.projection.MaxU = limits(&us, p.Clamped)
	m.projection.MinV, m.projection.MaxV = limits(&vs, p.Clamped)

	m.cells = m.cells[:0]
	if slices.Max(ws[:]) < (1+steadyDistance)*m.leastW || !p.Texture.Mipmapped() {
		m.footprint = m.footprintAt(float64(x/4)-b.x, float64(y/4)-b.y)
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

func (m *mapping) footprintAt(x, y float64) texture.Footprint {
	over := 1 / max(m.w.Away(x, y), m.leastW)
	derive := func(p *vec.Plane) vec.Plane {
		at := p.Away(x, y) * over
		return vec.Plane{PerX: vec.Mad(-at, m.w.PerX, p.PerX) * over, PerY: vec.Mad(-at, m.w.PerY, p.PerY) * over}
	}
	u, v := derive(&m.u), derive(&m.v)
	return m.texture.Footprint(&u, &v, m.taps)
}

// cellAt returns the footprint of the cell that has a pixel.
func (m *mapping) cellAt(x, y int) *texture.Footprint {
	place := image.Pt(x>>m.cellShift, y&-cellHeight)
	c := &m.cells[place.X&(len(m.cells)-1)]
	if c.place != place || c.footprint == (texture.Footprint{}) {
		middle := (2*place.X + 1) << m.cellShift / 2
		c.place, c.footprint = place, m.footprintAt(float64(middle), float64(place.Y+cellHeight/2))
	}
	return &c.footprint
}

// run returns a pixel's footprint, and how many pixels from there on share it, up to some number.
func (m *mapping) run(x, y, most int) (f *texture.Footprint, length int) {
	if len(m.cells) == 0 {
		return &m.footprint, most
	}
	width := 1 << m.cellShift
	f, length = m.cellAt(x, y), width-x&(width-1)
	for length < most && *m.cellAt(x+length, y) == *f {
		length += width
	}
	return f, min(length, most)
}

// A reader is one core's working space for reading textures.
type reader struct {
	sampler kernel.Sampler
	taps    texture.Taps
}

// read fills a row of texels, from x,y of a mapping's planes on.
func (r *reader) read(texels []uint8, m *mapping, x, y int) {
	u, v, w := m.u.Away(0, float64(y)), m.v.Away(0, float64(y)), m.w.Away(0, float64(y))
	p := &m.projection
	p.W, p.StepW = float32(w), float32(m.w.PerX)
	for s, rest := &r.sampler, texels; len(rest) > 0; {
		footprint, length := m.run(x, y, len(rest)/4)
		s.Reset(length)
		taps := footprint.Taps(&r.taps, 256)
		for i := range taps {
			t := &taps[i]
			p.U, p.StepU = float32(vec.Mad(t.DU, w, u)), float32(vec.Mad(t.DU, m.w.PerX, m.u.PerX))
			p.V, p.StepV = float32(vec.Mad(t.DV, w, v)), float32(vec.Mad(t.DV, m.w.PerX, m.v.PerX))
			t.Fit(p)
			s.Project(p, x)
			s.Add(&t.Pixels, t.Weight)
		}
		kernel.ResolveAlpha(rest, s.Sums)
		rest, x = rest[4*len(s.Sums):], x+len(s.Sums)
	}
	if m.swapped {
		kernel.SwapRedBlue(texels, texels)
	}
}
