package kernel

import (
	"math"
	"slices"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestOverIsTheFormulaRounded(t *testing.T) {
	t.Parallel()
	for opacity := range 256 {
		under, layer := testkit.Random(4*(300+opacity), 1), testkit.Random(4*(300+opacity), byte(opacity))
		for i := range layer {
			layer[i] = min(layer[i], layer[i|3])
		}
		got := slices.Clone(under)
		Over(got, layer, uint8(opacity))
		scaled := func(v, share uint8) uint8 { return uint8(math.Round(float64(v) * float64(share) / 255)) }
		for i := range got {
			want := scaled(layer[i], uint8(opacity)) + scaled(under[i], 255-scaled(layer[i|3], uint8(opacity)))
			if got[i] != want {
				t.Fatalf("at opacity %d byte %d is %d, want %d", opacity, i, got[i], want)
			}
		}
	}
}
