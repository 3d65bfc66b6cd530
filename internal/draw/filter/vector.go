//go:build !purego && (amd64 || arm64)

package filter

import "github.com/fxdemo/fxdemo/internal/compute/kernel"

// Each is the twin of the function that calls it, and is given at least one step's work.

//go:noescape
func bendVector(dst *kernel.Lines, src *source, pushes *push, alphas *uint8, starts []int32)

//go:noescape
func addRowVector(sums []uint16, row *uint8)

//go:noescape
func halveVector(dst []uint8, above, below *uint8)

//go:noescape
func enlargeVector(dst []uint8, near, far *uint8)

//go:noescape
func illuminateVector(sums []light, from, to *kernel.Lines)

//go:noescape
func defocusVector(from, to *uint8, sums *light, alphas []uint8, discs *[256]disc)
