//go:build purego || !(amd64 || arm64)

package kernel

func mixVector(_, _, _ *strip, _ []uint8, starts []int32, _ bool) []int32 { return starts }

func copyVector(_, _ *strip, starts []int32, _ bool) []int32 { return starts }

func lookUpVector(_, _ []uint8, _ *[1 << 8]uint8, starts []int32) []int32 { return starts }

func lookUpWideVector(_ []uint8, _ []uint16, _ *table, starts []int32) []int32 {
	return starts
}

func paintVector(_ *strip, _ []uint8, _ *[3][256]uint8, starts []int32) []int32 { return starts }

func swapVector(_, _ []uint8) int { return 0 }

func fence() {}

func convolveVector(_, _ Lines, _ int, _ []Filter, _ int) bool { return false }

func shiftVector(_, _ Lines, _, _ int, _ *[MostTaps]int8) bool { return false }

func transposeVector(_, _ Lines, _, _ int) (across, down int) { return 0, 0 }
