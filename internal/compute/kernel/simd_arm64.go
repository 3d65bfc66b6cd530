//go:build !purego

package kernel

var useSIMD = true // every arm64 has NEON
