// Package state keeps small files from one run to the next. Each is written
// whole or not at all, in the background, and only its owner can read it.
package state

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"

	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// version is the format's. What a release has written must open in all later ones.
const version = 1

type envelope[T any] struct {
	Version int `json:"version"`
	Data    T   `json:"data"`
}

// Folder returns where state goes.
func Folder() string {
	if given, _, _ := strings.Cut(os.Getenv("STATE_DIRECTORY"), ":"); given != "" {
		return given
	}
	home, _ := os.UserHomeDir() // with none, the first write says what is wrong
	return filepath.Join(cmp.Or(os.Getenv("XDG_STATE_HOME"), filepath.Join(cmp.Or(home, "/nonexistent"), ".local", "state")), "fxdemo")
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

// A File holds one value, as JSON. Only one goroutine may use it at a time.
type File[T any] struct {
	pending chan T
	done    chan struct{}
}

var (
	errLater   = errors.New("it is from a later fxdemo, and is left as it is")
	errDamaged = errors.New("the saved state is damaged")
)

// Open returns a file of the state folder, and its value if it has one. A file that is
// damaged or cannot be written costs one line of the log.
func Open[T any](ctx context.Context, name string) (_ *File[T], value T, found bool) {
	path := filepath.Join(Folder(), name)
	value, err := timeout.Watch(ctx, path, func(func()) (T, error) { return read[T](path) })
	complained := err != nil && !errors.Is(err, fs.ErrNotExist)
	if complained {
		log.Printf("%v; going on without it", picture.FileError(path, err))
	}
	// A file that could not be read may still be good, so it is not replaced.
	f, spared := &File[T]{make(chan T, 1), make(chan struct{})}, complained && !errors.Is(err, errDamaged)
	go func() {
		defer close(f.done)
		for value := range f.pending {
			if spared {
				continue
			}
			if err := write(path, value); err != nil && !complained {
				complained = true
				log.Printf("%v; it will not be remembered", picture.FileError(path, err))
			}
		}
	}()
	return f, value, err == nil
}

func read[T any](path string) (none T, _ error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return none, err
	}
	var file envelope[T]
	switch err := json.Unmarshal(content, &file); {
	case file.Version > version:
		return none, errLater
	case err != nil || file.Version != version:
		return none, errDamaged
	}
	return file.Data, nil
}

func write[T any](path string, value T) error {
	content, err := json.Marshal(envelope[T]{version, value})
	if err := cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	return maybe.WriteFile(path, append(content, '\n'), 0o600)
}

// Save never waits. The value must not be changed afterwards.
func (f *File[T]) Save(value T) {
	select {
	case <-f.pending:
	default:
	}
	f.pending <- value
}

// Close waits a little for the last Save.
func (f *File[T]) Close() {
	close(f.pending)
	select {
	case <-f.done:
	case <-time.After(3 * time.Second):
	}
}
