//go:build !purego

package filter

var useVectors = true
