package kernel

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// These tests hold whichever kernel is in use to a formula. scripts/test runs
// them with AVX-512, AVX2, NEON and plain Go, which makes all four byte-equal.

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
	rows := func(pix []uint8) *strip { return &strip{pix, 1 << 14, 1 << 14, BlockHeight} }
	for alpha := range 256 {
		mix(rows(got), rows(from), rows(to), bytes.Repeat([]uint8{uint8(alpha)}, 1<<14), starts, alpha%2 == 0)
		for i := range got {
			if want := sdl12(from[i], to[i], uint8(alpha)); got[i] != want {
				t.Fatalf("%d over %d at alpha %d is %d, want %d", from[i], to[i], alpha, got[i], want)
			}
		}
	}
}

func TestKernelsAtAnyWidthAndAlignment(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		pixels, rows := rapid.IntRange(1, 100).Draw(t, "pixels"), min(BlockHeight, rapid.IntRange(1, 12).Draw(t, "rows"))
		const guard = 80 // bytes after the run, which must not change
		misaligned := func(n int) []uint8 {
			offset := rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 63)).Draw(t, "offset")
			return testkit.Random(1<<17, rapid.Byte().Draw(t, "seed"))[offset:][:n:n] // a large block starts on a page
		}
		newStrip := func() *strip {
			stride := rapid.SampledFrom([]int{4 * pixels, 4*pixels + 5, 448}).Draw(t, "stride")
			return &strip{misaligned(rows*stride + guard), stride, 4 * pixels, rows}
		}
		count, stream := divideUp(pixels, BlockWidth)*BlockSize, rapid.Bool().Draw(t, "stream")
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
		check := func(name string, dst *strip, kernel func(dst *strip), formula func(i, row int) uint8) {
			want := bytes.Clone(dst.pix)
			for n := range dst.rows * dst.bytes {
				if i, row := n%dst.bytes, n/dst.bytes; name == "SwapRedBlue" || slices.Contains(starts, int32(i&^(BlockSize-1))) {
					want[row*dst.stride+i] = formula(i, row)
				}
			}
			if kernel(dst); !bytes.Equal(dst.pix, want) {
				t.Fatalf("%s gives\n%v, want\n%v", name, dst.pix, want)
			}
		}
		flat := func() *strip { return &strip{pix: misaligned(count + guard), bytes: count, rows: 1} }
		check("mix", newStrip(), func(dst *strip) { mix(dst, from, to, levels, starts, stream) }, func(i, row int) uint8 {
			return sdl12(from.pix[row*from.stride+i], to.pix[row*to.stride+i],
				levels[i&^(BlockSize-1)+row*BlockWidth+i/4%BlockWidth])
		})
		check("copyBlocks", newStrip(), func(dst *strip) { copyBlocks(dst, from, starts, stream) },
			func(i, row int) uint8 { return from.pix[row*from.stride+i] })
		check("lookUp", flat(), func(dst *strip) { lookUp(dst.pix[:count], levels, (*[256]uint8)(entries[:]), starts) },
			func(i, _ int) uint8 { return entries[levels[i]] })
		check("lookUpWide", flat(), func(dst *strip) {
			lookUpWide(dst.pix[:count], wide, &table{alphas: entries[:]}, starts)
		},
			func(i, _ int) uint8 { return entries[wide[i]] })
		swapped := newStrip()
		swapped.rows = 1
		check("SwapRedBlue", swapped, func(dst *strip) { SwapRedBlue(dst.pix, from.pix[:4*pixels]) },
			func(i, _ int) uint8 { return from.pix[i&^3+[]int{2, 1, 0, 3}[i&3]] })
	})
}
