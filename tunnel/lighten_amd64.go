//go:build !purego

package tunnel

func lightenVector(dst []uint8, dstStride int, src []uint8, srcStride, width, rows int) bool {
	if width%16 != 0 {
		return false
	}
	lightenSSE2(&dst[:(rows-1)*dstStride+width][0], dstStride, &src[:(rows-1)*srcStride+width][0], srcStride, width, rows)
	return true
}

//go:noescape
func lightenSSE2(dst *uint8, dstStride int, src *uint8, srcStride, width, rows int)
