// Package disk opens files, tells their versions apart, and remembers what was made of them.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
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
