package kernel

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// These tests hold whichever kernel is in use to a formula. They are
// run with AVX2, NEON and plain Go, which makes all three byte-equal.

func sdl12(from, to, alpha uint8) uint8 {
	if alpha == 255 {
		return from
	}
	return uint8(int(to) + ((int(from)-int(to))*int(alpha)+255)>>8)
}

func TestMixEveryTriple(t *testing.T) {
	from, to, got := make([]uint8, 1<<16), make([]uint8, 1<<16), make([]uint8, 1<<16)
	for i := range from {
		from[i], to[i] = uint8(i), uint8(i>>8)
	}
	var starts []int32
	for start := int32(0); start < 1<<14; start += BlockSize {
		starts = append(starts, start)
	}
	rows := func(pix []uint8) *Strip { return &Strip{pix, 1 << 14, 1 << 14, BlockHeight} }
	for alpha := range 256 {
		MixBlocks(rows(got), rows(from), rows(to), bytes.Repeat([]uint8{uint8(alpha)}, 1<<14), starts, alpha%2 == 0)
		for i := range got {
			if want := sdl12(from[i], to[i], uint8(alpha)); got[i] != want {
				t.Fatalf("%d over %d at alpha %d is %d, want %d", from[i], to[i], alpha, got[i], want)
			}
		}
	}
}

func TestKernelsAtAnyWidthAndAlignment(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		pixels, rows := rapid.IntRange(1, 140).Draw(t, "pixels"), min(BlockHeight, rapid.IntRange(1, 12).Draw(t, "rows"))
		const guard = 80 // bytes after the run, which must not change
		misaligned := func(n int) []uint8 {
			offset := rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 63)).Draw(t, "offset")
			return testkit.Random(1<<17, rapid.Byte().Draw(t, "seed"))[offset:][:n:n] // a large block starts on a page
		}
		newStrip := func() *Strip {
			stride := rapid.SampledFrom([]int{4 * pixels, 4*pixels + 5, 576}).Draw(t, "stride")
			return &Strip{misaligned(rows*stride + guard), stride, 4 * pixels, rows}
		}
		count, stream := (pixels+BlockWidth-1)/BlockWidth*BlockSize, rapid.Bool().Draw(t, "stream")
		from, to, levels, entries := newStrip(), newStrip(), misaligned(count), (*[1 << 16]uint8)(misaligned(1<<16))
		wide := make([]uint16, count)
		for i := range wide {
			wide[i] = uint16(levels[i])<<8 | uint16(entries[i])
		}
		var starts []int32
		for start := 0; start < count; start += BlockSize {
			if rapid.Bool().Draw(t, "listed") {
				starts = append(starts, int32(start))
			}
		}
		wholeRow := false
		check := func(name string, dst *Strip, kernel func(dst *Strip), formula func(i, row int) uint8) {
			want := bytes.Clone(dst.Pix)
			for n := range dst.Rows * dst.Bytes {
				if i, row := n%dst.Bytes, n/dst.Bytes; wholeRow || slices.Contains(starts, int32(i&^(BlockSize-1))) {
					want[row*dst.Stride+i] = formula(i, row)
				}
			}
			if kernel(dst); !bytes.Equal(dst.Pix, want) {
				t.Fatalf("%s gives\n%v, want\n%v", name, dst.Pix, want)
			}
		}
		flat := func() *Strip { return &Strip{Pix: misaligned(count + guard), Bytes: count, Rows: 1} }
		check("MixBlocks", newStrip(), func(dst *Strip) {
			MixBlocks(dst, from, to, levels, starts, stream)
		}, func(i, row int) uint8 {
			return sdl12(from.Pix[row*from.Stride+i], to.Pix[row*to.Stride+i],
				levels[i&^(BlockSize-1)+row*BlockWidth+i/4%BlockWidth])
		})
		check("CopyBlocks", newStrip(), func(dst *Strip) { CopyBlocks(dst, from, starts, stream) },
			func(i, row int) uint8 { return from.Pix[row*from.Stride+i] })
		check("LookUp", flat(), func(dst *Strip) { LookUp(dst.Pix[:count], levels, (*[256]uint8)(entries[:]), starts) },
			func(i, _ int) uint8 { return entries[levels[i]] })
		check("LookUp16", flat(), func(dst *Strip) {
			LookUp16(dst.Pix[:count], wide, entries, starts)
		},
			func(i, _ int) uint8 { return entries[wide[i]] })
		oneRow := func() *Strip {
			s := newStrip()
			s.Rows, wholeRow = 1, true
			return s
		}
		check("Mix", oneRow(), func(dst *Strip) { Mix(dst.Pix[:4*pixels], from.Pix, to.Pix, levels) },
			func(i, _ int) uint8 { return sdl12(from.Pix[i], to.Pix[i], levels[i/4]) })
		check("MixEvenly", oneRow(), func(dst *Strip) { MixEvenly(dst.Pix[:4*pixels], from.Pix, to.Pix, levels[0]) },
			func(i, _ int) uint8 { return sdl12(from.Pix[i], to.Pix[i], levels[0]) })
		dark := newStrip()
		wholeRow = true
		check("Lighten", dark, func(dst *Strip) {
			Lighten(Lines{dst.Pix, dst.Stride}, Lines{from.Pix, from.Stride}, dst.Bytes, dst.Rows)
		}, func(i, row int) uint8 { return max(dark.Pix[row*dark.Stride+i], from.Pix[row*from.Stride+i]) })
		check("SwapRedBlue", oneRow(), func(dst *Strip) { SwapRedBlue(dst.Pix, from.Pix[:4*pixels]) },
			func(i, _ int) uint8 { return from.Pix[i&^3+[]int{2, 1, 0, 3}[i&3]] })
	})
}
