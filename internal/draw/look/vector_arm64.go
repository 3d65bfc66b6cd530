//go:build !purego

package look

var useVectors = true
