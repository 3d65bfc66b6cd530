//go:build !purego

package kernel

func convolveVector(dst, src Lines, bytes int, filters []Filter, taps int) bool {
	switch {
	case useAVX512:
		convolveAVX512(&dst, &src, bytes, filters, taps)
	case useVectors:
		convolveAVX2(&dst, &src, bytes, filters, taps)
	}
	return useVectors
}

func shiftVector(dst, src Lines, bytes, rows int, weights *[MostTaps]int8) bool {
	if useVectors {
		shiftAVX2(&dst, &src, bytes, rows, weights)
	}
	return useVectors
}

// transposeVector returns the size of the corner that it has done.
func transposeVector(dst, src Lines, width, height int) (across, down int) {
	if !useVectors || min(width, height) < 8 {
		return 0, 0
	}
	transposeAVX2(&dst, &src, width&^7, height&^7)
	return width &^ 7, height &^ 7
}

//go:noescape
func convolveAVX2(dst, src *Lines, bytes int, filters []Filter, taps int)

//go:noescape
func convolveAVX512(dst, src *Lines, bytes int, filters []Filter, taps int)

//go:noescape
func shiftAVX2(dst, src *Lines, bytes, rows int, weights *[MostTaps]int8)

//go:noescape
func transposeAVX2(dst, src *Lines, width, height int)
