//go:build !purego

package blend

import "golang.org/x/sys/cpu"

var (
	useVectors = cpu.X86.HasAVX2
	useAVX512  = useVectors && cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512BW
)

func mixVector(dst, from, to, alphas []uint8, starts []int32) []int32 {
	full, short := whole(starts, len(alphas))
	switch {
	case !useVectors || len(full) == 0:
		return starts
	case useAVX512:
		mixAVX512(dst, &from[0], &to[0], &alphas[0], full)
	default:
		mixAVX2(dst, &from[0], &to[0], &alphas[0], full)
	}
	return short
}

func copyVector(dst, src []uint8, starts []int32) []int32 {
	full, short := whole(starts, len(dst)/4)
	if !useVectors || len(full) == 0 {
		return starts
	}
	copyAVX2(dst, &src[0], full)
	return short
}

func lookUpVector(alphas, levels []uint8, table *[1 << 8]uint8, starts []int32) []int32 {
	full, short := whole(starts, len(alphas))
	switch {
	case !useVectors || len(full) == 0:
		return starts
	case useAVX512:
		lookUpAVX512(alphas, &levels[0], table, full)
	default:
		lookUpAVX2(alphas, &levels[0], table, full)
	}
	return short
}

func lookUpWideVector(alphas []uint8, levels []uint16, table *[1 << 16]uint8, starts []int32) []int32 {
	full, short := whole(starts, len(alphas))
	if !useVectors || len(full) == 0 {
		return starts
	}
	lookUpWideAMD64(alphas, &levels[0], table, full)
	return short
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
func mixAVX2(dst []uint8, from, to, alphas *uint8, starts []int32)

//go:noescape
func mixAVX512(dst []uint8, from, to, alphas *uint8, starts []int32)

//go:noescape
func copyAVX2(dst []uint8, src *uint8, starts []int32)

//go:noescape
func lookUpAVX2(alphas []uint8, levels *uint8, table *[1 << 8]uint8, starts []int32)

//go:noescape
func lookUpAVX512(alphas []uint8, levels *uint8, table *[1 << 8]uint8, starts []int32)

//go:noescape
func lookUpWideAMD64(alphas []uint8, levels *uint16, table *[1 << 16]uint8, starts []int32)

//go:noescape
func swapAVX2(dst, src *uint8, bytes int)

// fence makes what the kernels wrote past the cache visible to other cores.
func fence()
