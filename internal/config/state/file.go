package state

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
)

// ErrUnsaved is in the error of every change that could not be saved.
var ErrUnsaved = errors.New("not saved")

// A File holds one value, and may be used from any goroutine. An edit may be
// called several times, each on a copy of its own.
type File[T any] struct {
	store *Store
	path  string
	busy  sync.Mutex // with the disk

	lock    sync.Mutex
	content []byte     // as it was last read or written
	pending []func(*T) // have taken effect, and are yet to be saved
	later   *T
	saved   *T // the content's value
	value   *T // and that with the pending edits
	failure error
}

// Load returns a file of the store. Its value is zero if there is none to read.
func Load[T any](s *Store, name string) *File[T] {
	f := &File[T]{store: s, path: filepath.Join(s.folder, name), saved: new(T), value: new(T)}
	f.Sync()
	s.lock.Lock()
	defer s.lock.Unlock()
	s.files = append(slices.Clip(s.files), f)
	return f
}

// Get never waits. It returns the same pointer until the value changes, and the
// caller must not change it.
func (f *File[T]) Get() *T {
	f.lock.Lock()
	defer f.lock.Unlock()
	return f.value
}

// Saved is Get, without the edits that are yet to be saved.
func (f *File[T]) Saved() *T {
	f.lock.Lock()
	defer f.lock.Unlock()
	return f.saved
}

// Change saves an edit, which takes effect only if that succeeds.
func (f *File[T]) Change(edit func(*T)) error {
	f.busy.Lock()
	defer f.busy.Unlock()
	return f.exchange(edit)
}

// ChangeAnyway is Change, but an edit that cannot be saved takes effect too, and
// is saved when it can be.
func (f *File[T]) ChangeAnyway(edit func(*T)) error {
	f.busy.Lock()
	defer f.busy.Unlock()
	err := f.exchange(edit)
	if err != nil {
		f.lock.Lock()
		defer f.lock.Unlock()
		f.pending = append(f.pending, edit)
		f.value = edited(f.content, f.pending)
	}
	return err
}

// SaveLater replaces the value in the background, and never waits.
func (f *File[T]) SaveLater(value T) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.later = &value
	select {
	case f.store.stir <- struct{}{}:
	default:
	}
}

// Sync takes in what other programs have saved, and saves what is pending.
func (f *File[T]) Sync() {
	f.busy.Lock()
	defer f.busy.Unlock()
	_ = f.exchange() // it is logged, and tried again
}

func (f *File[T]) unsaved() (name string, _ error) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if len(f.pending) == 0 {
		return "", nil
	}
	return filepath.Base(f.path), f.failure
}

// exchange brings the file and the value into step, with some more edits.
func (f *File[T]) exchange(more ...func(*T)) error {
	f.lock.Lock()
	known, edits, later := f.content, slices.Concat(f.pending, more), f.later
	f.lock.Unlock()
	if later != nil {
		edits = append(edits, func(value *T) { *value = *later })
	}
	content, err := timeout.Watch(context.Background(), f.path, func(func()) ([]byte, error) {
		return update(f.store, f.path, known, edits)
	})

	f.lock.Lock()
	defer f.lock.Unlock()
	changed := content != nil && !bytes.Equal(content, known)
	if changed {
		f.content = content
	}
	switch {
	case err != nil:
		err = disk.Error(f.path, err)
		if f.failure == nil {
			log.Printf("%v; what it keeps may not outlast a restart", err)
		}
		f.failure = fmt.Errorf("%w: %w", ErrUnsaved, err)
	case len(edits) > 0:
		f.pending, f.failure = nil, nil
		if f.later == later {
			f.later = nil
		}
	}
	if changed {
		f.saved, f.value = edited[T](f.content, nil), edited(f.content, f.pending)
	}
	if err != nil {
		return f.failure
	}
	return nil
}

// Readable returns why a file of the store cannot be read, or nil if it can or is not there.
func Readable[T any](s *Store, name string) error {
	path := filepath.Join(s.folder, name)
	_, err := timeout.Watch(context.Background(), path, func(func()) ([]byte, error) { return read[T](path, nil) })
	if err != nil && !errors.Is(err, syscall.ENOTDIR) {
		return disk.Error(path, err)
	}
	return nil
}
