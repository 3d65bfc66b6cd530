//go:build !purego

package kernel

func mixVector(dst, from, to *strip, alphas []uint8, starts []int32, _ bool) []int32 {
	full, short := dst.whole(starts)
	if len(full) > 0 {
		mixNEON(dst, from, full, to, &alphas[0])
	}
	return short
}

func copyVector(dst, src *strip, starts []int32, _ bool) []int32 {
	full, short := dst.whole(starts)
	if len(full) > 0 {
		copyNEON(dst, src, full)
	}
	return short
}

func lookUpVector(alphas, levels []uint8, table *[1 << 8]uint8, starts []int32) []int32 {
	if len(starts) > 0 {
		lookUpNEON(&alphas[0], &levels[0], table, starts)
	}
	return nil
}

func lookUpWideVector(alphas []uint8, levels []uint16, t *table, starts []int32) []int32 {
	if len(starts) > 0 {
		lookUpWideNEON(&alphas[0], &levels[0], (*[1 << 16]uint8)(t.alphas), starts)
	}
	return nil
}

// paintVector has no NEON twin, whose registers hold only one of the three tables.
func paintVector(_ *strip, _ []uint8, _ *[3][256]uint8, starts []int32) []int32 { return starts }

func swapVector(dst, src []uint8) int {
	bytes := len(src) &^ 63
	if bytes > 0 {
		swapNEON(&dst[0], &src[0], bytes)
	}
	return bytes
}

func fence() {}

//go:noescape
func mixNEON(dst, from *strip, starts []int32, to *strip, alphas *uint8)

//go:noescape
func copyNEON(dst, from *strip, starts []int32)

//go:noescape
func lookUpWideNEON(alphas *uint8, levels *uint16, table *[1 << 16]uint8, starts []int32)

//go:noescape
func lookUpNEON(alphas, levels *uint8, table *[1 << 8]uint8, starts []int32)

//go:noescape
func swapNEON(dst, src *uint8, bytes int)
