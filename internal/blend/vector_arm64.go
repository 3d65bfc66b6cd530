//go:build !purego

package blend

func mixVector(dst, from, to, alphas []uint8) int {
	pixels := len(alphas) &^ 15
	if pixels == 0 {
		return 0
	}
	mixNEON(&dst[0], &from[0], &to[0], &alphas[0], pixels)
	return pixels
}

func lookUpVector(alphas, levels []uint8, table *[256]uint8) int {
	pixels := len(levels) &^ 15
	if pixels == 0 {
		return 0
	}
	lookUpNEON(&alphas[0], &levels[0], table, pixels)
	return pixels
}

func swapVector(dst, src []uint8) int {
	bytes := len(src) &^ 63
	if bytes == 0 {
		return 0
	}
	swapNEON(&dst[0], &src[0], bytes)
	return bytes
}

//go:noescape
func mixNEON(dst, from, to, alphas *uint8, pixels int)

//go:noescape
func lookUpNEON(alphas, levels *uint8, table *[256]uint8, pixels int)

//go:noescape
func swapNEON(dst, src *uint8, bytes int)

// Sample has no NEON twin.
func sampleVector([]uint64, []uint8, int, *Path, uint64) int { return 0 }
