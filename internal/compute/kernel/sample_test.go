package kernel

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestSampleAndPaintAreBilinear(t *testing.T) {
	const width, height = 150, 40
	pix := testkit.Noise(width, height, 1).Pix
	testkit.Property(t, func(t *rapid.T) {
		sums := make([]uint64, rapid.IntRange(1, 70).Draw(t, "pixels"))
		axis := func(name string, size int) (start, step int) {
			start = rapid.IntRange(0, size-2).Draw(t, name)<<16 | int(rapid.Uint16().Draw(t, "fraction"))
			reach := rapid.SampledFrom([]int{0, 1 << 11, 1 << 13, 1 << 15, 2 << 16, 1 << 24}).Draw(t, "reach")
			step = reach * rapid.IntRange(-97, 97).Draw(t, "step") / 97
			return start, max(-start/len(sums), min(step, ((size-1)<<16-1-start)/len(sums)))
		}
		var path Path
		path.X, path.StepX = axis("x", width)
		path.Y, path.StepY = axis("y", height)
		weight := rapid.Uint64Range(0, 256).Draw(t, "weight")

		want := make([]uint8, 4*len(sums)+64)
		between := func(a, b, coordinate int) int { return (a<<8 + (b-a)*(coordinate>>8&255) + 128) >> 8 }
		for i := range 4 * len(sums) {
			x, y := path.X+i/4*path.StepX, path.Y+i/4*path.StepY
			column := func(right int) int {
				at := 4*(y>>16*width+x>>16+right) + i%4
				return between(int(pix[at]), int(pix[at+4*width]), y)
			}
			want[i] = uint8((between(column(0), column(1), x)*int(weight) + 128) >> 8)
			if i%4 == 3 {
				want[i] = 255
			}
		}
		sampled, painted := make([]uint8, len(want)), make([]uint8, len(want))
		Sample(sums, pix, 4*width, &path, weight/2)
		Sample(sums, pix, 4*width, &path, weight-weight/2)
		Resolve(sampled, sums)
		Paint(painted, sums, pix, 4*width, &path, weight)
		if !bytes.Equal(sampled, want) || !bytes.Equal(painted, want) {
			t.Fatalf("sampled\n%v, painted\n%v, want\n%v", sampled, painted, want)
		}
	})
}

func BenchmarkPaint(b *testing.B) {
	const side, pixels = 400, 64
	pix, dst, sums := testkit.Noise(side, side, 1).Pix, make([]uint8, 4*pixels), make([]uint64, pixels)
	for _, degrees := range []float64{0, 2, 7, 8, 45} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		path := Path{StepX: int(cos * (1 << 16)), StepY: int(sin * (1 << 16))}
		b.Run(fmt.Sprint(degrees, " degrees"), func(b *testing.B) {
			for b.Loop() {
				Paint(dst, sums, pix, 4*side, &path, 200)
			}
		})
	}
}
