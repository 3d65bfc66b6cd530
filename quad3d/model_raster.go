package quad3d

import (
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A model's faces are a few pixels each, too small for the quads' spans to pay.
// They go through a depth buffer with four samples a pixel, each in a row and a
// column of its own. A sample keeps the greatest key that reaches it: a nearness,
// above the number of the triangle's shader. Each pixel is then shaded once.
// The buffer is one row long, so that it stays in the cache.
//
// Edges and depths are worked out from the triangle's own corners. So neighbours
// agree on every sample, and any part of a stage gets the whole's bytes.

const (
	modelSamples = 4
	depthRange   = 1 << 30 // with half as much to spare on the far side
	overrun      = 4       // pixels past a row's end that a vector may read, and write back
	coversAtOnce = 32      // that the assembly has room for
)

// sampleEighths gives the x of each row's sample within its pixel. The assembly has it too.
var sampleEighths = [modelSamples]int32{3, 7, 1, 5}

// sampleKeys are 0 where there is no triangle.
type sampleKeys [modelSamples]int64

// A modelRaster is one core's working space.
type modelRaster struct {
	*modelFrame
	keys     []sampleKeys // of the current row
	covers   []cover      // of the band's triangles
	live     []*cover     // those that reach into the current row
	shaders  []shader     // the first is for samples that no triangle has
	pictures []pictureShader
	basis    basis
	sampler  kernel.Sampler
}

func (r *modelRaster) drawBand(top, bottom int) {
	band, width := r.bands[top/bandHeight], r.area.Dx()
	r.keys = slices.Grow(r.keys[:0], width+overrun) // shading leaves them clear
	r.shaders = slices.Grow(append(r.shaders[:0], noShader), len(band))[:1+len(band)]
	r.covers, r.pictures = slices.Grow(r.covers[:0], len(band))[:len(band)], append(r.pictures[:0], pictureShader{})
	var first [bandHeight]int32
	for i, entry := range band {
		r.setTriangle(entry.triangle, int32(i+1))
		r.covers[i].next, first[entry.row] = first[entry.row], int32(i+1)
	}
	r.live = r.live[:0]
	for y := top; y < bottom; y++ {
		r.erase(y, y+1)
		for number := first[y-top]; number != 0; number = r.covers[number-1].next {
			r.live = append(r.live, &r.covers[number-1])
		}
		if len(r.live) > 0 {
			r.drawRow(r.area.Min.Y + y)
		}
	}
}

func (r *modelRaster) drawRow(y int) {
	left, row, keys := int32(r.area.Min.X), modelSamples*int32(y), r.keys[:r.area.Dx()]
	r.live = fill(r.live, keys, left, row)
	pixels := r.pixelsFrom(int(left), y)[:4*len(keys)]
	if len(r.pictures) > 1 {
		r.shadePictures(pixels, keys, left, row)
	}
	shade(pixels, keys, r.shaders, left, row)
}

// fill offers each cover's keys to its samples in a row of pixels, and keeps those that go on below.
func fill(covers []*cover, keys []sampleKeys, left, row int32) []*cover {
	right, kept := left+int32(len(keys)), 0
	if useVectors {
		for some := range slices.Chunk(covers, coversAtOnce) {
			kept += fillVector(&covers[kept], some, &keys[:len(keys)+overrun][0], left, right, row)
		}
		return covers[:kept]
	}
	for _, t := range covers {
		if t.bottom > row+modelSamples {
			covers[kept] = t
			kept++
		}
		for y := max(row, t.top); y < min(row+modelSamples, t.bottom); y++ {
			sample, short, start := y&(modelSamples-1), upperSide, t.top
			if y >= t.middle {
				short, start = lowerSide, t.middle
			}
			eighths := sampleEighths[sample]
			past := func(side int, start int32) int32 { // the first pixel whose sample is to its right
				x := float32(float32(y-start)*t.lean[side]) + t.x[side] + float32(float32(8-eighths)/8)
				return max(left, min(int32(x), right))
			}
			a, b := past(longSide, t.top), past(short, start)
			from, to := min(a, b), max(a, b)
			key := int64(t.nearness+(8*from+eighths)*t.perEighth+y*t.perRow)<<32 | int64(t.number)
			span, step := keys[from-left:to-left], int64(t.perEighth)<<35
			for x := range span {
				span[x][sample], key = max(span[x][sample], key), key+step
			}
		}
	}
	return covers[:kept]
}
