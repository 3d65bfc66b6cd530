// Package disk opens files, tells their versions apart, and remembers what was made of them.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Open opens a file that has content, and returns its length.
func Open(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, errors.New("is a folder, not a picture")
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return nil, 0, errors.New("is not a regular file")
	case info.Size() == 0:
		return nil, 0, errors.New("the file is empty")
	}
	opened, err := os.Open(path)
	return opened, info.Size(), err
}

// Error returns err as "path: cause", without the system call's name.
func Error(path string, err error) error {
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // one that is wrapped has been put in words
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Replace moves a file into the place of another, if there is one, and leaves it no easier to read than that was.
func Replace(path, target string) error {
	if old, err := os.Stat(target); err == nil {
		mode := old.Mode().Perm()
		if !ownLike(path, old) {
			mode &^= 0o070
		}
		_ = os.Chmod(path, mode) // a file system with no modes refuses
	}
	return os.Rename(path, target)
}

// IsAmong reports whether a file is one of some others, however they are written.
func IsAmong(path string, others []string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(others, func(path string) bool {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(file, other)
	})
}

// Beside returns a path that was typed in a file, on whichever system, as one from the working folder.
func Beside(file, typed string) string {
	typed = strings.ReplaceAll(typed, `\`, "/")
	if rest, inHome := strings.CutPrefix(typed, "~/"); inHome {
		home, _ := os.UserHomeDir() // with none, the file is not found
		return filepath.Join(home, rest)
	}
	if typed = filepath.FromSlash(typed); filepath.IsAbs(typed) {
		return typed
	}
	return filepath.Join(filepath.Dir(file), typed)
}
