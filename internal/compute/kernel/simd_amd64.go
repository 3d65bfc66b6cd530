//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var useSIMD = cpu.X86.HasAVX2
