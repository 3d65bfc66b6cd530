//go:build purego || !(amd64 || arm64)

package blend

func mixVector(_, _, _, _ []uint8) int             { return 0 }
func lookUpVector(_, _ []uint8, _ *[256]uint8) int { return 0 }
func swapVector(_, _ []uint8) int                  { return 0 }

func sampleVector([]uint64, []uint8, int, *Path, uint64) int { return 0 }
