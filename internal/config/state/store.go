// Package state keeps small files from one run to the next. Several programs may
// share a folder: each change is made to the file as it is then, under one lock.
package state

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

const (
	syncEvery = time.Second
	lockWait  = 5 * time.Second
	closeWait = 3 * time.Second
)

// Folder returns where state goes.
func Folder() string {
	if given, _, _ := strings.Cut(os.Getenv("STATE_DIRECTORY"), string(os.PathListSeparator)); given != "" {
		return given
	}
	home, _ := os.UserHomeDir() // with none, the first write says what is wrong
	usual := filepath.Join(cmp.Or(home, "/nonexistent"), ".local", "state")
	if runtime.GOOS == "windows" {
		usual = cmp.Or(os.Getenv("LOCALAPPDATA"), usual)
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_STATE_HOME"), usual), "fxdemo")
}

// Of returns a file's name for one show, which is known by the paths that it plays.
func Of(kind string, paths []string) string {
	hash := sha256.New()
	for _, path := range paths {
		whole, _ := filepath.Abs(path)
		hash.Write([]byte(whole + "\x00"))
	}
	return fmt.Sprintf("%s-%x.json", kind, hash.Sum(nil)[:8])
}

// A Store is the state folder. In the background it takes in what other programs
// have saved, and saves what could not be saved before.
type Store struct {
	folder string
	stop   context.CancelFunc
	done   chan struct{}
	stir   chan struct{}

	turn  sync.Mutex // at the folder, where the file system has no locks
	lock  sync.Mutex
	files []file
}

// file is a File of any type.
type file interface {
	Sync()
	unsaved() (name string, _ error)
}

// Open returns the store of a folder, which is made when something is first saved.
func Open(folder string) *Store {
	ctx, stop := context.WithCancel(context.Background())
	s := &Store{folder: folder, stop: stop, done: make(chan struct{}), stir: make(chan struct{}, 1)}
	go func() {
		defer close(s.done)
		s.sweep()
		for ticks := time.Tick(syncEvery); ctx.Err() == nil; {
			select {
			case <-ticks:
			case <-s.stir:
			case <-ctx.Done():
			}
			s.sync()
		}
	}()
	return s
}

func (s *Store) loaded() []file {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.files
}

func (s *Store) sync() {
	for _, f := range s.loaded() {
		f.Sync()
	}
}

// Unsaved names the files with a change that has taken effect and is not saved yet, and says why for the first.
func (s *Store) Unsaved() (names []string, cause error) {
	for _, f := range s.loaded() {
		if name, err := f.unsaved(); err != nil {
			names, cause = append(names, name), cmp.Or(cause, err)
		}
	}
	return names, cause
}

// Close tries once more to save, but does not wait long for a dead disk.
func (s *Store) Close() {
	s.stop()
	finished := make(chan struct{})
	go func() {
		<-s.done
		s.sync()
		close(finished)
	}()
	select {
	case <-finished:
	case <-time.After(closeWait):
	}
}

// lockFile waits for a lock. Tests replace it.
var lockFile = (*flock.Flock).TryLockContext

// locked runs work while no other program or goroutine changes the folder. Some network shares have no
// locks. There each file is still replaced whole, and only a change that another program makes at the
// same instant can be lost.
func (s *Store) locked(work func() error) error {
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(s.folder, ".lock"))
	defer lock.Close()
	switch _, err := lockFile(lock, ctx, 2*time.Millisecond); {
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("another program keeps the folder locked")
	case errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENOLCK), errors.Is(err, syscall.EINVAL):
		s.turn.Lock()
		defer s.turn.Unlock()
	case err != nil:
		return err
	}
	return work()
}

// sweep removes the halves of files that a kill has left.
func (s *Store) sweep() {
	halves := []string{".remote.json?*", ".hidden.json?*", ".place-*.json?*", ".changes-*.json?*"}
	if len(s.Names(halves...)) > 0 {
		_ = s.locked(func() (err error) { // or else the next run will
			for _, name := range s.Names(halves...) {
				err = errors.Join(err, os.Remove(filepath.Join(s.folder, name)))
			}
			return err
		})
	}
}

// Names lists the files whose names match one of some patterns.
func (s *Store) Names(patterns ...string) (names []string) {
	entries, _ := os.ReadDir(s.folder) // then there are none
	for _, entry := range entries {
		if slices.ContainsFunc(patterns, func(pattern string) bool {
			matches, _ := filepath.Match(pattern, entry.Name())
			return matches
		}) {
			names = append(names, entry.Name())
		}
	}
	return names
}
