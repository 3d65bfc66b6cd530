package disk

import (
	"io/fs"
	"os"
	"syscall"
)

func changeTime(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctim.Nano() }

// ownLike gives a file the owner and the group of another, as far as that is allowed, and reports whether it
// has the group.
func ownLike(path string, other fs.FileInfo) bool {
	owner := other.Sys().(*syscall.Stat_t)
	return os.Chown(path, int(owner.Uid), int(owner.Gid)) == nil || os.Chown(path, -1, int(owner.Gid)) == nil
}
