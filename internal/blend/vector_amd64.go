//go:build !purego

package blend

import "golang.org/x/sys/cpu"

var (
	useVectors = cpu.X86.HasAVX2
	// Only the look-up gains from AVX-512: mixing already waits for memory.
	useAVX512 = cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512BW
)

func mixVector(dst, from, to, alphas []uint8) int {
	pixels := len(alphas) &^ 7
	if !useVectors || pixels == 0 {
		return 0
	}
	mixAVX2(&dst[0], &from[0], &to[0], &alphas[0], pixels)
	return pixels
}

func lookUpVector(alphas, levels []uint8, table *[256]uint8) int {
	pixels := len(levels) &^ 63
	switch {
	case !useVectors || pixels == 0:
		return 0
	case useAVX512:
		lookUpAVX512(&alphas[0], &levels[0], table, pixels)
	default:
		lookUpAVX2(&alphas[0], &levels[0], table, pixels)
	}
	return pixels
}

func swapVector(dst, src []uint8) int {
	bytes := len(src) &^ 63
	if !useVectors || bytes == 0 {
		return 0
	}
	swapAVX2(&dst[0], &src[0], bytes)
	return bytes
}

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

//go:noescape
func mixAVX2(dst, from, to, alphas *uint8, pixels int)

//go:noescape
func lookUpAVX2(alphas, levels *uint8, table *[256]uint8, pixels int)

//go:noescape
func lookUpAVX512(alphas, levels *uint8, table *[256]uint8, pixels int)

//go:noescape
func swapAVX2(dst, src *uint8, bytes int)
