//go:build !purego

package kernel

func dissolveVector(dst, src, shares []uint8, weight int) int {
	pixels := len(shares) &^ 7
	if !useVectors || pixels == 0 {
		return 0
	}
	dissolveAVX2(&dst[0], &src[0], shares[:pixels], weight)
	return pixels
}

//go:noescape
func dissolveAVX2(dst, src *uint8, shares []uint8, weight int)
