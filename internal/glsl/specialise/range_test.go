package specialise

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// randomRange returns a range, and a number in it.
func randomRange(r *rand.Rand) (Range, float32) {
	number := func() float32 {
		switch r.IntN(4) {
		case 0:
			return float32(r.IntN(5) - 2)
		case 1:
			return float32(r.IntN(9)-4) * (math.Pi / 2)
		}
		return float32(r.NormFloat64() * math.Pow(10, r.NormFloat64()*float64(1+8*r.IntN(2))))
	}
	x := number()
	reach := func() float32 { return float32(r.IntN(2)) * float32(math.Abs(float64(number()))) }
	if found := (Range{x - reach(), x + reach()}); r.IntN(20) > 0 && found.finite() {
		return found, x
	}
	return Any, []float32{x, Any.Low, float32(math.Inf(1)), float32(math.Inf(-1))}[r.IntN(4)]
}

func TestARangeHoldsEveryResult(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for op := kernel.OpMove; op < kernel.Ops; op++ {
		for range 20000 {
			a, x := randomRange(r)
			b, y := randomRange(r)
			c, z := randomRange(r)
			if found := bound(op, a, b, c); found.finite() {
				if got := op.Of(x, y, z); !(found.Low <= got && got <= found.High) {
					t.Fatalf("%s of %v, %v, %v is put in %v, but of %g, %g, %g it is %g", op.Name(), a, b, c, found, x, y, z, got)
				}
			}
		}
	}
}
