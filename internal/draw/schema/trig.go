package schema

import "math"

// These agree with package math to the last digit or so, which no level of a
// schema can show, in a fraction of its time.

// arctangents sets each angle to math.Atan2 of a y and an x.
func arctangents(angles, ys, xs []float64) {
	for i := arctangentsVector(angles, ys, xs); i < len(angles); i++ {
		angles[i] = math.Atan2(ys[i], xs[i])
	}
}

const trigSteps = 256

var cosines, sines = func() (cos, sin [trigSteps]float64) {
	for i := range cos {
		sin[i], cos[i] = math.Sincos(float64(i) * (2 * math.Pi / trigSteps))
	}
	return cos, sin
}()

// cos goes to the nearest angle in a table, and the rest of the way by a short series.
func cos(angle float64) float64 {
	near := math.RoundToEven(angle * (trigSteps / (2 * math.Pi)))
	i, rest := uint8(int(near)), angle-near*(2*math.Pi/trigSteps)
	square := rest * rest
	return cosines[i]*(1-square*(0.5-square*(1.0/24-square*(1.0/720)))) - sines[i]*rest*(1-square*(1.0/6-square*(1.0/120)))
}

func sin(angle float64) float64 { return cos(angle - math.Pi/2) }
