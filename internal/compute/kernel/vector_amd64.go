//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var (
	useVectors = cpu.X86.HasAVX2
	useAVX512  = useVectors && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL
	useVBMI    = useAVX512 && cpu.X86.HasAVX512VBMI // permutes bytes, which is how tables are looked up
)

func mixVector(dst, from, to *strip, alphas []uint8, starts []int32, stream bool) []int32 {
	full, short := dst.whole(starts)
	switch {
	case !useVectors || len(full) == 0:
		return starts
	case useAVX512:
		mixAVX512(dst, from, full, stream, to, &alphas[0])
	default:
		mixAVX2(dst, from, full, stream, to, &alphas[0])
	}
	return short
}

func copyVector(dst, src *strip, starts []int32, stream bool) []int32 {
	full, short := dst.whole(starts)
	if !useVectors || len(full) == 0 {
		return starts
	}
	copyAVX2(dst, src, full, stream)
	return short
}

func lookUpVector(alphas, levels []uint8, table *[1 << 8]uint8, starts []int32) []int32 {
	switch {
	case !useVectors || len(starts) == 0:
		return starts
	case useVBMI:
		lookUpAVX512(alphas, &levels[0], table, starts)
	default:
		lookUpAVX2(alphas, &levels[0], table, starts)
	}
	return nil
}

func lookUpWideVector(alphas []uint8, levels []uint16, t *table, starts []int32) []int32 {
	switch {
	case !useVectors || len(starts) == 0:
		return starts
	case useVBMI && t.curve.usable:
		lookUpCurveAVX512(alphas, &levels[0], &t.curve, starts)
	default:
		lookUpWideAMD64(alphas, &levels[0], (*[1 << 16]uint8)(t.alphas), starts)
	}
	return nil
}

func paintVector(dst *strip, alphas []uint8, channels *[3][256]uint8, starts []int32) []int32 {
	if !useVBMI || len(starts) == 0 {
		return starts
	}
	paintAVX512(dst, &alphas[0], starts, channels)
	return nil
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
func mixAVX2(dst, from *strip, starts []int32, stream bool, to *strip, alphas *uint8)

//go:noescape
func mixAVX512(dst, from *strip, starts []int32, stream bool, to *strip, alphas *uint8)

//go:noescape
func copyAVX2(dst, from *strip, starts []int32, stream bool)

//go:noescape
func lookUpAVX2(alphas []uint8, levels *uint8, table *[1 << 8]uint8, starts []int32)

//go:noescape
func lookUpAVX512(alphas []uint8, levels *uint8, table *[1 << 8]uint8, starts []int32)

//go:noescape
func lookUpWideAMD64(alphas []uint8, levels *uint16, table *[1 << 16]uint8, starts []int32)

//go:noescape
func lookUpCurveAVX512(alphas []uint8, levels *uint16, table *curve, starts []int32)

//go:noescape
func paintAVX512(dst *strip, alphas *uint8, starts []int32, channels *[3][256]uint8)

//go:noescape
func swapAVX2(dst, src *uint8, bytes int)

// fence makes what the kernels wrote past the cache visible to other cores.
func fence()
