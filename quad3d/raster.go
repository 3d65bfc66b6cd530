package quad3d

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/fxdemo/fxdemo/internal/blend"
)

// A row is drawn from left to right, with no depth buffer. Each pixel has 16
// sample points. An edge flips, from some pixel on, which of them its facet
// covers; facets that share an edge flip the same points, so no crack can open.
// Between edges, whole spans go to the nearest facet. Only pixels that an edge
// or a crossing cuts are decided point by point.

const (
	samples    = 16
	allSamples = 1<<samples - 1
	// Pixels between two exact solutions of a facet, at most. A camera's facets
	// bend only one way, so their ends tell well when a span must be halved.
	patchRun, cameraRun = 64, 256
)

// sampleAt gives each point's place in the pixel. No two share a row or a
// column, so upright and level edges get all 16 shades too.
var sampleAt = func() (at [samples]struct{ x, y float64 }) {
	for i := range at {
		at[i].x, at[i].y = half(2*sampleColumn(i)+1)/samples, half(2*i+1)/samples
	}
	return at
}()

func sampleColumn(i int) int { return (5*i + 2) & (samples - 1) }

// A flip is a pixel's x, a facet's index and the sample points that change, from
// the high bits to the low, so that flips sort as plain numbers.
type flip uint64

func newFlip(x, facet int, points uint16) flip { return flip(x)<<42 | flip(facet)<<16 | flip(points) }

func (f flip) x() int     { return int(f >> 42) }
func (f flip) facet() int { return int(f >> 16 & (1<<26 - 1)) }

// A layer is a facet that covers some of the current pixel.
type layer struct {
	*facet
	points, shown uint16 // those it covers, and those where it is the nearest
	first, last   hit    // at the ends of the span being drawn
}

// A raster is one core's working space.
type raster struct {
	// The row holds the stage's pixels from left up to right. Spans are laid out
	// over all its width, so that a part of the stage gets the bytes of the whole.
	row                []uint8
	left, right, width int
	y                  float64
	flips              []flip
	layers             []layer
	seen               []*layer // those that may show in the pixels being drawn
	sums               [cameraRun]uint64
}

func (r *raster) drawRow(row []uint8, y int, facets []*facet) {
	r.row, r.y, r.flips, r.layers = row, float64(y), r.flips[:0], r.layers[:0]
	for i, f := range facets {
		if f.top < r.y+1 && f.bottom > r.y {
			for k := range 4 {
				r.addEdge(i, f.corners[k], f.corners[(k+1)%4])
			}
		}
	}
	slices.Sort(r.flips)
	x := 0
	for _, f := range r.flips {
		r.drawBetweenEdges(x, f.x())
		x = f.x()
		r.flipPoints(facets[f.facet()], uint16(f))
	}
}

func (r *raster) addEdge(facet int, top, bottom Vec) {
	if top.Y > bottom.Y {
		top, bottom = bottom, top
	}
	if bottom.Y <= r.y || top.Y >= r.y+1 {
		return
	}
	lean := (bottom.X - top.X) / (bottom.Y - top.Y)
	first, end := 0, samples
	if top.Y > r.y || bottom.Y < r.y+1 {
		first, end = int(math.Ceil(clamp(mad(top.Y-r.y, samples, -0.5), 0, samples))), int(math.Ceil(clamp(mad(bottom.Y-r.y, samples, -0.5), 0, samples)))
	} else if math.Abs(lean) <= 2 && r.addSteepEdge(facet, mad(r.y-top.Y, lean, top.X), lean) {
		return
	}
	for i := first; i < end; i++ {
		x := math.Ceil(clamp(mad(r.y+sampleAt[i].y-top.Y, lean, top.X)-sampleAt[i].x, 0, float64(r.width)))
		r.flips = append(r.flips, newFlip(int(x), facet, 1<<i))
	}
}

// addSteepEdge adds an edge that crosses the whole row, from x at its top. Its
// points fall on four pixels at most, and make one flip for each. It works in
// integers, and declines if a point is so close to the edge that they might err.
func (r *raster) addSteepEdge(facet int, x, lean float64) bool {
	const one, doubt = 1 << 32, 1 << 12
	left := math.Floor(x + min(0, lean))
	step := int64(lean * (one / samples))
	at := int64((x-left)*one) + step/2 + one + doubt
	var points uint64 // 16 for each pixel
	for i := range samples {
		place := at - int64(2*sampleColumn(i)+1)*(one/samples/2)
		if uint32(place) < 2*doubt {
			return false
		}
		points, at = points|1<<((place>>32*samples+int64(i))&63), at+step
	}
	for pixel := int(left); points != 0; pixel, points = pixel+1, points>>samples {
		if uint16(points) != 0 {
			r.flips = append(r.flips, newFlip(max(0, min(pixel, r.width)), facet, uint16(points)))
		}
	}
	return true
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
	r.layers = append(r.layers, layer{facet: f, points: points})
}

// drawBetweenEdges draws pixels over which the layers stay as they are.
func (r *raster) drawBetweenEdges(x, end int) {
	if x == end || len(r.layers) == 0 {
		return
	}
	whole, longestRun := true, cameraRun
	for i := range r.layers {
		whole = whole && r.layers[i].points == allSamples
		if !r.layers[i].projective {
			longestRun = patchRun
		}
	}
	for ; x < end && whole; x += longestRun {
		if length := min(end-x, longestRun); x < r.right && x+length > r.left {
			r.cull(x, length)
			r.drawSpan(x, length, false)
		}
	}
	for x = max(x, r.left); x < min(end, r.right); x++ {
		r.cull(x, 1)
		r.drawPixel(x)
	}
}

// cull lists the layers that may be seen in some pixels. Their planes tell that
// most of the others are hidden, which spares solving them.
func (r *raster) cull(x, length int) {
	r.seen = r.seen[:0]
	if len(r.layers) == 1 {
		r.seen = append(r.seen, &r.layers[0])
		return
	}
	y, left, right := r.y+0.5, float64(x)+0.5, float64(x+length)-0.5
	wallLeft, wallRight := math.Inf(1), math.Inf(1) // nothing shows behind this
	for i := range r.layers {
		if l := &r.layers[i]; l.points == allSamples {
			if far := l.plane.away(left, y) + l.slack; far < wallLeft {
				wallLeft, wallRight = far, l.plane.away(right, y)+l.slack
			}
		}
	}
	for i := range r.layers {
		l := &r.layers[i]
		if hidden := l.plane.away(left, y)-l.slack > wallLeft && l.plane.away(right, y)-l.slack > wallRight; !hidden {
			r.seen = append(r.seen, l)
		}
	}
}

// drawSpan draws pixels that every layer covers wholly. It halves the span until
// one layer is nearest all along it, and its picture runs straight. Started says
// that the layers' first hits are already those of x.
func (r *raster) drawSpan(x, length int, started bool) {
	if x >= r.right || x+length <= r.left {
		return
	}
	front := r.seen[0]
	for _, l := range r.seen {
		if !started {
			l.locate(&l.first, float64(x)+0.5, r.y+0.5)
		}
		if l.first.z.at < front.first.z.at {
			front = l
		}
	}
	switch {
	case r.showsAlone(front, x, length):
		sums := r.sums[:length]
		clear(sums)
		front.paint(sums, &front.first, &front.last, front.light)
		first := max(x, r.left)
		blend.Resolve(r.row[4*(first-r.left):], sums[first-x:min(length, r.right-x)])
	case length == 1:
		r.drawPixel(x)
	default:
		first := (length + 1) / 2
		if length > 8 {
			first &^= 3 // whole vectors
		}
		r.drawSpan(x, first, true)
		r.drawSpan(x+first, length-first, false)
	}
}

// showsAlone reports whether a span can be painted from one layer in one go. It
// solves the layers at the span's last pixel only as far as it must.
func (r *raster) showsAlone(front *layer, x, length int) bool {
	for _, l := range r.seen {
		if l != front && !hides(front.first.z, l.first.z) {
			return false
		}
	}
	if length == 1 { // paint will not read the last hit
		return true
	}
	lastX := float64(x+length) - 0.5
	if front.locate(&front.last, lastX, r.y+0.5); length > 2 && !front.straight(length) {
		return false
	}
	for _, l := range r.seen {
		if l == front || l.plane.away(lastX, r.y+0.5)-l.slack > mad(0.5, front.last.z.steepness(), front.last.z.at) {
			continue
		}
		if l.locate(&l.last, lastX, r.y+0.5); !hides(front.last.z, l.last.z) {
			return false
		}
	}
	return true
}

// hides reports whether one depth is less than another all over a pixel.
func hides(near, far slope) bool {
	return float64(2*(far.at-near.at)) > math.Abs(far.perX-near.perX)+math.Abs(far.perY-near.perY)
}

// straight reports whether even steps through the picture, from one end of a
// span to the other, stay within a quarter of a pixel of the true path.
func (l *layer) straight(length int) bool {
	even := func(first, last slope) bool {
		return math.Abs(last.perX-first.perX)*float64(length) <= 2*(math.Abs(first.perX)+math.Abs(first.perY))
	}
	return even(l.first.u, l.last.u) && even(l.first.v, l.last.v)
}

// drawPixel gives each sample point to the nearest layer that covers it.
func (r *raster) drawPixel(x int) {
	for i, l := range r.seen {
		// The middle of the covered points is inside the facet, where the
		// pixel's middle may not be.
		middleX, middleY := middleOf(l.points)
		l.locate(&l.first, float64(x)+middleX, r.y+middleY)
		z := &l.first.z
		z.at = mad(z.perX, 0.5-middleX, mad(z.perY, 0.5-middleY, z.at))
		l.shown = l.points
		for _, other := range r.seen[:i] {
			if other.shown&l.shown != 0 {
				nearer := pointsNearer(*z, other.first.z, other.shown&l.shown)
				other.shown, l.shown = other.shown&^nearer, l.shown&^other.shown|nearer
			}
		}
	}
	pixel, bare := r.row[4*(x-r.left):], uint64(samples)
	r.sums[0] = 0
	for _, l := range r.seen {
		if l.shown != 0 {
			points := uint64(bits.OnesCount16(l.shown))
			l.paint(r.sums[:1], &l.first, &l.first, l.light*points/samples)
			bare -= points
		}
	}
	r.sums[0] += blend.Lanes(binary.LittleEndian.Uint32(pixel)) * bare * (256 / samples)
	blend.Resolve(pixel, r.sums[:1])
}

// placeSums adds up the places of the points in each byte of a set of them.
var placeSums = func() (sums [2][256]struct{ x, y float64 }) {
	for i, at := range sampleAt {
		for points := range 256 {
			if sum := &sums[i/8][points]; points>>(i%8)&1 != 0 {
				sum.x, sum.y = sum.x+at.x, sum.y+at.y
			}
		}
	}
	return sums
}()

func middleOf(points uint16) (x, y float64) {
	low, high, count := placeSums[0][points&255], placeSums[1][points>>8], float64(bits.OnesCount16(points))
	return (low.x + high.x) / count, (low.y + high.y) / count
}

// pointsNearer returns those of some sample points at which one depth is less than another.
func pointsNearer(z, other slope, among uint16) (points uint16) {
	switch {
	case hides(z, other):
		return among
	case hides(other, z):
		return 0
	}
	for ; among != 0; among &= among - 1 {
		at := &sampleAt[bits.TrailingZeros16(among)%samples]
		if mad(z.perX-other.perX, at.x-0.5, mad(z.perY-other.perY, at.y-0.5, z.at-other.at)) < 0 {
			points |= among & -among
		}
	}
	return points
}
