//go:build !purego

package blend

func sampleVector(sums []uint64, pix []uint8, stride int, path *Path, weight uint64) int {
	pixels := len(sums) &^ 3
	if pixels > 0 {
		// The path is straight, so the corners of its box bound every read.
		x, y := path.X+(pixels-1)*path.StepX, path.Y+(pixels-1)*path.StepY
		_, _ = pix[min(path.Y, y)>>16*stride+min(path.X, x)>>16*4], pix[max(path.Y, y)>>16*stride+max(path.X, x)>>16*4+stride+7]
		sampleNEON(sums[:pixels], &pix[0], stride, path, weight)
	}
	return pixels
}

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
