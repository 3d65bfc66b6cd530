package quad3d

import (
	"image"
	"math"
	"slices"
)

// A row is cut from left to right, with no depth buffer. Each pixel has 16
// sample points. An edge flips, from some pixel on, which of them its facet
// covers; facets that share an edge flip the same points, so no crack can open.
// Between edges, whole spans go to the nearest facet. Only pixels that an edge
// or a crossing cuts are decided point by point.
//
// The pieces wait in a queue, since facets are solved faster at many spots at once.

const (
	// Pixels between two exact solutions of a facet, at most. A camera's facets
	// bend only one way, so their ends tell well when a span must be halved.
	patchRun, cameraRun = 64, 256
	batch               = 400 // spots that are worth solving together
)

// A layer is a facet that covers some points of the current pixel.
type layer struct {
	*facet
	points uint16
}

// A raster is one core's working space.
type raster struct {
	*canvas
	// The stage's pixels are drawn from left up to right. Spans are laid out over
	// all its width, so that a part of the stage gets the bytes of the whole.
	left, right int

	outline outline
	layers  []layer

	spans, pixels []piece // the queue
	sights        []sight
	spots         []spot
	hits          []hit // one for each spot that has been solved

	brush
	spare [4 * cameraRun]uint8 // for a span that is only partly drawn
	line  []uint8              // for a soft facet's row
}

func (r *raster) drawBand(facets []facet, top, bottom int) {
	r.outline.trace(facets, float64(top), float64(bottom), r.stage.Dx())
	for y := top; y < bottom; y++ {
		x := 0
		for _, f := range r.outline.flipsOf(float64(y)) {
			if f.x() > x && len(r.layers) > 0 {
				r.cutBetweenEdges(x, f.x(), y)
			}
			x = f.x()
			r.flipPoints(&facets[f.facet()], uint16(f))
		}
		r.layers = r.layers[:0]
	}
	r.drawQueue()
}

func (r *raster) flipPoints(f *facet, points uint16) {
	for i := range r.layers {
		if l := &r.layers[i]; l.facet == f {
			if l.points ^= points; l.points == 0 {
				r.layers = slices.Delete(r.layers, i, i+1)
			}
			return
		}
	}
	r.layers = append(r.layers, layer{f, points})
}

// cutBetweenEdges queues pixels over which the layers stay as they are.
func (r *raster) cutBetweenEdges(x, end, y int) {
	if len(r.layers) == 1 && r.layers[0].projective {
		r.drawLone(r.layers[0], x, end, y)
		return
	}
	whole, longestRun := true, cameraRun
	for _, l := range r.layers {
		whole = whole && l.points == allSamples
		if !l.projective {
			longestRun = patchRun
		}
	}
	if !whole {
		x, longestRun = max(x, r.left), 1
	}
	for ; x < min(end, r.right); x += longestRun {
		if length := min(end-x, longestRun); x+length > r.left {
			r.enqueue(x, y, length)
		}
		if len(r.spots) >= batch {
			r.drawQueue()
		}
	}
}

// enqueue adds a piece, with the layers that may be seen in it. Their planes
// tell that most of the others are hidden, which spares solving them.
func (r *raster) enqueue(x, y, length int) {
	middle, left, right := float64(y)+0.5, float64(x)+0.5, float64(x+length)-0.5
	wallLeft, wallRight := math.Inf(1), math.Inf(1) // nothing shows behind this
	for _, l := range r.layers {
		if l.points == allSamples {
			if far := l.plane.away(left, middle) + l.slack; far < wallLeft {
				wallLeft, wallRight = far, l.plane.away(right, middle)+l.slack
			}
		}
	}
	from := len(r.sights)
	for _, l := range r.layers {
		if l.plane.away(left, middle)-l.slack > wallLeft && l.plane.away(right, middle)-l.slack > wallRight {
			continue
		}
		// The middle of the covered points is inside the facet, where the
		// pixel's middle may not be.
		middleX, middleY := middleOf(l.points)
		first := r.ask(l.facet, float64(x)+middleX, float64(y)+middleY)
		last := first
		if length > 1 {
			last = r.ask(l.facet, right, middle)
		}
		r.sights = append(r.sights, sight{l, first, last})
	}
	r.push(image.Pt(x, y), length, from)
}

// push queues a piece whose sights are the last ones, from an index on.
func (r *raster) push(at image.Point, length, from int) {
	if p := (piece{at, length, extent{int32(from), int32(len(r.sights))}}); length > 1 {
		r.spans = append(r.spans, p)
	} else {
		r.pixels = append(r.pixels, p)
	}
}

// ask returns where in hits a facet's solution at a point will be.
func (r *raster) ask(f *facet, x, y float64) int {
	r.spots = append(r.spots, spot{f, x, y})
	return len(r.spots) - 1
}

// drawQueue draws every piece. Those that must be halved wait for the next round.
func (r *raster) drawQueue() {
	for done := 0; done < len(r.spans) || len(r.hits) < len(r.spots); {
		solved := len(r.hits)
		r.hits = slices.Grow(r.hits, len(r.spots)-solved)[:len(r.spots)]
		locate(r.hits[solved:], r.spots[solved:])
		for end := len(r.spans); done < end; done++ {
			r.drawSpan(r.spans[done])
		}
	}
	// Last, when the spans beside them have brought their memory into the cache.
	for _, p := range r.pixels {
		r.drawPixel(p)
	}
	r.spans, r.pixels, r.sights, r.spots, r.hits = r.spans[:0], r.pixels[:0], r.sights[:0], r.spots[:0], r.hits[:0]
}
