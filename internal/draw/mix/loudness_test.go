package mix

import (
	"math"
	"testing"
)

// The first four cases are shorter forms of those in EBU Tech 3341: seconds and dBFS of 1 kHz on both sides.
func TestTheMeterReadsTheStandardsTones(t *testing.T) {
	for i, c := range []struct {
		parts [][2]float64
		want  float64
	}{
		{[][2]float64{{2, -23}}, -23},
		{[][2]float64{{2, -33}}, -33},
		{[][2]float64{{1, -72}, {1, -36}, {20, -23}, {1, -36}, {1, -72}}, -23},
		{[][2]float64{{2, -26}, {2, -20}, {2, -26}}, -23},
		{[][2]float64{{0.25, -23}}, -23},
		{[][2]float64{{1, -80}}, math.Inf(-1)},
	} {
		var m Meter
		for _, part := range c.parts {
			frames := make([]Frame, int(part[0]*Rate))
			for i := range frames {
				sample := float32(math.Pow(10, part[1]/20) * math.Sin(2*math.Pi*1000*float64(i)/Rate))
				frames[i] = Frame{sample, sample}
			}
			m.Add(frames)
		}
		if got := m.Loudness().LUFS; got != c.want && math.Abs(got-c.want) > 0.2 {
			t.Errorf("case %d reads %.2f LUFS, want %v", i, got, c.want)
		}
	}
}
