package replacement

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
)

// wholeDigest is what release 0.3.0 named replacements by: a hash of all of the original, with its tags.
func wholeDigest(ctx context.Context, path string) (string, error) {
	return timeout.Watch(ctx, path, func(progress func()) (string, error) {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close()
		hash := sha256.New()
		for err == nil {
			progress()
			_, err = io.CopyN(hash, file, 1<<20)
		}
		if !errors.Is(err, io.EOF) {
			return "", err
		}
		return fmt.Sprintf("%x", hash.Sum(nil)[:12]), nil
	})
}

// migrate names such a replacement by its original's digest, if it can, and returns its path.
func migrate(ctx context.Context, path, digest string) string {
	renamed := filepath.Join(filepath.Dir(path), strings.Replace(filepath.Base(path), pictureOf(path), digest, 1))
	_, _ = timeout.Watch(ctx, path, func(func()) (any, error) { return nil, os.Rename(path, renamed) })
	if timeout.Stamp(ctx, renamed) == (disk.Stamp{}) { // another kiosk may have done it
		return path
	}
	return renamed
}
