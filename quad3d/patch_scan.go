package quad3d

import (
	"math"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/render/texture"
)

// Patches are drawn a row at a time, from left to right, with no depth buffer. An edge
// toggles, from some pixel on, which samples its patch covers; patches that share an edge
// toggle the same ones, so no crack can open. Between edges, whole spans go to the nearest
// patch. Only pixels that an edge or an intersection cuts are decided sample by sample.
//
// Spans are laid out over the stage's whole width, so that a part of it gets the whole's bytes.

// longestSpan is how many pixels lie between two exact solutions of a patch, at most.
const longestSpan = 64

// A coverage is the samples of the current pixel that a patch covers.
type coverage struct {
	*patch
	mask uint16
}

// A fragment is a patch that may show in a span, and its hits at the span's ends.
type fragment struct {
	coverage
	first, last *hit
}

// A scanner is one core's working space.
type scanner struct {
	*frame
	y        int
	edges    edgeTable
	covering []coverage

	// Of the current span, and of its halves.
	fragments []fragment
	hits      []hit

	sampler kernel.Sampler
	taps    texture.Taps
}

func (s *scanner) drawBand(top, bottom int) {
	top, bottom = top+s.area.Min.Y, bottom+s.area.Min.Y
	s.Erase(top, bottom)
	s.edges.trace(s.patches, float64(top), float64(bottom), s.Stage.Dx())
	for s.y = top; s.y < bottom; s.y++ {
		x := 0
		for _, c := range s.edges.crossingsOf(float64(s.y)) {
			if c.x() > x && len(s.covering) > 0 {
				s.drawBetweenEdges(x, c.x())
			}
			x = c.x()
			s.toggle(&s.patches[c.patch()], uint16(c))
		}
		s.covering = s.covering[:0]
	}
}

func (s *scanner) toggle(p *patch, mask uint16) {
	for i := range s.covering {
		if c := &s.covering[i]; c.patch == p {
			if c.mask ^= mask; c.mask == 0 {
				s.covering = slices.Delete(s.covering, i, i+1)
			}
			return
		}
	}
	s.covering = append(s.covering, coverage{p, mask})
}

// drawBetweenEdges draws pixels over which the coverage stays as it is.
func (s *scanner) drawBetweenEdges(x, end int) {
	step := longestSpan
	if slices.ContainsFunc(s.covering, func(c coverage) bool { return c.mask != allSamples }) {
		x, step = max(x, s.area.Min.X), 1
	}
	for ; x < min(end, s.area.Max.X); x += step {
		if length := min(end-x, step); x+length > s.area.Min.X {
			s.findFragments(x, length)
			s.drawSpan(x, length, s.fragments)
		}
	}
}

// findFragments starts a span with the patches that may show in it. Their planes tell
// that most of the others are hidden, which spares solving them.
func (s *scanner) findFragments(x, length int) {
	y, left, right := float64(s.y)+0.5, float64(x)+0.5, float64(x+length)-0.5
	farLeft, farRight := math.Inf(1), math.Inf(1) // nothing shows behind this
	for _, c := range s.covering {
		if far := c.plane.Away(left, y) + c.slack; c.mask == allSamples && far < farLeft {
			farLeft, farRight = far, c.plane.Away(right, y)+c.slack
		}
	}
	s.fragments, s.hits = s.fragments[:0], s.hits[:0]
	for _, c := range s.covering {
		if c.plane.Away(left, y)-c.slack > farLeft && c.plane.Away(right, y)-c.slack > farRight {
			continue
		}
		middleX, middleY := centroid(c.mask)
		first := s.solve(c.patch, float64(x)+middleX, float64(s.y)+middleY)
		last := first
		if length > 1 {
			last = s.solve(c.patch, right, y)
		}
		s.fragments = append(s.fragments, fragment{c, first, last})
	}
}

func (s *scanner) solve(p *patch, x, y float64) *hit {
	s.hits = append(s.hits, hit{})
	h := &s.hits[len(s.hits)-1]
	p.solve(h, x, y)
	return h
}

// drawSpan paints a span from one fragment in one go, or else halves it.
func (s *scanner) drawSpan(x, length int, fragments []fragment) {
	if x >= s.area.Max.X || x+length <= s.area.Min.X {
		return
	}
	if length == 1 {
		s.drawPixel(x, fragments)
		return
	}
	if front := nearest(fragments); front != nil && front.straight(length) {
		s.paint(x, length, front)
		return
	}
	half := (length + 1) / 2
	if length > 8 {
		half &^= 3 // whole vectors
	}
	// The halves keep the hits at the span's ends.
	y, start := float64(s.y)+0.5, len(s.fragments)
	s.fragments = append(append(s.fragments, fragments...), fragments...)
	before, after := s.fragments[start:][:len(fragments)], s.fragments[start+len(fragments):]
	for i, f := range fragments {
		before[i].last, after[i].first = s.solve(f.patch, float64(x+half)-0.5, y), s.solve(f.patch, float64(x+half)+0.5, y)
	}
	s.drawSpan(x, half, before)
	s.drawSpan(x+half, length-half, after)
}

// nearest returns the fragment that is nearest all along a span, if there is one.
func nearest(fragments []fragment) *fragment {
	front := &fragments[0]
	for i := range fragments {
		if fragments[i].first.z.At < front.first.z.At {
			front = &fragments[i]
		}
	}
	for i := range fragments {
		if f := &fragments[i]; f != front && (!hides(front.first.z, f.first.z) || !hides(front.last.z, f.last.z)) {
			return nil
		}
	}
	return front
}

// straight reports whether even steps of u and v, from one end of a span to the other,
// stray by no more than a quarter of a pixel from the true path.
func (f *fragment) straight(length int) bool {
	const bend = 8 * 0.25
	return length <= 2 ||
		math.Abs(f.last.u.PerX-f.first.u.PerX)*float64(length) <= bend*f.first.u.Steepness() &&
			math.Abs(f.last.v.PerX-f.first.v.PerX)*float64(length) <= bend*f.first.v.Steepness()
}
