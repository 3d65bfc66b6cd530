package quad3d

import (
	"math"
	"slices"

	"github.com/fxdemo/fxdemo/internal/draw/parallel"
)

// A model's faces are a few pixels each, too small for the quads' spans to pay.
// They go through a depth buffer with four samples a pixel, each in a row and a
// column of its own. A sample keeps the least key that reaches it: a depth, above
// the triangle's number in the band. Only the triangles that are left are shaded.
//
// Edges and depths are stepped in integers from the triangle's own corners. So
// neighbours agree on every sample, and any part of a stage gets the whole's bytes.

const (
	modelSamples = 4
	numberBits   = 24
	numberMask   = 1<<numberBits - 1
	depthRange   = 1 << 37 // with as much again to spare on either side
	noKey        = math.MaxUint64
	edgeBits     = 28 // of fraction
	shadedRun    = 32 // pixels that are shaded together; runs never cross a multiple of it
)

// sampleEighths gives the x of each row's sample within its pixel.
var sampleEighths = [modelSamples]int64{3, 7, 1, 5}

// A modelRaster is one core's working space.
type modelRaster struct {
	*modelFrame
	triangles   []int32 // of the band
	left, width int64   // of the buffer, which holds whole runs
	top, bottom int64   // rows of samples
	keys        [][modelSamples]uint64
	from, to    int64 // the buffer's columns that triangles have reached

	shaders  []shader
	shaderOf []int32 // for each of the triangles, from 1; 0 until it is seen
	sums     [shadedRun]uint64
	picture  facet // which knows how to filter one
}

func (r *modelRaster) drawBand(top, bottom int) {
	r.triangles = r.bands[top/parallel.Height]
	r.left = int64(r.area.Min.X) &^ (shadedRun - 1)
	r.width = (int64(r.area.Max.X)+shadedRun-1)&^(shadedRun-1) - r.left
	r.top, r.bottom = modelSamples*int64(r.area.Min.Y+top), modelSamples*int64(r.area.Min.Y+bottom)
	for len(r.keys) < int(r.width)*(bottom-top) { // shading leaves them so
		r.keys = append(r.keys, [modelSamples]uint64{noKey, noKey, noKey, noKey})
	}
	r.from, r.to = r.width, 0
	for number, index := range r.triangles {
		r.fill(index, uint64(number))
	}
	r.shaders, r.shaderOf = r.shaders[:0], slices.Grow(r.shaderOf[:0], len(r.triangles))[:len(r.triangles)]
	clear(r.shaderOf)
	for y := range bottom - top {
		r.shadeRow(r.keys[y*int(r.width):][:r.width], r.area.Min.Y+top+y)
	}
}

// A side is an edge's x in the buffer at some row, rounded up, and its change from row to row.
type side struct{ x, step int64 }

// side returns the edge from a down to b, as it is at row 0. That may overflow,
// which cancels at the rows that the edge crosses.
func (r *modelRaster) side(a, b *vertex) side {
	const one = 1 << edgeBits
	lean := clamp((b.x-a.x)/(b.y-a.y), -1e9, 1e9)
	x, step := int64(mad(float64(a.row)-a.y, lean, a.x)*one), int64(lean*one)
	return side{x - a.row*step - r.left*one + one - 1, step}
}

// A ramp is a triangle's key at row 0 of the buffer's left edge, and its change
// with each eighth of a pixel and each row. It may overflow as a side does.
type ramp struct{ key, perEighth, perRow int64 }

func (r *modelRaster) ramp(index int32, a, b, c *vertex, turn float64) ramp {
	depth := func(scale float64) float64 { return mad(r.largest-scale, r.toDepth, depthRange) }
	switch r.hidden {
	case None:
		return ramp{key: int64(len(r.mesh.triangles)-int(index)) << numberBits}
	case Sort:
		return ramp{key: int64(depth((a.scale+b.scale+c.scale)/3)) << numberBits}
	}
	toB, toC, over := a.scale-b.scale, a.scale-c.scale, r.toDepth/turn
	perX := clamp(cross(toB, b.y-a.y, toC, c.y-a.y)*over, -8*depthRange, 8*depthRange)
	perY := clamp(cross(b.x-a.x, toB, c.x-a.x, toC)*over, -depthRange, depthRange)
	eighth := math.Floor(a.x * 8)
	key := int64(mad(perX, mad(eighth, 0.125, -a.x), mad(perY, float64(a.row)-a.y, depth(a.scale))))
	perEighth, perRow := int64(perX/8), int64(perY)
	key += (8*r.left-int64(eighth))*perEighth - a.row*perRow
	return ramp{key << numberBits, perEighth << numberBits, perRow << numberBits}
}

// fill offers a triangle's keys to the samples that it covers.
func (r *modelRaster) fill(index int32, number uint64) {
	p := &r.mesh.triangles[index].points
	a, b, c := &r.vertices[p[0]], &r.vertices[p[1]], &r.vertices[p[2]]
	if b.y < a.y {
		a, b = b, a
	}
	if c.y < b.y {
		b, c = c, b
	}
	if b.y < a.y {
		a, b = b, a
	}
	x0, x1, x2 := int64(a.x)-r.left, int64(b.x)-r.left, int64(c.x)-r.left
	from, to := max(0, min(x0, x1, x2)-1), min(r.width, max(x0, x1, x2)+2)
	if from >= to {
		return
	}
	r.from, r.to = min(r.from, from), max(r.to, to)
	keys, long := r.ramp(index, a, b, c, turning(a, b, c)), r.side(a, c)
	keys.key |= int64(number)
	if top, bottom := max(a.row, r.top), min(b.row, r.bottom); top < bottom {
		r.fillRows(top, bottom, long, r.side(a, b), keys)
	}
	if top, bottom := max(b.row, r.top), min(c.row, r.bottom); top < bottom {
		r.fillRows(top, bottom, long, r.side(b, c), keys)
	}
}

func (r *modelRaster) fillRows(top, bottom int64, one, other side, keys ramp) {
	for row := top; row < bottom; row++ {
		sample := row & (modelSamples - 1)
		eighths := sampleEighths[sample]
		x0 := (one.x + row*one.step - eighths<<(edgeBits-3)) >> edgeBits
		x1 := (other.x + row*other.step - eighths<<(edgeBits-3)) >> edgeBits
		from, to := max(0, min(x0, x1)), min(r.width, max(x0, x1))
		if from >= to {
			continue
		}
		start := (row - r.top) >> 2 * r.width
		lower(r.keys[start+from:start+to], sample, keys.key+row*keys.perRow+(8*from+eighths)*keys.perEighth, 8*keys.perEighth)
	}
}

// lower offers evenly spaced keys to one sample of each pixel.
func lower(pixels [][modelSamples]uint64, sample, key, step int64) {
	for i := range pixels {
		held := &pixels[i][sample&(modelSamples-1)]
		*held = min(*held, uint64(key))
		key += step
	}
}
