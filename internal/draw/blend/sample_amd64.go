//go:build !purego

package blend

func sampleVector(sums []uint64, pix []uint8, stride int, path *Path, weight uint64) int {
	pixels := len(sums) &^ 3
	if !useVectors || pixels == 0 {
		return 0
	}
	// The path is straight, so the corners of its box bound every read.
	lastX, lastY := path.X+(pixels-1)*path.StepX, path.Y+(pixels-1)*path.StepY
	_ = pix[min(path.Y, lastY)>>16*stride+min(path.X, lastX)>>16*4]
	_ = pix[max(path.Y, lastY)>>16*stride+max(path.X, lastX)>>16*4+stride+7]
	sampleAVX2(&sums[0], &pix[0], stride, path, weight, pixels)
	return pixels
}

//go:noescape
func sampleAVX2(sums *uint64, pix *uint8, stride int, path *Path, weight uint64, pixels int)

func resolveVector(dst []uint8, sums []uint64) int {
	pixels := len(sums) &^ 3
	if !useVectors || pixels == 0 {
		return 0
	}
	resolveAVX2(&dst[:4*pixels][0], &sums[0], pixels)
	return pixels
}

//go:noescape
func resolveAVX2(dst *uint8, sums *uint64, pixels int)
