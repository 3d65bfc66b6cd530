// Package replacement keeps the files that play in the place of others. Each one's
// name says which file it stands for, and for which content of that file. So there
// is no list to keep in step, and every kiosk on one folder sees the same.
package replacement

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
)

// A Folder holds replacements, named PLACE-CONTENT-TIME.EXTENSION. An empty path holds none.
type Folder string

// Saved returns the one in the state folder.
func Saved() Folder { return Folder(filepath.Join(state.Folder(), "replacements")) }

func placeOf(absolute string) string {
	sum := sha256.Sum256([]byte(absolute))
	return fmt.Sprintf("%x", sum[:12])
}

func contentOf(ctx context.Context, path string) (string, error) {
	return timeout.Watch(ctx, path, func(progress func()) (string, error) {
		file, err := os.Open(path)
		if err != nil {
			return "", disk.Error(path, err)
		}
		defer file.Close()
		hash := sha256.New()
		for err == nil {
			progress()
			_, err = io.CopyN(hash, file, 1<<20)
		}
		if !errors.Is(err, io.EOF) {
			return "", disk.Error(path, err)
		}
		return fmt.Sprintf("%x", hash.Sum(nil)[:12]), nil
	})
}

// Stem returns the name, less its extension, of a new replacement for a file as it is now.
func Stem(ctx context.Context, original string) (string, error) {
	absolute, err := filepath.Abs(original)
	if err != nil {
		return "", err
	}
	content, err := contentOf(ctx, original)
	return fmt.Sprintf("%s-%s-%x", placeOf(absolute), content, time.Now().UnixNano()), err
}

// list returns the replacements' paths, by place.
func (f Folder) list(ctx context.Context) (map[string][]string, error) {
	if f == "" {
		return nil, nil
	}
	entries, err := timeout.Watch(ctx, string(f), func(func()) ([]os.DirEntry, error) { return os.ReadDir(string(f)) })
	found := map[string][]string{}
	for _, entry := range entries {
		if place, _, ok := strings.Cut(entry.Name(), "-"); ok && !strings.HasPrefix(place, ".") {
			found[place] = append(found[place], filepath.Join(string(f), entry.Name()))
		}
	}
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	return found, err
}

// Remove deletes a file's replacements, other than the one to keep.
func (f Folder) Remove(ctx context.Context, original, keep string) error {
	absolute, err := filepath.Abs(original)
	if err != nil {
		return err
	}
	found, err := f.list(ctx)
	for _, path := range found[placeOf(absolute)] {
		if path != keep {
			err = errors.Join(err, remove(ctx, path))
		}
	}
	return err
}

func remove(ctx context.Context, path string) error {
	_, err := timeout.Watch(ctx, path, func(func()) (any, error) { return nil, os.Remove(path) })
	return err
}

// A Finder looks up replacements. It reads each version of an original once. Only
// one goroutine may use it at a time.
type Finder struct {
	byPlace  map[string][]string
	working  string // the folder that relative paths start from
	versions map[string]version
}

type version struct {
	stamp   disk.Stamp
	content string
}

// Read takes in what a folder now holds.
func (f *Finder) Read(ctx context.Context, folder Folder) (err error) {
	f.working, _ = os.Getwd() // without one, no relative path can be read either
	f.byPlace, err = folder.list(ctx)
	return err
}

// Find returns the file that plays in an original's place, or else nothing. It
// deletes one whose original has changed.
func (f *Finder) Find(ctx context.Context, original string) (path string) {
	if len(f.byPlace) == 0 {
		return ""
	}
	absolute := filepath.Clean(original)
	if !filepath.IsAbs(original) {
		absolute = filepath.Join(f.working, original)
	}
	for _, candidate := range f.byPlace[placeOf(absolute)] {
		content := f.content(ctx, original)
		if strings.Contains(filepath.Base(candidate), "-"+content) { // as it does while the original is out of reach
			path = candidate
		} else if remove(ctx, candidate) == nil {
			log.Printf("%s has changed, so it plays in place of its replacement", original)
		}
	}
	return path
}

// content returns nothing if the file cannot be read.
func (f *Finder) content(ctx context.Context, path string) string {
	stamp, err := timeout.Watch(ctx, path, func(func()) (disk.Stamp, error) { return disk.StampOf(path), nil })
	if known := f.versions[path]; err != nil || known.stamp == stamp {
		return known.content
	}
	content, err := contentOf(ctx, path)
	if err != nil {
		return ""
	}
	if f.versions == nil {
		f.versions = map[string]version{}
	}
	f.versions[path] = version{stamp, content}
	return content
}
