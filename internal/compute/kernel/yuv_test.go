package kernel

import (
	"bytes"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func someRows(t *rapid.T, length, count int) (rows [][]uint8) {
	lines := someLines(t, length, count)
	for i := range count {
		rows = append(rows, lines.Pix[i*lines.Stride:][:length:length])
	}
	return rows
}

func TestSplitFollowsTheGentlerSlope(t *testing.T) {
	halves := func(before, sample, after uint8) (uint8, uint8) {
		in, out, quarter := float64(sample)-float64(before), float64(after)-float64(sample), 0.0
		if in*out > 0 {
			quarter = math.Round(math.Copysign(min(math.Abs(in), math.Abs(out)), in) / 4)
		}
		return uint8(float64(sample) - quarter), uint8(float64(sample) + quarter)
	}
	testkit.Property(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 100).Draw(t, "samples")
		r, wide := someRows(t, count+2, 5), make([]uint8, 2*count)
		SplitRow(r[3], r[4], r[0], r[1], r[2])
		SplitColumns(wide, r[0])
		for i := range count {
			if first, second := halves(r[0][i], r[1][i], r[2][i]); r[3][i] != first || r[4][i] != second {
				t.Fatalf("rows: %d is %d and %d, want %d and %d", i, r[3][i], r[4][i], first, second)
			}
			if first, second := halves(r[0][i], r[0][i+1], r[0][i+2]); wide[2*i] != first || wide[2*i+1] != second {
				t.Fatalf("columns: %d is %v, want %d and %d", i, wide[2*i:][:2], first, second)
			}
		}
	})
}

// One pixel or square at a time is too few for the assembly, so these compare it with its twin.

func TestToRGBIsTheSameAtAnyLength(t *testing.T) {
	m := NewToRGB(16, 1.1644, 2.1418, -0.1873, -0.6504, 1.6787)
	testkit.Property(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 200).Draw(t, "pixels")
		r, got, want := someRows(t, count, 3), make([]uint8, 4*count+4), make([]uint8, 4*count+4)
		r[0][0], r[1][0] = 255, 255 // beyond 16 bits
		m.Row(got, r[0], r[1], r[2])
		for i := range count {
			m.Row(want[4*i:], r[0][i:i+1], r[1][i:], r[2][i:])
		}
		if !bytes.Equal(got, want) {
			t.Fatalf("got\n%v, want\n%v", got, want)
		}
	})
}

func TestFromRGBIsTheSameAtAnyLength(t *testing.T) {
	m := &FromRGB{[3]int16{5983, 20127, 2032}, [3]int16{-3298, -11094, 14392}, [3]int16{14392, -13073, -1319}}
	testkit.Property(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 100).Draw(t, "squares")
		r := someRows(t, 8*count, 2)
		var got, want [4][202]uint8
		m.Rows(got[0][:], got[1][:], got[2][:count], got[3][:], r[0], r[1])
		for i := range count {
			m.Rows(want[0][2*i:], want[1][2*i:], want[2][i:i+1], want[3][i:], r[0][8*i:], r[1][8*i:])
		}
		if got != want {
			t.Fatalf("got\n%v, want\n%v", got, want)
		}
	})
}
