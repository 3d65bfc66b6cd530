//go:build purego || !amd64

package quad3d

var useVectors = false

func (*cover) fillVector([]sampleKeys, int64) bool { return false }

func shadeVector([]uint8, []sampleKeys, []shader, int32) bool { return false }
