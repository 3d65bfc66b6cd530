package scene

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

const (
	// phases is how many places between two pixels have weights of their own.
	phases = 64
	// sharpness is the finest detail kept, as a share of the finest that the stage
	// can show. Detail beyond it would come and go with the phase, and shimmer.
	sharpness = 0.9
)

// A lens is a windowed sinc, as wide as one step of the stage across a picture.
type lens struct {
	taps    int
	weights [phases][kernel.MostTaps]int8
}

// focus sets l for a step of 1 to 2 pixels. Its shape changes smoothly with the
// step, so sharpness never jumps.
func (l *lens) focus(step float64) {
	radius := min(kernel.MostTaps/2, max(3, 2.5*step))
	l.taps = 2 * int(math.Ceil(radius))
	for phase := range phases {
		var sums [kernel.MostTaps + 1]float64
		for k := range l.taps {
			sums[k+1] = sums[k]
			if distance := float64(k+1-l.taps/2) - float64(phase)/phases; math.Abs(distance) < radius {
				sums[k+1] += sinc(distance*sharpness/step) * sinc(distance/radius)
			}
		}
		// Rounding the running sum keeps the total exact, and the centre nearly so.
		rounded := func(k int) float64 { return math.Round(kernel.FilterUnit * sums[k] / sums[l.taps]) }
		for k := range l.taps {
			l.weights[phase][k] = int8(rounded(k+1) - rounded(k))
		}
	}
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}

// aim sets the filters of the stage's pixels from first on, when the stage begins
// at start in a picture. They count the picture's lines from origin.
func (l *lens) aim(filters []kernel.Filter, first int, start, step float64, origin int) {
	for i := range filters {
		// one pixel on, to stay positive
		centre := int(math.Floor((start+(float64(first+i)+0.5)*step-0.5)*phases + 0.5 + phases))
		filters[i] = kernel.Filter{First: int32(centre/phases - l.taps/2 - origin), Weights: l.weights[centre%phases]}
	}
}
