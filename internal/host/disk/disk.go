// Package disk opens files, tells their versions apart, and remembers what was made of them.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
)

// Open opens a file that has content, and returns its length.
func Open(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, errors.New("is a folder, not a picture")
	case !IsFile(info.Mode()): // opening a pipe would wait for ever
		return nil, 0, errors.New("is not a regular file")
	case info.Size() == 0:
		return nil, 0, errors.New("the file is empty")
	}
	opened, err := os.Open(path)
	return opened, info.Size(), err
}

// IsFile is IsRegular, except that it takes the files that OneDrive keeps in step, which Go calls irregular.
func IsFile(mode fs.FileMode) bool { return (mode &^ fs.ModeIrregular).IsRegular() }

// Error returns err as "path: cause", without the system call's name.
func Error(path string, err error) error {
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // one that is wrapped has been put in words
		err = pathErr.Err
	}
	return &FileError{path, err}
}

// A FileError is a failure, and the file that it is about.
type FileError struct {
	Path string
	Err  error
}

func (e *FileError) Error() string { return fmt.Sprintf("%s: %v", e.Path, e.Err) }
func (e *FileError) Unwrap() error { return e.Err }

// Replace moves a file into the place of another, if there is one, and leaves it no easier to read than that was.
func Replace(path, target string) error {
	if old, err := os.Stat(target); err == nil {
		mode := old.Mode().Perm()
		if !ownLike(path, old) {
			mode &^= 0o070
		}
		_ = os.Chmod(path, mode) // a file system with no modes refuses
	}
	return Rename(path, target)
}

// IsAmong reports whether a file is one of some others, however they are written.
func IsAmong(path string, others []string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(others, func(path string) bool {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(file, other)
	})
}

// Reader returns a function that reads a file, or as much of it as a limit allows. Its errors name the file.
func Reader(limit int64) func(path string) ([]byte, error) {
	return func(path string) (content []byte, _ error) {
		file, _, err := Open(path)
		if err == nil {
			defer file.Close()
			content, err = io.ReadAll(io.LimitReader(file, limit))
		}
		if err != nil {
			return nil, Error(path, err)
		}
		return content, nil
	}
}
