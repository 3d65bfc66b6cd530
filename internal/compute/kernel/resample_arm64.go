//go:build !purego

package kernel

func convolveVector(dst, src Lines, bytes int, filters []Filter, taps int) bool {
	convolveNEON(&dst, &src, bytes, filters, taps)
	return true
}

func shiftVector(_, _ Lines, _, _ int, _ *[MostTaps]int8) bool { return false }

// transposeVector returns the size of the corner that it has done.
func transposeVector(dst, src Lines, width, height int) (across, down int) {
	if min(width, height) < 4 {
		return 0, 0
	}
	transposeNEON(&dst, &src, width&^3, height&^3)
	return width &^ 3, height &^ 3
}

//go:noescape
func convolveNEON(dst, src *Lines, bytes int, filters []Filter, taps int)

//go:noescape
func transposeNEON(dst, src *Lines, width, height int)
