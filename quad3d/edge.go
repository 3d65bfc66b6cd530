package quad3d

import (
	"cmp"
	"math"
	"slices"
)

const (
	samples    = 16
	allSamples = 1<<samples - 1
)

// sampleAt gives each point's place in the pixel. No two share a row or a
// column, so upright and level edges get all 16 shades too.
var sampleAt = func() (at [samples]struct{ x, y float64 }) {
	for i := range at {
		at[i].x, at[i].y = half(2*sampleColumn(i)+1)/samples, half(2*i+1)/samples
	}
	return at
}()

// sampleX is each point's x, with 32 bits of fraction.
var sampleX = func() (x [samples]int64) {
	for i := range x {
		x[i] = int64(sampleAt[i].x * (1 << 32))
	}
	return x
}()

func sampleColumn(i int) int { return (5*i + 2) & (samples - 1) }

// A flip is a pixel's x, a facet's index and the sample points that change, from
// the high bits to the low, so that flips sort as plain numbers.
type flip uint64

func newFlip(x, facet int, points uint16) flip { return flip(x)<<42 | flip(facet)<<16 | flip(points) }

func (f flip) x() int     { return int(f >> 42) }
func (f flip) facet() int { return int(f >> 16 & (1<<26 - 1)) }

// A line goes from x at its top, and moves by lean each row.
type line struct{ x, top, bottom, lean float64 }

// An edge is a side of a facet, or of two.
type edge struct {
	line
	facet, twin int     // the second is 0 if there is none
	place       float64 // its x in the middle of the band
}

// An outline is the edges that reach into a band of rows, roughly from left to right.
type outline struct {
	edges []edge
	width int // of the stage
	flips []flip
}

func (o *outline) trace(facets []facet, top, bottom float64, width int) {
	o.edges, o.width = o.edges[:0], width
	for i := range facets {
		f := &facets[i]
		if float64(f.bounds.Min.Y) >= bottom || float64(f.bounds.Max.Y) <= top {
			continue
		}
		for k := range 4 {
			a, b := f.corners[k], f.corners[(k+1)%4]
			if a.Y > b.Y {
				a, b = b, a
			}
			if a.Y < bottom && b.Y > top && a.Y < b.Y {
				lean := (b.X - a.X) / (b.Y - a.Y)
				place := mad(clamp((top+bottom)/2, a.Y, b.Y)-a.Y, lean, a.X)
				o.edges = append(o.edges, edge{line: line{a.X, a.Y, b.Y, lean}, facet: i, place: place})
			}
		}
	}
	slices.SortStableFunc(o.edges, func(a, b edge) int { return cmp.Compare(a.place, b.place) })
	single := o.edges[:0]
	for _, e := range o.edges {
		if last := len(single) - 1; last >= 0 && e.facet > 0 && single[last].twin == 0 && single[last].line == e.line {
			single[last].twin = e.facet
		} else {
			single = append(single, e)
		}
	}
	o.edges = single
}

// flipsOf returns a row's flips in order.
func (o *outline) flipsOf(y float64) []flip {
	o.flips = o.flips[:0]
	for i := range o.edges {
		if e := &o.edges[i]; e.bottom > y && e.top < y+1 {
			o.add(e, y)
		}
	}
	sortNearlySorted(o.flips)
	return o.flips
}

func sortNearlySorted(flips []flip) {
	if len(flips) > 100 { // too many to risk insertion
		slices.Sort(flips)
		return
	}
	for i, f := range flips {
		for ; i > 0 && flips[i-1] > f; i-- {
			flips[i] = flips[i-1]
		}
		flips[i] = f
	}
}

func (o *outline) add(e *edge, y float64) {
	first, end := 0, samples
	if e.top > y || e.bottom < y+1 {
		first = int(math.Ceil(clamp(mad(e.top-y, samples, -0.5), 0, samples)))
		end = int(math.Ceil(clamp(mad(e.bottom-y, samples, -0.5), 0, samples)))
	} else if math.Abs(e.lean) <= 2 && o.addSteep(e, mad(y-e.top, e.lean, e.x), e.lean) {
		return
	}
	i, step := first, 1
	if e.lean < 0 { // from left to right all the same
		i, step = end-1, -1
	}
	for range end - first {
		x := math.Ceil(clamp(mad(y+sampleAt[i].y-e.top, e.lean, e.x)-sampleAt[i].x, 0, float64(o.width)))
		o.flip(e, int(x), 1<<i)
		i += step
	}
}

func (o *outline) flip(e *edge, x int, points uint16) {
	o.flips = append(o.flips, newFlip(x, e.facet, points))
	if e.twin > 0 {
		o.flips = append(o.flips, newFlip(x, e.twin, points))
	}
}

// addSteep adds an edge that crosses the whole row, from x at its top. Its
// points fall on four pixels at most, and make one flip for each. It works in
// integers, and declines if a point is so close to the edge that they might err.
func (o *outline) addSteep(e *edge, x, lean float64) bool {
	const one, doubt = 1 << 32, 1 << 12
	left := math.Floor(x + min(0, lean))
	step := int64(lean * (one / samples))
	at := int64((x-left)*one) + step/2 + one + doubt
	var points uint64 // 16 for each pixel
	for i := range samples {
		place := at - sampleX[i]
		if uint32(place) < 2*doubt {
			return false
		}
		points, at = points|1<<((place>>32*samples+int64(i))&63), at+step
	}
	for pixel := int(left); points != 0; pixel, points = pixel+1, points>>samples {
		if uint16(points) != 0 {
			o.flip(e, max(0, min(pixel, o.width)), uint16(points))
		}
	}
	return true
}
