// Package timeout stops waiting for a disk. A read that hangs cannot be
// cancelled, so it is left behind in a goroutine of its own.
package timeout

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/disk"
)

// Limit is how long a file or a folder may give nothing. Tests shorten it.
var Limit = 10 * time.Second

const (
	// decodeLimit is far above a 250-megapixel picture's time on a slow machine.
	decodeLimit = 3 * time.Minute
	// Each read that is left behind holds a thread, so a folder with this many
	// is taken for dead until they return, and so is everything with mostInAll.
	mostInFolder, mostInAll = 3, 500
	// readAhead is more than a photo, and less than a long clip.
	readAhead = 64 << 20
)

type task struct {
	path  string
	limit time.Duration
}

var (
	lock    sync.Mutex
	running = map[*task]time.Time{} // with when each last made progress
)

// Waited returns how long a read of path has now gone without progress.
func Waited(path string) (longest time.Duration) {
	lock.Lock()
	defer lock.Unlock()
	for t, moved := range running {
		if t.path == path && t.limit == Limit {
			longest = max(longest, time.Since(moved))
		}
	}
	return longest
}

func (t *task) admit() bool {
	lock.Lock()
	defer lock.Unlock()
	nearby := 0
	for other, moved := range running {
		if time.Since(moved) >= other.limit && filepath.Dir(other.path) == filepath.Dir(t.path) {
			nearby++
			if other.path == t.path || nearby == mostInFolder {
				return false
			}
		}
	}
	if len(running) >= mostInAll {
		return false
	}
	running[t] = time.Now()
	return true
}

type stalled task

func (s stalled) Error() string {
	return fmt.Sprintf("%s: no answer for %v", s.path, s.limit)
}

func (stalled) Unwrap() error { return syscall.ETIMEDOUT }

// Watch runs work on a path, and gives it up when ctx is done or when it has not
// called progress for the Limit. A panic in it costs only an error.
func Watch[T any](ctx context.Context, path string, work func(progress func()) (T, error)) (T, error) {
	return watch(ctx, &task{path, Limit}, work)
}

func watch[T any](ctx context.Context, t *task, work func(progress func()) (T, error)) (none T, _ error) {
	if !t.admit() {
		return none, stalled(*t)
	}
	var value T
	done, timer := make(chan error, 1), time.NewTimer(t.limit)
	defer timer.Stop()
	go func() {
		var err error
		defer func() {
			if failure := recover(); failure != nil {
				err = fmt.Errorf("%s: %v", t.path, failure)
			}
			lock.Lock()
			delete(running, t)
			lock.Unlock()
			done <- err
		}()
		value, err = work(func() {
			lock.Lock()
			defer lock.Unlock()
			running[t] = time.Now()
			timer.Reset(t.limit)
		})
	}()
	select {
	case err := <-done:
		return value, err
	case <-timer.C:
		return none, stalled(*t)
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// decoding lets one picture at a time take the memory that it needs.
var decoding = make(chan struct{}, 1)

// Decode reads a file into the system's cache under Watch, so that a dead disk
// is told from a slow decoder, and then calls decode, which reports any error.
func Decode[T any](ctx context.Context, path string, decode func() (T, error)) (none T, _ error) {
	_, err := Watch(ctx, path, func(progress func()) (bool, error) { return readThrough(path, progress), nil })
	if err != nil {
		return none, err
	}
	select {
	case decoding <- struct{}{}:
	case <-ctx.Done():
		return none, ctx.Err()
	}
	defer func() { <-decoding }()
	return watch(context.WithoutCancel(ctx), &task{path, decodeLimit}, func(func()) (T, error) { return decode() })
}

func readThrough(path string, progress func()) bool {
	if info, err := os.Stat(path); err != nil || !disk.IsFile(info.Mode()) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const step = 64 << 10
	for done := 0; err == nil && done < readAhead; done += step {
		progress()
		_, err = io.CopyN(io.Discard, file, step)
	}
	return true
}

// Stamp returns a file's stamp, which is zero if it is missing or out of reach.
func Stamp(ctx context.Context, path string) disk.Stamp {
	stamp, _ := Watch(ctx, path, func(func()) (disk.Stamp, error) { return disk.StampOf(path), nil })
	return stamp
}
