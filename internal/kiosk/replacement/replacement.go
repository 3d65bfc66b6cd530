// Package replacement keeps the files that play in the place of others. Each one's name says which file it
// stands for, and for which picture in that file. So there is no list to keep in step, and every kiosk on one
// folder sees the same. Only its owner ever removes one.
package replacement

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A Folder holds replacements, named PLACE-PICTURE-TIME.EXTENSION. An empty path holds none.
type Folder string

// Saved returns the one in the state folder.
func Saved() Folder { return Folder(filepath.Join(state.Folder(), "replacements")) }

// placeOf is a hash of an absolute path.
func placeOf(absolute string) string {
	sum := sha256.Sum256([]byte(absolute))
	return fmt.Sprintf("%x", sum[:12])
}

// pictureOf returns the digest in a replacement's name.
func pictureOf(path string) string { return append(strings.Split(filepath.Base(path), "-"), "")[1] }

func digest(ctx context.Context, path string) (string, error) {
	return timeout.Watch(ctx, path, func(progress func()) (string, error) { return picture.Digest(path, progress) })
}

// Stem returns the name, less its extension, of a new replacement for a file as it is now.
func Stem(ctx context.Context, original string) (string, error) {
	absolute, err := filepath.Abs(original)
	if err != nil {
		return "", err
	}
	sum, err := digest(ctx, original)
	if err != nil && timeout.Stamp(ctx, original).Size() == 0 { // an empty file can be replaced too
		sum, err = empty, nil
	}
	return fmt.Sprintf("%s-%s-%x", placeOf(absolute), sum, time.Now().UnixNano()), err
}

// empty stands for the digest of a file that has no content.
const empty = "0"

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
	if errors.Is(err, os.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	return found, err
}

// Remove deletes the replacements of a file that a newer one takes over from. With no newer one, it deletes all.
func (f Folder) Remove(ctx context.Context, original, newer string) error {
	absolute, err := filepath.Abs(original)
	if err != nil {
		return err
	}
	found, err := f.list(ctx)
	for _, path := range found[placeOf(absolute)] {
		if newer == "" || path != newer && pictureOf(path) == pictureOf(newer) {
			_, failure := timeout.Watch(ctx, path, func(func()) (any, error) { return nil, os.Remove(path) })
			err = errors.Join(err, failure)
		}
	}
	return err
}

// A Finder looks up replacements. It reads each version of an original once. Only one goroutine may use it
// at a time.
type Finder struct {
	byPlace map[string][]string
	working string               // the folder that relative paths start from
	known   map[string]*original // by path, as each was last read
}

type original struct {
	stamp         disk.Stamp
	digest, whole string // the second only once it is needed
}

// Read takes in what a folder now holds.
func (f *Finder) Read(ctx context.Context, folder Folder) (err error) {
	f.working, _ = os.Getwd() // without one, no relative path can be read either
	f.byPlace, err = folder.list(ctx)
	if f.known == nil {
		f.known = map[string]*original{}
	}
	return err
}

// Find returns the file that plays in another's place, if there is one. If there is not, it reports whether
// there is one that was made for another picture of that name.
func (f *Finder) Find(ctx context.Context, path string) (replacement string, outdated bool) {
	if len(f.byPlace) == 0 {
		return "", false
	}
	absolute := filepath.Clean(path)
	if !filepath.IsAbs(path) {
		absolute = filepath.Join(f.working, path)
	}
	candidates := f.byPlace[placeOf(absolute)]
	for _, candidate := range candidates {
		switch o := f.original(ctx, path); {
		case o == nil, o.digest == pictureOf(candidate): // with none, the original is out of reach
			replacement = candidate
		case o.wholeDigest(ctx, path) == pictureOf(candidate):
			replacement = migrate(ctx, candidate, o.digest)
		}
	}
	return replacement, replacement == "" && candidates != nil
}

// original describes a file as it was when it could last be read, or is nil if it never could.
func (f *Finder) original(ctx context.Context, path string) *original {
	stamp := timeout.Stamp(ctx, path)
	if known := f.known[path]; known != nil && known.stamp == stamp {
		return known
	}
	sum, err := digest(ctx, path)
	if stamp != (disk.Stamp{}) && stamp.Size() == 0 {
		sum, err = empty, nil
	}
	if err == nil {
		f.known[path] = &original{stamp: stamp, digest: sum}
	}
	return f.known[path]
}

func (o *original) wholeDigest(ctx context.Context, path string) string {
	if o.whole == "" {
		o.whole, _ = wholeDigest(ctx, path) // or else it is tried again
	}
	return o.whole
}
