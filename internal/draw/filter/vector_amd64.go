//go:build !purego

package filter

import "golang.org/x/sys/cpu"

var useVectors = cpu.X86.HasAVX2
