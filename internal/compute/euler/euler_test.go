package euler

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestAnglesNameTheSameRotation(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		angle := rapid.OneOf(rapid.Float64Range(-400, 400), rapid.SampledFrom([]float64{-90, 90, 180}))
		want := FromAngles(angle.Draw(t, "x"), angle.Draw(t, "y"), angle.Draw(t, "z"))
		got := FromAngles(want.Angles())
		for i := range 9 {
			if math.Abs(got[i/3][i%3]-want[i/3][i%3]) > 1e-5 {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
