package quad3d

import (
	"cmp"
	"math"
	"slices"

	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A crossing is a pixel's x, a patch's index and the mask of the samples that enter or leave
// that patch there. They go from the high bits to the low, so crossings sort as plain numbers.
type crossing uint64

func newCrossing(x, patch int, mask uint16) crossing {
	return crossing(x)<<42 | crossing(patch)<<16 | crossing(mask)
}

func (f crossing) x() int     { return int(f >> 42) }
func (f crossing) patch() int { return int(f >> 16 & (1<<26 - 1)) }

// A line goes from x at its top, and moves by slope each row.
type line struct{ x, top, bottom, slope float64 }

// An edge is a side of a patch, or of two.
type edge struct {
	line
	patch, twin int     // the second is 0 if there is none
	place       float64 // its x in the middle of the band
}

// An edgeTable has the edges that reach into a band of rows, roughly from left to right.
type edgeTable struct {
	edges     []edge
	width     int // of the stage
	crossings []crossing
}

func (o *edgeTable) trace(patches []patch, top, bottom float64, width int) {
	o.edges, o.width = o.edges[:0], width
	for i := range patches {
		f := &patches[i]
		if float64(f.bounds.Min.Y) >= bottom || float64(f.bounds.Max.Y) <= top {
			continue
		}
		for k := range 4 {
			a, b := f.corners[k], f.corners[(k+1)%4]
			if a.Y > b.Y {
				a, b = b, a
			}
			if a.Y < bottom && b.Y > top && a.Y < b.Y {
				slope := (b.X - a.X) / (b.Y - a.Y)
				place := vec.Mad(vec.Clamp((top+bottom)/2, a.Y, b.Y)-a.Y, slope, a.X)
				o.edges = append(o.edges, edge{line: line{a.X, a.Y, b.Y, slope}, patch: i, place: place})
			}
		}
	}
	slices.SortStableFunc(o.edges, func(a, b edge) int { return cmp.Compare(a.place, b.place) })
	single := o.edges[:0]
	for _, e := range o.edges {
		if last := len(single) - 1; last >= 0 && e.patch > 0 && single[last].twin == 0 && single[last].line == e.line {
			single[last].twin = e.patch
		} else {
			single = append(single, e)
		}
	}
	o.edges = single
}

// crossingsOf returns a row's crossings in order.
func (o *edgeTable) crossingsOf(y float64) []crossing {
	o.crossings = o.crossings[:0]
	for i := range o.edges {
		if e := &o.edges[i]; e.bottom > y && e.top < y+1 {
			o.add(e, y)
		}
	}
	sortNearlySorted(o.crossings)
	return o.crossings
}

func sortNearlySorted(crossings []crossing) {
	if len(crossings) > 100 { // too many to risk insertion
		slices.Sort(crossings)
		return
	}
	for i, f := range crossings {
		for ; i > 0 && crossings[i-1] > f; i-- {
			crossings[i] = crossings[i-1]
		}
		crossings[i] = f
	}
}

func (o *edgeTable) add(e *edge, y float64) {
	first, end := 0, samples
	if e.top > y || e.bottom < y+1 {
		first = int(math.Ceil(vec.Clamp(vec.Mad(e.top-y, samples, -0.5), 0, samples)))
		end = int(math.Ceil(vec.Clamp(vec.Mad(e.bottom-y, samples, -0.5), 0, samples)))
	} else if math.Abs(e.slope) <= 2 && o.addSteep(e, vec.Mad(y-e.top, e.slope, e.x), e.slope) {
		return
	}
	i, step := first, 1
	if e.slope < 0 { // from left to right all the same
		i, step = end-1, -1
	}
	for range end - first {
		x := math.Ceil(vec.Clamp(vec.Mad(y+sampleAt[i].y-e.top, e.slope, e.x)-sampleAt[i].x, 0, float64(o.width)))
		o.cross(e, int(x), 1<<i)
		i += step
	}
}

func (o *edgeTable) cross(e *edge, x int, mask uint16) {
	o.crossings = append(o.crossings, newCrossing(x, e.patch, mask))
	if e.twin > 0 {
		o.crossings = append(o.crossings, newCrossing(x, e.twin, mask))
	}
}

// addSteep adds an edge that crosses the whole row, from x at its top. Its
// samples fall on four pixels at most, and make one crossing for each. It works in
// integers, and declines if a sample is so close to the edge that they might err.
func (o *edgeTable) addSteep(e *edge, x, slope float64) bool {
	const one, doubt = 1 << 32, 1 << 12
	left := math.Floor(x + min(0, slope))
	step := int64(slope * (one / samples))
	at := int64((x-left)*one) + step/2 + one + doubt
	var mask uint64 // 16 for each pixel
	for i := range samples {
		place := at - sampleX[i]
		if uint32(place) < 2*doubt {
			return false
		}
		mask, at = mask|1<<((place>>32*samples+int64(i))&63), at+step
	}
	for pixel := int(left); mask != 0; pixel, mask = pixel+1, mask>>samples {
		if uint16(mask) != 0 {
			o.cross(e, max(0, min(pixel, o.width)), uint16(mask))
		}
	}
	return true
}
