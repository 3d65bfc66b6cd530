package kernel

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestDissolveIsAWeightedMean(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		shares := rapid.SliceOfN(rapid.Uint8Range(0, WholeShare), 0, 40).Draw(t, "shares")
		weight, seed := rapid.IntRange(0, 256).Draw(t, "weight"), rapid.Byte().Draw(t, "seed")
		dst, src := testkit.Random(200, seed)[1:], testkit.Random(200, seed+1)
		want := bytes.Clone(dst)
		for i := range 4 * len(shares) {
			over := int(shares[i/4]) * weight / WholeShare
			want[i] = uint8((int(dst[i])*(256-over) + int(src[i])*over) / 256)
			if i%4 == 3 {
				want[i] = 255
			}
		}
		Dissolve(dst[:4*len(shares)], src, shares, weight)
		if !bytes.Equal(dst, want) {
			t.Fatalf("got\n%v, want\n%v", dst, want)
		}
	})
}
