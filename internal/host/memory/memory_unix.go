//go:build unix

package memory

import "syscall"

// available maps the bytes and touches none, which meets the limits that Go's own mapping would.
func available(bytes int) bool {
	mapped, err := syscall.Mmap(-1, 0, bytes, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	return err == nil && syscall.Munmap(mapped) == nil
}
