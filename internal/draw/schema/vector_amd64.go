//go:build !purego

package schema

import "golang.org/x/sys/cpu"

// Each twin does as many whole vectors as there are, and returns how many items
// that was. All but the arctangent round as the plain Go does, step for step.

func vectors(items, lanes int) int {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return 0
	}
	return items &^ (lanes - 1)
}

func extendVector(first, last *float32, turns []float32) int {
	n := vectors(len(turns), 16)
	if n > 0 {
		extendAVX2(first, last, turns[:n])
	}
	return n
}

func countVector(r *ranking, counts *counters, turns []float32) int {
	n := vectors(len(turns), 4)
	if n > 0 {
		countAVX2(r, counts, turns[:n])
	}
	return n
}

func writeVector(r *ranking, pix []uint8, turns []float32) int {
	n := vectors(len(turns), 4)
	if n > 0 {
		writeAVX2(r, &pix[:2*n][0], turns[:n])
	}
	return n
}

// series is that of atan(t)/t in t*t, highest power first, for t up to tan(pi/8).
var series = func() (terms [20]float64) {
	for i := range terms {
		terms[len(terms)-1-i] = float64(1-i%2*2) / float64(2*i+1)
	}
	return terms
}()

func arctangentsVector(angles, ys, xs []float64) int {
	n := vectors(len(angles), 4)
	if n > 0 {
		arctangentsAVX2(angles[:n], &ys[:n][0], &xs[:n][0], &series)
	}
	return n
}

func layerVector(sums, xs, ys []float64, strength float64, salt int32) int {
	n := vectors(len(sums), 4)
	var hashes [256][4]uint32
	for i := 0; i < n; i += len(hashes) {
		layerAVX2(sums[i:min(n, i+len(hashes))], &xs[:n][i], &ys[:n][i], strength, &hashes[0], salt)
	}
	return n
}

//go:noescape
func extendAVX2(first, last *float32, turns []float32)

//go:noescape
func countAVX2(r *ranking, counts *counters, turns []float32)

//go:noescape
func writeAVX2(r *ranking, pix *uint8, turns []float32)

//go:noescape
func arctangentsAVX2(angles []float64, ys, xs *float64, terms *[20]float64)

//go:noescape
func layerAVX2(sums []float64, xs, ys *float64, strength float64, hashes *[4]uint32, salt int32)
