//go:build !windows

package dialog

func ownThread() (release func()) { return func() {} }
