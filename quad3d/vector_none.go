//go:build purego || !amd64

package quad3d

var useVectors = false

func fillVector(**cover, []*cover, *sampleKeys, int32, int32, int32) int { return 0 }

func shadeVector(*uint8, []sampleKeys, *shader, int32, int32) {}

func rampsVector(*shader, *cover, *basis) {}
