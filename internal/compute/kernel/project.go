package kernel

import "math"

// A Projection is a row of places in a picture, seen in perspective. The nth is at
// (U + n*StepU, V + n*StepV) / (W + n*StepW), where the picture goes from 0 to 1, and repeats.
type Projection struct {
	U, V, W                float32
	StepU, StepV, StepW    float32
	MinU, MinV, MaxU, MaxV float32 // a place beyond these stops at them

	// These turn a place into a Point.
	ScaleX, ScaleY, Offset float32
}

// Project sets the Points to a projection's, from the nth on.
func (s *Sampler) Project(p *Projection, n int) {
	if useSIMD && len(s.Points) > 0 {
		projectSIMD(s.Points[:(len(s.Points)+7)&^7], p, int32(n))
		return
	}
	for i := range s.Points {
		at := float32(n + i)
		over := 1 / (float32(at*p.StepW) + p.W)
		coordinate := func(start, step, low, high, scale float32) Point {
			place := float32((float32(at*step) + start) * over)
			if !(place > low) { // or NaN
				place = low
			}
			place = min(place, high)
			return Point(uint32(int32(float32((place-float32(math.Floor(float64(place))))*scale) + p.Offset)))
		}
		x, y := coordinate(p.U, p.StepU, p.MinU, p.MaxU, p.ScaleX), coordinate(p.V, p.StepV, p.MinV, p.MaxV, p.ScaleY)
		s.Points[i] = x | y<<32
	}
}

//go:noescape
func projectSIMD(points []Point, p *Projection, n int32)
