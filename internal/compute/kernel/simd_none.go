//go:build purego || !(amd64 || arm64)

package kernel

const useSIMD = false
