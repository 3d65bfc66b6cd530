//go:build purego || !(amd64 || arm64)

package kernel

func sampleVector([]uint64, []uint8, int, *Path, uint64) int { return 0 }

func paintPathVector(_, _ []uint8, _ int, _ *Path, _ uint64) bool { return false }

func resolveVector([]uint8, []uint64) int { return 0 }

func projectVector(*uint8, int, int, *uint8, int, *Ray) bool { return false }
