// Package transient tells a failure of the system, which may pass, from a fault in a file.
package transient

import (
	"errors"
	"io/fs"
	"syscall"
)

type marked struct{ error }

func (m marked) Unwrap() error { return m.error }

// Mark returns err, in the same words, as the system's failure.
func Mark(err error) error { return marked{err} }

// Is reports whether err was marked, or is a system call's on a file that exists.
func Is(err error) bool {
	_, isMarked := errors.AsType[marked](err)
	_, isSystems := errors.AsType[syscall.Errno](err)
	return isMarked || isSystems && !errors.Is(err, fs.ErrNotExist)
}
