//go:build !purego

package blend

func mixVector(dst, from, to, alphas []uint8, starts []int32) []int32 {
	full, short := whole(starts, len(alphas))
	for _, start := range full {
		mixNEON(&dst[4*start], &from[4*start], &to[4*start], &alphas[start], blockWidth)
	}
	return short
}

func lookUpVector(alphas, levels []uint8, table *[1 << 8]uint8, starts []int32) []int32 {
	full, short := whole(starts, len(alphas))
	if len(full) > 0 {
		lookUpNEON(&alphas[0], &levels[0], table, full)
	}
	return short
}

func swapVector(dst, src []uint8) int {
	bytes := len(src) &^ 63
	if bytes > 0 {
		swapNEON(&dst[0], &src[0], bytes)
	}
	return bytes
}

func fence() {}

// These two have no NEON twin.

func copyVector(_, _ []uint8, starts []int32) []int32 { return starts }

func lookUpWideVector(_ []uint8, _ []uint16, _ *[1 << 16]uint8, starts []int32) []int32 {
	return starts
}

//go:noescape
func mixNEON(dst, from, to, alphas *uint8, pixels int)

//go:noescape
func lookUpNEON(alphas, levels *uint8, table *[1 << 8]uint8, starts []int32)

//go:noescape
func swapNEON(dst, src *uint8, bytes int)
