//go:build purego || !(amd64 || arm64)

package filter

import "github.com/fxdemo/fxdemo/internal/compute/kernel"

var useVectors = false

func bendVector(*kernel.Lines, *source, *push, *uint8, []int32) {}
func addRowVector([]uint16, *uint8)                             {}
func halveVector([]uint8, *uint8, *uint8)                       {}
func enlargeVector([]uint8, *uint8, *uint8)                     {}
func illuminateVector([]light, *kernel.Lines, *kernel.Lines)    {}
func defocusVector(*uint8, *uint8, *light, []uint8, *[256]disc) {}
