package kernel

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func someLines(t *rapid.T, bytes, count int) Lines {
	stride, offset := bytes+rapid.IntRange(0, 9).Draw(t, "padding"), rapid.IntRange(0, 63).Draw(t, "offset")
	return Lines{testkit.Random(offset+count*stride, rapid.Byte().Draw(t, "seed"))[offset:], stride}
}

func TestConvolveIsARoundedAndClampedSum(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		length, taps := 4*rapid.IntRange(1, 50).Draw(t, "pixels"), min(MostTaps, rapid.IntRange(1, 16).Draw(t, "taps"))
		windows := make([]Window, rapid.IntRange(1, 5).Draw(t, "lines"))
		dst, src := someLines(t, length, len(windows)+1), someLines(t, length, 2*len(windows)+taps)
		want := bytes.Clone(dst.Pix)
		for i := range windows {
			f := &windows[i]
			f.First, f.Weights[taps/2] = int32(3*i/2), WeightUnit
			for range 4 {
				moved := rapid.Int8Range(0, 15).Draw(t, "moved")
				f.Weights[rapid.IntRange(0, taps-1).Draw(t, "from")] -= moved
				f.Weights[rapid.IntRange(0, taps-1).Draw(t, "to")] += moved
			}
			for x := range length {
				sum := WeightUnit / 2
				for k, weight := range f.Weights[:taps] {
					sum += int(weight) * int(src.Pix[(int(f.First)+k)*src.Stride+x])
				}
				want[i*dst.Stride+x] = uint8(min(255, max(0, sum)/WeightUnit))
			}
		}
		if Convolve(dst, src, length, windows, taps); !bytes.Equal(dst.Pix, want) {
			t.Fatalf("got\n%v, want\n%v", dst.Pix, want)
		}
	})
}

func TestTransposeAtAnySize(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 35).Draw(t, "width"), rapid.IntRange(1, 35).Draw(t, "height")
		dst, src := someLines(t, 4*height, width+1), someLines(t, 4*width, height)
		want := bytes.Clone(dst.Pix)
		for i := range width * height {
			x, y := i%width, i/width
			copy(want[x*dst.Stride+4*y:][:4], src.Pix[y*src.Stride+4*x:])
		}
		if Transpose(dst, src, width, height); !bytes.Equal(dst.Pix, want) {
			t.Fatalf("got\n%v, want\n%v", dst.Pix, want)
		}
	})
}
