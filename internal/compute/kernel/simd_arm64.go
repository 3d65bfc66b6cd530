//go:build !purego

package kernel

const useSIMD = true // every arm64 has NEON
