//go:build unix

package disk

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Rename moves a file, into the place of any other.
func Rename(path, target string) error { return os.Rename(path, target) }

// InUse returns nil, since a file can be replaced while it is open.
func InUse(string) error { return nil }

// IsHidden reports whether something other than its name hides a file.
func IsHidden(fs.DirEntry) bool { return false }

// Real returns the whole path of what a path leads to, through any links.
func Real(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}
