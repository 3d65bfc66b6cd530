package quad3d

import (
	"image"
	"math"
	"math/bits"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A piece is a span that every layer covers wholly, or one pixel.
type piece struct {
	image.Point
	length int
	seen   extent // of the raster's sights
}

type extent struct{ from, to int32 }

// A sight is a layer that may show in a piece.
type sight struct {
	layer
	first, last int // its hits at the piece's ends
}

// drawSpan paints a span from one layer in one go, or else halves it.
func (r *raster) drawSpan(p piece) {
	seen := r.sights[p.seen.from:p.seen.to]
	front := &seen[0]
	if len(seen) > 1 {
		front = r.nearest(seen)
	}
	if front != nil {
		if first, last := &r.hits[front.first], &r.hits[front.last]; front.straight(first, last, p.length) {
			r.paintSpan(p.X, p.Y, p.length, front.facet, first, last)
			return
		}
	}
	r.halve(p, seen)
}

// paintSpan paints the part of a span that is to be drawn.
func (r *raster) paintSpan(x, y, length int, f *facet, first, last *hit) {
	if x >= r.left && x+length <= r.right {
		r.paint(r.pixelsFrom(x, y)[:4*length], f, first, last)
		return
	}
	r.paint(r.spare[:4*length], f, first, last)
	left := max(x, r.left)
	copy(r.pixelsFrom(left, y), r.spare[4*(left-x):4*min(length, r.right-x)])
}

// nearest returns the layer that is nearest all along a span, if there is one.
func (r *raster) nearest(seen []sight) *sight {
	front := &seen[0]
	for i := 1; i < len(seen); i++ {
		if r.hits[seen[i].first].z.at < r.hits[front.first].z.at {
			front = &seen[i]
		}
	}
	first, last := &r.hits[front.first], &r.hits[front.last]
	for i := range seen {
		if s := &seen[i]; s != front && (!hides(first.z, r.hits[s.first].z) || !hides(last.z, r.hits[s.last].z)) {
			return nil
		}
	}
	return front
}

// firstHalf returns the length of a span's first half, in whole vectors if it is long.
func firstHalf(length int) int {
	if length > 8 {
		return (length + 1) / 2 &^ 3
	}
	return (length + 1) / 2
}

// halve queues the halves of a span. They keep the hits at its ends.
func (r *raster) halve(p piece, seen []sight) {
	length := firstHalf(p.length)
	middle, y := p.X+length, float64(p.Y)+0.5
	if from := len(r.sights); middle > r.left {
		for _, s := range seen {
			last := s.first
			if length > 1 {
				last = r.ask(s.facet, float64(middle)-0.5, y)
			}
			r.sights = append(r.sights, sight{s.layer, s.first, last})
		}
		r.push(p.Point, length, from)
	}
	if from := len(r.sights); middle < r.right {
		for _, s := range seen {
			first := s.last
			if p.length-length > 1 {
				first = r.ask(s.facet, float64(middle)+0.5, y)
			}
			r.sights = append(r.sights, sight{s.layer, first, s.last})
		}
		r.push(image.Pt(middle, p.Y), p.length-length, from)
	}
}

// hides reports whether one depth is less than another all over a pixel.
func hides(near, far slope) bool {
	return float64(2*(far.at-near.at)) > math.Abs(far.perX-near.perX)+math.Abs(far.perY-near.perY)
}

// straight reports whether even steps of u and v, from one end of a span to the
// other, stray by no more than a part of a pixel from the true path.
func (f *facet) straight(first, last *hit, length int) bool {
	stray := 8 * 0.25
	if f.projective { // such facets are small and many, or pass quickly
		stray = 8 * 0.5
	}
	return length <= 2 ||
		math.Abs(last.u.perX-first.u.perX)*float64(length) <= stray*first.u.steepness() &&
			math.Abs(last.v.perX-first.v.perX)*float64(length) <= stray*first.v.steepness()
}

// drawPixel gives each sample point to the nearest layer that covers it, and
// takes it from the others.
func (r *raster) drawPixel(p piece) {
	seen := r.sights[p.seen.from:p.seen.to]
	for i := 0; len(seen) > 1 && i < len(seen); i++ {
		s := &seen[i]
		middleX, middleY := middleOf(s.points)
		z := &r.hits[s.first].z
		z.at = z.away(0.5-middleX, 0.5-middleY)
		for k := range i {
			if other := &seen[k]; other.points&s.points != 0 {
				nearer := pointsNearer(*z, r.hits[other.first].z, other.points&s.points)
				other.points, s.points = other.points&^nearer, s.points&^other.points|nearer
			}
		}
	}
	sum, bare := kernel.Color(0), samples
	for i := range seen {
		if s := &seen[i]; s.points != 0 {
			points := bits.OnesCount16(s.points)
			sum += r.colour(s.facet, &r.hits[s.first], s.light*points/samples)
			bare -= points
		}
	}
	finish(r.pixelsFrom(p.X, p.Y), sum, bare)
}

// finish writes a pixel's sum, with what it already shows at its bare points.
func finish(pixel []uint8, sum kernel.Color, bare int) {
	sum += kernel.Load(pixel).Times(bare * (256 / samples))
	(sum.Mean() | kernel.Black).Store(pixel)
}

// placeSums adds up the places of the points in each byte of a set of them.
var placeSums = func() (sums [2][256]struct{ x, y, count float64 }) {
	for i, at := range sampleAt {
		for points := range 256 {
			if sum := &sums[i/8][points]; points>>(i%8)&1 != 0 {
				sum.x, sum.y, sum.count = sum.x+at.x, sum.y+at.y, sum.count+1
			}
		}
	}
	return sums
}()

func middleOf(points uint16) (x, y float64) {
	if points == allSamples {
		return 0.5, 0.5
	}
	low, high := &placeSums[0][points&255], &placeSums[1][points>>8]
	count := low.count + high.count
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
