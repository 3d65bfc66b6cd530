package hidden

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// An identity tells one picture from another, as it is saved.
type identity struct {
	Path    []byte `json:"path"`              // where it was, which need not be UTF-8
	Picture string `json:"picture,omitempty"` // its picture.Digest; empty until it has been read
	Early   string `json:"digest,omitempty"`  // its earlyDigest, if that is all there is to go by
	// These say which files to look at first.
	Size     int64 `json:"size,omitempty"`
	Modified int64 `json:"modified,omitempty"`
}

// keys returns each thing that a file may be known by, the surest first.
func (a identity) keys() (keys []string) {
	early := a.Early
	if early != "" && a.Size > earlyLength { // it tells too little by itself
		early += filepath.Base(string(a.Path))
	}
	return slices.DeleteFunc([]string{a.Picture, early, string(a.Path)}, func(key string) bool { return key == "" })
}

// key returns what a saved picture is known by.
func (a identity) key() string { return append(a.keys(), "")[0] }

// among reports whether a file is one of the saved pictures that have these keys.
func (a identity) among(saved map[string]bool) bool {
	return slices.ContainsFunc(a.keys(), func(key string) bool { return saved[key] })
}

func keysOf(saved []identity) map[string]bool {
	keys := make(map[string]bool, len(saved))
	for _, picture := range saved {
		keys[picture.key()] = true
	}
	return keys
}

type reading struct {
	disk.Version
	early bool
}

// identify returns a file's identity, and after it those of the originals of an edited copy. With an error,
// it still has the file's path.
func (l *List) identify(ctx context.Context, path string) ([]identity, error) {
	whole, _ := filepath.Abs(path) // with no working folder, no file can be read either
	early := slices.ContainsFunc(*l.file.Get(), func(a identity) bool { return a.Picture == "" && a.Early != "" })
	found, err := timeout.Watch(ctx, path, func(progress func()) (found []identity, _ error) {
		for i, path := range append([]string{whole}, folder.Originals(whole)...) {
			v := disk.VersionOf(path)
			a, err := l.read.Get(reading{v, early}, func() (a identity, err error) {
				a = identity{Path: []byte(path), Size: v.Size(), Modified: v.Modified().UnixNano()}
				a.Picture, err = picture.Digest(path, progress)
				if err == nil && early {
					a.Early, err = earlyDigest(path)
				}
				return a, err
			})
			if err == nil {
				found = append(found, a)
			} else if i == 0 || transient.Is(err) {
				return nil, err
			}
		}
		return found, nil
	})
	if err != nil {
		return []identity{{Path: []byte(whole)}}, err
	}
	return found, nil
}
