//go:build purego || !amd64

package tunnel

func lightenVector([]uint8, int, []uint8, int, int, int) bool { return false }
