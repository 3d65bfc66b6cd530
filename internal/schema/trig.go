package schema

import "math"

// These agree with package math to the last digit or so, which no level of a
// schema can show, in a fraction of its time. Each goes to the nearest angle in
// a table, and the rest of the way by a short series.

const trigSteps = 256

var arctangents, cosines, sines = func() (atan [trigSteps + 1]float64, cos, sin [trigSteps]float64) {
	for i := range atan {
		atan[i] = math.Atan(float64(i) / trigSteps)
		sin[i%trigSteps], cos[i%trigSteps] = math.Sincos(float64(i%trigSteps) * (2 * math.Pi / trigSteps))
	}
	return atan, cos, sin
}()

func atan2(y, x float64) float64 {
	small, large, base, sign := math.Abs(y), math.Abs(x), 0.0, 1.0
	if small > large {
		small, large, base, sign = large, small, math.Pi/2, -1
	}
	if small == 0 {
		return math.Atan2(y, x)
	}
	if x < 0 {
		base, sign = math.Pi-base, -sign
	}
	if y < 0 {
		base, sign = -base, -sign
	}
	i := int(small/large*trigSteps + 0.5)
	near := float64(i) / trigSteps
	rest := (small - near*large) / (large + near*small)
	return base + sign*(arctangents[i]+rest+rest*rest*rest*(rest*rest*0.2-1.0/3))
}

func cos(angle float64) float64 {
	near := math.RoundToEven(angle * (trigSteps / (2 * math.Pi)))
	i, rest := uint8(int(near)), angle-near*(2*math.Pi/trigSteps)
	square := rest * rest
	return cosines[i]*(1-square*(0.5-square*(1.0/24-square*(1.0/720)))) - sines[i]*rest*(1-square*(1.0/6-square*(1.0/120)))
}

func sin(angle float64) float64 { return cos(angle - math.Pi/2) }
