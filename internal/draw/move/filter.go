package move

import (
	"math"
	"sync"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A sliding picture is read through a Lanczos filter. Bilinear sampling would be
// sharp on whole pixels and soft between them, and so pulse as it glides. This
// keeps its sharpness, and on whole pixels is still an exact copy.
const (
	lobes   = 3
	phases  = 64                            // places between two pixels
	longest = kernel.MostTaps / (2 * lobes) // step that one filter can cover
)

// lanczos has the filter's curve at each phase from its middle, and then a 0.
var lanczos = sync.OnceValue(func() *[lobes*phases + 1]float64 {
	curve := [lobes*phases + 1]float64{1}
	for i := 1; i < len(curve); i++ {
		x := float64(i) / phases
		wave, _ := euler.Sincos(180 * x)
		window, _ := euler.Sincos(180 * x / lobes)
		curve[i] = lobes * wave * window / (math.Pi * math.Pi * x * x)
	}
	return &curve
})

// A filterBank makes lines from those of a picture, whose edge lines go on for ever.
type filterBank struct {
	filters     []kernel.Filter
	taps, lines int // lines are the picture's
}

// aim makes the bank give count lines of a picture, a step apart. The first
// begins at start.
func (b *filterBank) aim(count int, start, step float64, lines int) {
	width := min(step, longest)
	b.filters, b.taps, b.lines = b.filters[:0], 2*int(math.Ceil(lobes*width)), lines
	curve, perLine := lanczos(), phases/width
	for i := range count {
		middle := start + float64((float64(i)+0.5)*step) - 0.5
		first := int(math.Floor(middle)) + 1 - b.taps/2
		var sums [kernel.MostTaps + 1]float64
		for k := range b.taps {
			phase := int(float64(math.Abs(float64(first+k)-middle)*perLine) + 0.5)
			sums[k+1] = sums[k] + curve[min(phase, len(curve)-1)]
		}
		// Rounding the running sum keeps the total exact, and the middle nearly so.
		filter := kernel.Filter{First: int32(max(0, min(first, lines-b.taps)))}
		scale, given := kernel.FilterUnit/sums[b.taps], 0
		for k := range b.taps {
			sum := int(float64(sums[k+1]*scale)+kernel.FilterUnit+0.5) - kernel.FilterUnit
			filter.Weights[max(0, min(first+k, lines-1))-int(filter.First)] += int8(sum - given)
			given = sum
		}
		b.filters = append(b.filters, filter)
	}
}

// apply is kernel.Convolve for lines of any length, and for a picture of very few.
func (b *filterBank) apply(dst, src kernel.Lines, bytes int, filters []kernel.Filter) {
	if bytes >= kernel.LineUnit && b.lines >= b.taps {
		kernel.Convolve(dst, src, bytes-bytes%kernel.LineUnit, filters, b.taps)
		if last := bytes - kernel.LineUnit; bytes%kernel.LineUnit > 0 {
			dst.Pix, src.Pix = dst.Pix[last:], src.Pix[last:]
			kernel.Convolve(dst, src, kernel.LineUnit, filters, b.taps)
		}
		return
	}
	for i := range filters {
		for x := range bytes {
			sum := kernel.FilterUnit / 2
			for k, weight := range filters[i].Weights[:min(b.taps, b.lines)] {
				sum += int(weight) * int(src.Pix[(int(filters[i].First)+k)*src.Stride+x])
			}
			dst.Pix[i*dst.Stride+x] = uint8(min(255, max(0, sum)/kernel.FilterUnit))
		}
	}
}
