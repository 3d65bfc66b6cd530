// Package resample gives a picture another size, or moves it by a fraction of a pixel.
//
// Resize is for loading: any image, by any factor. A Scaler is for every frame: RGBA, by
// a factor of two at most. Both use one Filter. Bilinear is for grids of numbers, such as
// a schema, which must not overshoot.
package resample

import "math"

// A Filter is a sinc in a sinc's window. Its lengths are in the source's pixels.
type Filter struct {
	Radius float64 // of the window
	Width  float64 // of a lobe: the finest detail that is kept
}

// Lanczos returns the filter of three lobes, for a step of so many of the source's pixels.
func Lanczos(step float64) Filter { return Filter{Radius: 3 * max(1, step), Width: max(1, step)} }

func (f Filter) at(distance float64) float64 {
	if math.Abs(distance) >= f.Radius {
		return 0
	}
	return float64(sinc(distance/f.Width) * sinc(distance/f.Radius))
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}

// weigh sets the weights of pixels that follow each other, from one that is some way from
// the filter's centre. They total exactly unit, since it is their running sum that is rounded.
func weigh[T int8 | int64](weights []T, f Filter, first float64, unit int) {
	sums, total := make([]float64, 0, 32), 0.0
	for k := range weights {
		total += f.at(first + float64(k))
		sums = append(sums, total)
	}
	given := 0
	for k, sum := range sums {
		rounded := int(math.Round(sum / total * float64(unit)))
		weights[k], given = T(rounded-given), rounded
	}
}
