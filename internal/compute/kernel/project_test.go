package kernel

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func anyProjection(t *rapid.T, number *rapid.Generator[float32]) Projection {
	return Projection{
		U: 3 * number.Draw(t, "u"), V: 3 * number.Draw(t, "v"), W: 2 + number.Draw(t, "w"),
		StepU: number.Draw(t, "step") / 50, StepV: number.Draw(t, "step") / 50, StepW: number.Draw(t, "step") / 1000,
		MinU: -0.7, MinV: 0, MaxU: 2.2, MaxV: 0.9, ScaleX: 50 << 16, ScaleY: 40 << 16, Offset: -1 << 15,
	}
}

func TestProjectDividesByW(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p, first := anyProjection(t, rapid.Float32Range(-1, 1)), rapid.IntRange(-300, 300).Draw(t, "first")
		var s Sampler
		s.Reset(rapid.IntRange(0, 70).Draw(t, "pixels"))
		s.Project(&p, first)
		for i, point := range s.Points {
			check := func(got int32, start, step, low, high, scale float32) {
				n := float64(first + i)
				want := (float64(start) + n*float64(step)) / (float64(p.W) + n*float64(p.StepW))
				place := (float64(got) - float64(p.Offset)) / float64(scale)
				gap := math.Remainder(place-max(float64(low), min(want, float64(high))), 1)
				if math.Abs(gap) > 1e-5 || place < 0 || place > 1 {
					t.Fatalf("point %d is at %v, want %v", i, place, want)
				}
			}
			check(int32(point), p.U, p.StepU, p.MinU, p.MaxU, p.ScaleX)
			check(int32(point>>32), p.V, p.StepV, p.MinV, p.MaxV, p.ScaleY)
		}
	})
}
