package quad3d

import (
	"math/bits"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/render/texture"
)

// paint fills the part of a span that is to be drawn with a fragment's colours.
func (s *scanner) paint(x, length int, f *fragment) {
	s.sampler.Reset(length)
	sums := s.sampler.Sums
	if f.texture.Empty() {
		for i := range sums {
			sums[i] = kernel.RGB(f.color.R, f.color.G, f.color.B).Times(f.light)
		}
	} else {
		for _, t := range s.tapsAt(f, f.light) {
			start := t.Point(t.DU+f.first.u.At, t.DV+f.first.v.At)
			dx, dy := (t.Point(t.DU+f.last.u.At, t.DV+f.last.v.At) - start).XY()
			kernel.Line(s.sampler.Points, start, kernel.Pt(dx/(length-1), dy/(length-1)))
			s.sampler.Add(&t.Pixels, t.Weight)
		}
	}
	left := max(x, s.area.Min.X)
	kernel.Resolve(s.From(left, s.y), sums[left-x:min(length, s.area.Max.X-x)])
}

// tapsAt shares a weight among the taps of a fragment's first pixel.
func (s *scanner) tapsAt(f *fragment, weight int) []texture.Tap {
	footprint := f.texture.Footprint(&f.first.u, &f.first.v, texture.MostTaps)
	return footprint.Taps(&s.taps, weight)
}

// drawPixel gives each sample to the nearest fragment that covers it. What the pixel
// showed before stays at the others.
func (s *scanner) drawPixel(x int, fragments []fragment) {
	for i := 0; len(fragments) > 1 && i < len(fragments); i++ {
		f := &fragments[i]
		middleX, middleY := centroid(f.mask)
		f.first.z.At = f.first.z.Away(0.5-middleX, 0.5-middleY)
		for k := range i {
			if other := &fragments[k]; other.mask&f.mask != 0 {
				won := nearer(f.first.z, other.first.z, other.mask&f.mask)
				other.mask, f.mask = other.mask&^won, f.mask&^other.mask|won
			}
		}
	}
	sum, uncovered := kernel.Color(0), samples
	for i := range fragments {
		if count := bits.OnesCount16(fragments[i].mask); count > 0 {
			sum, uncovered = sum+s.colour(&fragments[i], fragments[i].light*count/samples), uncovered-count
		}
	}
	pixel := s.From(x, s.y)
	((sum + kernel.Load(pixel).Times(uncovered*256/samples)).Mean() | kernel.Black).Store(pixel)
}

// colour returns a fragment's colour at its first pixel, times a weight.
func (s *scanner) colour(f *fragment, weight int) (sum kernel.Color) {
	if f.texture.Empty() {
		return kernel.RGB(f.color.R, f.color.G, f.color.B).Times(weight)
	}
	for _, t := range s.tapsAt(f, weight) {
		sum += kernel.Bilinear(&t.Pixels, t.Point(t.DU+f.first.u.At, t.DV+f.first.v.At)).Times(t.Weight)
	}
	return sum
}
