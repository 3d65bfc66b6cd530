//go:build !purego

package look

import "golang.org/x/sys/cpu"

var useVectors = cpu.X86.HasAVX2
