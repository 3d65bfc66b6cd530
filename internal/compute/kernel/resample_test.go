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
		length, taps := LineUnit*rapid.IntRange(1, 3).Draw(t, "units"), 2*rapid.IntRange(3, MostTaps/2).Draw(t, "pairs")
		filters := make([]Filter, rapid.IntRange(1, 5).Draw(t, "lines"))
		dst, src := someLines(t, length, len(filters)+1), someLines(t, length, 2*len(filters)+taps)
		want := bytes.Clone(dst.Pix)
		for i := range filters {
			f := &filters[i]
			f.First, f.Weights[taps/2] = int32(3*i/2), FilterUnit
			for range 4 {
				moved := rapid.Int8Range(0, 15).Draw(t, "moved")
				f.Weights[rapid.IntRange(0, taps-1).Draw(t, "from")] -= moved
				f.Weights[rapid.IntRange(0, taps-1).Draw(t, "to")] += moved
			}
			for x := range length {
				sum := FilterUnit / 2
				for k, weight := range f.Weights[:taps] {
					sum += int(weight) * int(src.Pix[(int(f.First)+k)*src.Stride+x])
				}
				want[i*dst.Stride+x] = uint8(min(255, max(0, sum)/FilterUnit))
			}
		}
		if Convolve(dst, src, length, filters, taps); !bytes.Equal(dst.Pix, want) {
			t.Fatalf("got\n%v, want\n%v", dst.Pix, want)
		}
	})
}

func TestShiftIsAConvolutionAlongEachRow(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		length, rows := LineUnit*rapid.IntRange(1, 3).Draw(t, "units"), rapid.IntRange(1, 20).Draw(t, "rows")
		dst, src := someLines(t, length, rows+1), someLines(t, length+20, rows)
		filter, want := Filter{Weights: [MostTaps]int8{2, -9, 57, 17, -4, 1}}, bytes.Clone(dst.Pix)
		for y := range rows {
			Convolve(Lines{Pix: want[y*dst.Stride:]}, Lines{src.Pix[y*src.Stride:], 4}, length, []Filter{filter}, 6)
		}
		Shift(dst, src, length, rows, &filter.Weights)
		if !bytes.Equal(dst.Pix, want) {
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
