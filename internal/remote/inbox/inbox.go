// Package inbox takes files from strangers into a folder. A file appears there
// whole, checked and under a name of its own, or not at all.
package inbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/remote/thumbnail"
)

// The limits, in bytes.
const (
	LargestFile = 4_000_000_000
	Reserve     = 200_000_000 // of the disk, which is left free
)

const (
	partPrefix = ".fxdemo-upload-"
	chunk      = 128 << 10
	syncEvery  = 32 // chunks, so that a slow card is never silent for long
)

// The kinds of refusal that are the file's own fault.
var (
	ErrTooLarge = errors.New("it is too large")
	ErrContent  = errors.New("it cannot be shown")
)

// An Inbox is a folder. Any goroutine may use it.
type Inbox struct {
	folder           string
	largest, reserve int64
	naming           chan struct{}
}

// Open returns the inbox in a folder, and clears away uploads that a crash cut short.
func Open(ctx context.Context, path string) *Inbox {
	in := &Inbox{path, LargestFile, Reserve, make(chan struct{}, 1)}
	_ = onDisk(ctx, path, func() error { // the first upload says what is wrong
		entries, err := os.ReadDir(path)
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), partPrefix) {
				_ = os.Remove(filepath.Join(path, entry.Name()))
			}
		}
		return err
	})
	return in
}

// Receive stores content under a name like the one offered, and returns its path.
// It refuses a name that one of the globs excludes. Its errors name no path.
func (in *Inbox) Receive(ctx context.Context, offered string, content io.Reader, exclude []string) (path string, err error) {
	part := filepath.Join(in.folder, partPrefix+rand.Text())
	defer onDisk(context.WithoutCancel(ctx), part, func() error { return os.Remove(part) })
	if err := in.store(ctx, part, content); err != nil {
		return "", err
	}
	stem, extension := mend(offered)
	if extension, err = check(ctx, part, extension); err != nil {
		return "", fmt.Errorf("%w: %s", ErrContent, strings.ReplaceAll(err.Error(), part+": ", ""))
	}
	select {
	case in.naming <- struct{}{}:
		defer func() { <-in.naming }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	// Once it has a name, the caller must hear of it.
	ctx = context.WithoutCancel(ctx)
	path, err = timeout.Watch(ctx, part, func(func()) (string, error) { return in.publish(part, stem, extension) })
	if err != nil || len(exclude) == 0 {
		return path, diskError(err)
	}
	folder.Find(ctx, in.folder, folder.Rules{Clips: true, Exclude: exclude, LeftOut: func(left, reason string) {
		if filepath.Clean(left) == path {
			err = fmt.Errorf("%w: %s", ErrContent, reason)
		}
	}})
	if err != nil {
		return "", cmp.Or(onDisk(ctx, path, func() error { return os.Remove(path) }), err)
	}
	return path, nil
}

// store waits for the sender as long as content does, but not for a dead disk.
func (in *Inbox) store(ctx context.Context, part string, content io.Reader) error {
	file, err := timeout.Watch(context.WithoutCancel(ctx), part, func(func()) (*os.File, error) {
		return os.OpenFile(part, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	})
	if err != nil {
		return diskError(err)
	}
	defer onDisk(context.WithoutCancel(ctx), part, file.Close)
	buffer := make([]byte, chunk)
	for chunks, size := 1, int64(0); ; chunks++ {
		n, readErr := 0, error(nil)
		for n < chunk && readErr == nil { // io.ReadFull would take a broken stream for a short file
			var more int
			more, readErr = content.Read(buffer[n:])
			n += more
		}
		ended := errors.Is(readErr, io.EOF)
		if readErr != nil && !ended {
			return errors.New("it did not arrive whole")
		}
		if size += int64(n); size > in.largest {
			return fmt.Errorf("%w: the limit is %d MB", ErrTooLarge, in.largest/1_000_000)
		}
		err := onDisk(ctx, part, func() error {
			if free, err := freeSpace(in.folder); err == nil && free-int64(n) < in.reserve {
				return fmt.Errorf("its disk is nearly full, and the last %d MB are kept free", in.reserve/1_000_000)
			}
			if _, err := file.Write(buffer[:n]); err != nil || !ended && chunks%syncEvery != 0 {
				return err
			}
			return file.Sync()
		})
		if err != nil || ended {
			return err
		}
	}
}

// check decodes a file, and returns an extension under which it will play.
func check(ctx context.Context, part, offered string) (extension string, _ error) {
	header, err := timeout.Watch(ctx, part, func(func()) (picture.Header, error) { return picture.Probe(part) })
	isClip := err != nil
	if _, decodeErr := thumbnail.Make(ctx, part, isClip); decodeErr != nil {
		if isClip && !clip.IsVideo(offered) {
			return "", err // it was meant as a picture
		}
		return "", decodeErr
	}
	switch {
	case isClip && clip.IsVideo(offered), !isClip && offered != "" && picture.LikelyName(offered):
		return offered, nil
	case isClip:
		return ".mp4", nil // clips are known by their content
	case header.Format == "JPEG":
		return ".jpg", nil
	}
	return "." + strings.ToLower(header.Format), nil
}

// publish gives a file a name that is free.
func (in *Inbox) publish(part, stem, extension string) (string, error) {
	entries, err := os.ReadDir(in.folder)
	if err != nil {
		return "", err
	}
	path := filepath.Join(in.folder, unused(stem, entries)+extension)
	// A link cannot replace what another program has just put there. FAT has no links.
	if err = os.Link(part, path); err != nil && !errors.Is(err, fs.ErrExist) {
		err = os.Rename(part, path)
	}
	return path, err
}

func onDisk(ctx context.Context, path string, work func() error) error {
	_, err := timeout.Watch(ctx, path, func(func()) (bool, error) { return true, work() })
	return diskError(err)
}

// diskError keeps the cause, and leaves out paths, which are no business of a guest's.
func diskError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the inbox cannot take it: %w", cmp.Or(errors.Unwrap(err), err))
}
