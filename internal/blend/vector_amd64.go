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

//go:noescape
func mixAVX2(dst, from, to, alphas *uint8, pixels int)

//go:noescape
func lookUpAVX2(alphas, levels *uint8, table *[256]uint8, pixels int)

//go:noescape
func lookUpAVX512(alphas, levels *uint8, table *[256]uint8, pixels int)

//go:noescape
func swapAVX2(dst, src *uint8, bytes int)
