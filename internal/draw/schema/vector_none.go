//go:build purego || !amd64

package schema

func extendVector(_, _ *float32, _ []float32) int { return 0 }

func countVector(*ranking, *counters, []float32) int { return 0 }

func writeVector(*ranking, []uint8, []float32) int { return 0 }

func arctangentsVector(_, _, _ []float64) int { return 0 }

func layerVector(_, _, _ []float64, _ float64, _ int32) int { return 0 }
