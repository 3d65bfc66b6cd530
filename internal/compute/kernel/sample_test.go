package kernel

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestASamplerSumsBilinearSamplesWithinThePicture(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		width, height := rapid.IntRange(2, 40).Draw(t, "width"), rapid.IntRange(2, 40).Draw(t, "height")
		stride := 4*width + rapid.IntRange(0, 9).Draw(t, "padding")
		src := &image.RGBA{Stride: stride, Rect: image.Rect(0, 0, width, height).Add(image.Pt(7, -3))}
		src.Pix = testkit.Random((height-1)*stride+4*width, 1)
		random := testkit.Random(6*70, rapid.Byte().Draw(t, "seed"))
		far, weight := rapid.Int32().Draw(t, "far"), rapid.IntRange(0, 256).Draw(t, "weight")
		var s Sampler
		s.Reset(rapid.IntRange(0, 70).Draw(t, "pixels"))
		for i := range s.Points {
			near := func(r []uint8, size int) int { return (int(r[0])%(size+2)-1)<<16 | int(r[1])<<8 | int(r[2]) }
			s.Points[i] = Pt(near(random[6*i:], width), near(random[6*i+3:], height))
			if i%9 == 5 {
				s.Points[i] = Pt(int(far)/2, int(^far)/2)
			}
		}

		want := make([]uint8, 4*len(s.Points)+64)
		between := func(a, b, coordinate int) int { return (a<<8 + (b-a)*(coordinate>>8&255) + 128) >> 8 }
		for i := range 4 * len(s.Points) {
			x, y := int(int32(s.Points[i/4])), int(s.Points[i/4]>>32)
			x, y = max(0, min(x, (width-1)<<16)), max(0, min(y, (height-1)<<16))
			at := func(x, y int) int { return int(src.Pix[min(y, height-1)*stride+4*min(x, width-1)+i%4]) }
			column := func(x int) int { return between(at(x, y>>16), at(x, y>>16+1), y) }
			want[i] = uint8((between(column(x>>16), column(x>>16+1), x)*weight + 128) >> 8)
		}
		points := slices.Clone(s.Points)
		s.Add(src, weight/2)
		copy(s.Points, points)
		s.Add(src, weight-weight/2)
		got := make([]uint8, len(want))
		if ResolveAlpha(got, s.Sums); !bytes.Equal(got, want) {
			t.Fatalf("got\n%v, want\n%v", got, want)
		}
		for i := range s.Points {
			want[4*i+3] = 255
		}
		if Resolve(got, s.Sums); !bytes.Equal(got, want) {
			t.Fatalf("opaque, got\n%v, want\n%v", got, want)
		}
	})
}
