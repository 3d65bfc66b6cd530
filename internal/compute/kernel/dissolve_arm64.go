//go:build !purego

package kernel

func dissolveVector(dst, src, shares []uint8, weight int) int {
	pixels := len(shares) &^ 7
	if pixels > 0 {
		dissolveNEON(&dst[0], &src[0], shares[:pixels], weight)
	}
	return pixels
}

//go:noescape
func dissolveNEON(dst, src *uint8, shares []uint8, weight int)
