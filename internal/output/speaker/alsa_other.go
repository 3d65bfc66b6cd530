//go:build !linux

package speaker

func quietALSA() {}
