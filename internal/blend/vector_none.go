//go:build purego || !(amd64 || arm64)

package blend

func mixVector(_, _, _, _ []uint8, starts []int32) []int32 { return starts }

func copyVector(_, _ []uint8, starts []int32) []int32 { return starts }

func lookUpVector(_, _ []uint8, _ *[1 << 8]uint8, starts []int32) []int32 { return starts }

func lookUpWideVector(_ []uint8, _ []uint16, _ *[1 << 16]uint8, starts []int32) []int32 {
	return starts
}

func swapVector(_, _ []uint8) int { return 0 }

func fence() {}
