package filter

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
)

// A blur throws both pictures out of focus, each pixel by its own radius. It works
// on a pyramid, each of whose layers has half the size of the last. A disc is drawn
// on the layer where its radius is 3 to 6 pixels, and enlarged from there, so a
// large one costs no more than a small one.
type blur struct {
	layers  []layer // the first has half the stage's size
	opacity [256]uint8
}

// A layer holds the two pictures on their way down the pyramid, and blurred on their
// way back up. The largest layers do no more than that, and have no discs.
type layer struct {
	planes [2]plane
	levels []uint16
	alphas []uint8
	discs  *[256]kernel.Disc
	sums   []kernel.Light // running along each row, with a margin all round
	stride int            // of sums
}

const (
	margin = kernel.DiscMargin

	mostDiscs = 250_000 // on one layer, so that a frame costs much the same at any size

	// Below this radius, a disc would show the square pixels of its layer.
	smallestRadius = 1.6

	// Between these radii, a layer gives way to the next.
	handOver, largestRadius = 5, 6

	// Reducing and enlarging blur too, as much as a disc whose radius has this square.
	resamplingBlur = 1.3
)

func newBlur(schema *image.Gray16, reach float64) *blur {
	b := new(blur)
	var radii [256]float64
	for alpha := range radii {
		even := evenness(alpha)
		radii[alpha] = reach * even * even * (3 - float64(2*even))
	}
	for side, first, last := 2, true, false; !last; side *= 2 {
		size := cellsOver(schema.Rect.Size(), side)
		l := layer{planes: [2]plane{newPlane(size), newPlane(size)}}
		if size.X*size.Y <= mostDiscs {
			l.levels, l.alphas = centres(schema, image.Point{}, size, side), make([]uint8, size.X)
			l.stride = size.X + 2*margin + 1
			l.sums = make([]kernel.Light, l.stride*(size.Y+2*margin))
			last = reach <= float64(largestRadius*side)
			l.discs = newDiscs(&radii, side, l.stride, first, last)
			if first { // a smaller radius is had by letting the sharp picture show
				for alpha, radius := range radii {
					b.opacity[alpha] = uint8(255 * min(1, radius/(smallestRadius*float64(side))))
				}
			}
			first = false
		}
		b.layers = append(b.layers, l)
	}
	return b
}

// newDiscs returns each alpha's disc, on a layer whose pixels have a given side.
func newDiscs(radii *[256]float64, side, stride int, first, last bool) *[256]kernel.Disc {
	discs := new([256]kernel.Disc)
	for alpha, radius := range radii {
		radius = float64(radius / float64(side))
		opacity := 256
		if !last {
			opacity = round(256 * max(0, min(1, (largestRadius-radius)/(largestRadius-handOver))))
		}
		radius = max(radius, smallestRadius)
		if !first {
			radius = max(radius, handOver/2.0) // where the schema jumps, a finer layer may want this pixel
		}
		if opacity > 0 {
			discs[alpha] = kernel.NewDisc(math.Sqrt(float64(radius*radius)-resamplingBlur), stride, opacity)
		}
	}
	return discs
}

func (b *blur) Opacity() *[256]uint8 { return &b.opacity }

func (b *blur) Prepare(from, to *image.RGBA, changed bool, table wipe.Table) {
	if changed {
		b.reduce(from, to)
	}
	for i := len(b.layers) - 1; i >= 0; i-- {
		l := &b.layers[i]
		size := l.planes[0].size
		for y := range size.Y {
			if i+1 < len(b.layers) {
				for side := range l.planes {
					blocks := cellsOver(size, kernel.BlockWidth).X
					b.layers[i+1].planes[side].enlarge(l.planes[side].padded(y)[4:][:blocks*4*kernel.BlockWidth], 0, y)
				}
			}
			if l.discs != nil {
				table.LookUp(l.alphas, l.levels[y*size.X:][:size.X])
				kernel.Defocus(l.planes[0].row(y), l.planes[1].row(y), l.sums, l.at(y), l.alphas, l.discs)
			}
			l.planes[0].pad(y)
			l.planes[1].pad(y)
		}
	}
}

func (b *blur) Apply(_, _ *image.RGBA, s *wipe.Strip) {
	planes := &b.layers[0].planes
	for left, right := range s.Runs {
		for row := range kernel.BlockHeight {
			planes[0].enlarge(s.From.From(left, row).Pix[:4*(right-left)], left, s.Top+row)
			planes[1].enlarge(s.To.From(left, row).Pix[:4*(right-left)], left, s.Top+row)
		}
	}
}
