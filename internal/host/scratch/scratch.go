// Package scratch makes temporary folders that do not outlast a kill for long:
// each is locked while in use, and making one removes its abandoned neighbours.
package scratch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/gofrs/flock"
)

const prefix = ".fxdemo-"

var ours = regexp.MustCompile(`^` + regexp.QuoteMeta(prefix) + `\d+$`)

// New makes a hidden folder for files within parent, and returns what removes it.
func New(parent string) (path string, done func(), err error) {
	sweep(parent)
	for {
		path, err = os.MkdirTemp(parent, prefix)
		if err != nil {
			return "", nil, err
		}
		lock := lockOf(path)
		// Where the file system has no locks, nobody sweeps either.
		locked, err := lock.TryLock()
		if _, gone := os.Stat(path); !locked && err == nil || errors.Is(gone, fs.ErrNotExist) {
			_ = lock.Close()
			continue // another program's sweep came between the two steps
		}
		return path, func() { discard(path, lock) }, nil
	}
}

func lockOf(path string) *flock.Flock { return flock.New(filepath.Join(path, ".lock")) }

func sweep(parent string) {
	entries, _ := os.ReadDir(parent) // making the folder says what is wrong
	for _, entry := range entries {
		if entry.IsDir() && ours.MatchString(entry.Name()) {
			path := filepath.Join(parent, entry.Name())
			lock := lockOf(path)
			if abandoned, _ := lock.TryLock(); abandoned {
				discard(path, lock)
			}
		}
	}
}

// discard tries again without the lock, since NFS and Windows keep an open file.
func discard(path string, lock *flock.Flock) {
	remove(path)
	_ = lock.Close()
	remove(path)
}

// remove takes away a folder of files, or else a later sweep will. Wine 8.0 cannot do os.RemoveAll.
func remove(path string) {
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		_ = os.Remove(filepath.Join(path, entry.Name()))
	}
	_ = os.Remove(path)
}
