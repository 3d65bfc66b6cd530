//go:build !purego

package kernel

func sampleVector(sums []uint64, pix []uint8, stride int, path *Path, weight uint64) int {
	pixels := len(sums) &^ 3
	if pixels > 0 {
		path.within(pix, stride, pixels)
		sampleNEON(sums[:pixels], &pix[0], stride, path, weight)
	}
	return pixels
}

func paintPathVector(_, _ []uint8, _ int, _ *Path, _ uint64) bool { return false }

func resolveVector(dst []uint8, sums []uint64) int {
	pixels := len(sums) &^ 3
	if pixels > 0 {
		resolveNEON(sums[:pixels], &dst[:4*pixels][0])
	}
	return pixels
}

//go:noescape
func sampleNEON(sums []uint64, pix *uint8, stride int, path *Path, weight uint64)

//go:noescape
func resolveNEON(sums []uint64, dst *uint8)

func projectVector(dst *uint8, from, groups int, pix *uint8, pitch int, ray *Ray) bool {
	projectNEON(dst, from, groups, pix, pitch, ray)
	return true
}

//go:noescape
func projectNEON(dst *uint8, from, groups int, pix *uint8, pitch int, ray *Ray)
