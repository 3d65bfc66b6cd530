package quad3d

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/draw/parallel"
)

// A model's faces are a few pixels each, too small for the quads' spans to pay.
// They go through a depth buffer with four samples a pixel, each in a row and a
// column of its own. A sample keeps the least key that reaches it: a depth, above
// the number of the triangle's shader. Each pixel is then shaded once.
//
// Edges and depths are stepped in integers from the triangle's own corners. So
// neighbours agree on every sample, and any part of a stage gets the whole's bytes.

const (
	modelSamples = 4
	numberBits   = 24
	numberMask   = 1<<numberBits - 1
	depthRange   = 1 << 36 // with as much again to spare on either side
	noKey        = math.MaxInt64 &^ numberMask
	overrun      = 3 // pixels past a row's end that a vector may read, and write back
)

// sampleEighths gives the x of each row's sample within its pixel.
var sampleEighths = [modelSamples]int64{3, 7, 1, 5}

type sampleKeys [modelSamples]int64

var noKeys = sampleKeys{noKey, noKey, noKey, noKey}

// A modelRaster is one core's working space.
type modelRaster struct {
	*modelFrame
	left, top, width, rows int64 // of the band, whose rows are of samples
	keys                   []sampleKeys
	shaders                []shader // the first is for samples that no triangle has
	pictures               []pictureShader
	sums                   [pictureRun]uint64
}

func (r *modelRaster) drawBand(top, bottom int) {
	r.left, r.width = int64(r.area.Min.X), int64(r.area.Dx())
	r.top, r.rows = modelSamples*int64(r.area.Min.Y+top), modelSamples*int64(bottom-top)
	for len(r.keys) < r.area.Dx()*(bottom-top)+overrun { // shading leaves them so
		r.keys = append(r.keys, noKeys)
	}
	r.shaders, r.pictures = append(r.shaders[:0], shader{}), append(r.pictures[:0], pictureShader{})
	for _, index := range r.bands[top/parallel.Height] {
		r.addTriangle(index)
	}
	r.erase(top, bottom)
	for y := range bottom - top {
		keys := r.keys[y*r.area.Dx():][:r.width]
		row := r.pixelsFrom(r.area.Min.X, r.area.Min.Y+top+y)[:4*r.width]
		if len(r.pictures) > 1 {
			r.shadePictures(row, keys, modelSamples*int64(y))
		}
		if !shadeVector(row, keys, r.shaders, modelSamples*int32(y)) {
			shade(row, keys, r.shaders, modelSamples*int32(y))
		}
	}
}

// A side is an edge's x at the band's first row, with 32 bits of fraction and
// rounded up, and its change from row to row. It may overflow, which cancels at
// the rows that the edge crosses.
type side struct{ x, step int64 }

func (r *modelRaster) side(a, b *vertex) side {
	const one = 1 << 32
	lean := clamp((b.x-a.x)/(b.y-a.y), -1e9, 1e9)
	x, step := int64(mad(float64(a.row)-a.y, lean, a.x)*one), int64(lean*one)
	return side{x + (r.top-a.row)*step - r.left*one + one - 1, step}
}

// A ramp is a number that is linear over a triangle: its value at the band's
// first row and left edge, and its change with each eighth of a pixel and each
// row. It may overflow as a side does.
type ramp struct{ at, perEighth, perRow int64 }

// A basis makes a triangle's ramps.
type basis struct {
	second, third [3]float64 // those corners' shares beside the first, and their change as a ramp's
	eighths, row  int64      // where in the band that place is
}

func (r *modelRaster) setBasis(to *basis, a, b, c *vertex, turn float64) {
	over, eighth := clamp(1/turn, -1e6, 1e6), int64(a.x*8)
	x, y := mad(float64(eighth), 0.125, -a.x), float64(a.row)-a.y
	share := func(to *[3]float64, perX, perY float64) {
		to[0], to[1], to[2] = mad(x, perX, float64(y*perY)), perX*0.125, perY
	}
	share(&to.second, (c.y-a.y)*over, (a.x-c.x)*over)
	share(&to.third, (a.y-b.y)*over, (b.x-a.x)*over)
	to.eighths, to.row = eighth-8*r.left, a.row-r.top
}

// ramp returns the parts of the ramp that has these values at the corners.
func (s *basis) ramp(a, b, c float64) (at, perEighth, perRow int64) {
	b, c = b-a, c-a
	perEighth = int64(mad(b, s.second[1], float64(c*s.third[1])))
	perRow = int64(mad(b, s.second[2], float64(c*s.third[2])))
	return int64(mad(b, s.second[0], mad(c, s.third[0], a))) - s.eighths*perEighth - s.row*perRow, perEighth, perRow
}

// A cover is the samples of a band that a triangle has, and its keys there.
type cover struct {
	top, middle, bottom int64 // rows
	long, upper, lower  side  // the last two meet at the middle
	keys                ramp
}

func (r *modelRaster) addTriangle(index int32) {
	p := &r.mesh.triangles[index].points
	a, b, c := &r.vertices[p[0]], &r.vertices[p[1]], &r.vertices[p[2]]
	turn := turning(a, b, c)
	var corners basis
	r.setBasis(&corners, a, b, c, turn)

	var t cover
	t.keys.at = int64(len(r.shaders))
	depth := func(v *vertex) float64 { return mad(r.largest-v.scale, r.toDepth, depthRange) }
	switch r.hidden {
	case None:
		t.keys.at += int64(len(r.mesh.triangles)-int(index)) << numberBits
	case Sort:
		t.keys.at += int64((depth(a)+depth(b)+depth(c))/3) << numberBits
	default:
		at, perEighth, perRow := corners.ramp(depth(a), depth(b), depth(c))
		t.keys.at += at << numberBits
		t.keys.perEighth, t.keys.perRow = perEighth<<numberBits, perRow<<numberBits
	}
	r.addShader(index, &corners, turn)

	if b.row < a.row {
		a, b = b, a
	}
	if c.row < b.row {
		b, c = c, b
	}
	if b.row < a.row {
		a, b = b, a
	}
	t.top, t.middle, t.bottom = max(0, a.row-r.top), b.row-r.top, min(r.rows, c.row-r.top)
	t.long, t.upper, t.lower = r.side(a, c), r.side(a, b), r.side(b, c)
	if !t.fillVector(r.keys, r.width) {
		t.fill(r.keys, r.width)
	}
}

// fill offers the triangle's keys to the samples that it covers.
func (t *cover) fill(keys []sampleKeys, width int64) {
	for row := t.top; row < t.bottom; row++ {
		short, sample := &t.upper, row&(modelSamples-1)
		if row >= t.middle {
			short = &t.lower
		}
		eighths := sampleEighths[sample]
		x0, x1 := (t.long.x+row*t.long.step-eighths<<29)>>32, (short.x+row*short.step-eighths<<29)>>32
		from, to := max(0, min(x0, x1)), min(width, max(x0, x1))
		key, pixels := t.keys.at+(8*from+eighths)*t.keys.perEighth+row*t.keys.perRow, keys[row>>2*width:]
		for x := from; x < to; x++ {
			pixels[x][sample] = min(pixels[x][sample], key)
			key += 8 * t.keys.perEighth
		}
	}
}
