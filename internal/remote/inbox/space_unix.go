//go:build unix

package inbox

import "golang.org/x/sys/unix"

func freeSpace(folder string) (int64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(folder, &disk)
	return int64(disk.Bavail * uint64(disk.Bsize)), err
}
