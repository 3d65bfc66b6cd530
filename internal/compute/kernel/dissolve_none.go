//go:build purego || !(amd64 || arm64)

package kernel

func dissolveVector(_, _, _ []uint8, _ int) int { return 0 }
