package state

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/disk"
)

// version is the format's. What a release has written must open in all later ones.
const version = 1

type envelope[T any] struct {
	Version int `json:"version"`
	Data    *T  `json:"data"`
}

var (
	errLater   = errors.New("it is from a later fxdemo, and is left as it is")
	errDamaged = errors.New("the saved state is damaged")
)

// edited returns the value of some good content, or of none, after some edits.
func edited[T any](content []byte, edits []func(*T)) *T {
	value := new(T)
	_ = json.Unmarshal(content, &envelope[T]{Data: value}) // read has checked it
	for _, edit := range edits {
		edit(value)
	}
	return value
}

// read returns a file's content if it is good, and otherwise what was known.
func read[T any](path string, known []byte) ([]byte, error) {
	content, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return known, nil
	case err != nil || known != nil && bytes.Equal(content, known):
		return known, err
	}
	var file envelope[T]
	switch err := json.Unmarshal(content, &file); {
	case file.Version > version:
		return known, errLater
	case err != nil || file.Version != version:
		return known, errDamaged
	}
	return content, nil
}

// update edits a file, and returns the latest good content even with an error.
// A file that cannot be read may still be good, so it is never replaced.
func update[T any](s *Store, path string, known []byte, edits []func(*T)) ([]byte, error) {
	content, err := read[T](path, known)
	if len(edits) == 0 && !errors.Is(err, errDamaged) {
		return content, err
	}
	err = s.locked(func() (err error) {
		content, err = read[T](path, known)
		if errors.Is(err, errDamaged) {
			err = setAside(path)
		}
		if err != nil || content == nil && len(edits) == 0 {
			return err
		}
		changed, err := json.Marshal(envelope[T]{version, edited(content, edits)})
		changed = append(changed, '\n')
		if err == nil {
			err = write(path, changed)
		}
		if err == nil {
			content = changed
		}
		return err
	})
	return content, err
}

func setAside(path string) error {
	aside := path + ".damaged-" + time.Now().Format("20060102-150405.000")
	if err := disk.Rename(path, aside); err != nil {
		return errDamaged
	}
	log.Printf("%s: %v; it is kept as %s", path, errDamaged, filepath.Base(aside))
	return nil
}

// write replaces a file whole or not at all, in a way that outlasts a power cut.
// Only its owner can read it.
func write(path string, content []byte) error {
	folder, name := filepath.Split(path)
	half, err := os.CreateTemp(folder, "."+name)
	if err != nil {
		return err
	}
	defer os.Remove(half.Name())
	_, err = half.Write(content)
	if err := cmp.Or(err, half.Sync(), half.Close()); err != nil {
		return err
	}
	if err := disk.Rename(half.Name(), path); err != nil {
		return err
	}
	if names, err := os.Open(folder); err == nil {
		_, _ = names.Sync(), names.Close() // not every system can
	}
	return nil
}
