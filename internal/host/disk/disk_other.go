//go:build !linux

package disk

import "io/fs"

// changeTime makes do with the mode, so that a file that becomes readable is tried again.
func changeTime(info fs.FileInfo) int64 { return int64(info.Mode()) }

func ownLike(string, fs.FileInfo) bool { return true }
