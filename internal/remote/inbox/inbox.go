// Package inbox takes files from strangers into a folder. A file appears there
// whole, checked and under a name of its own, or not at all.
package inbox

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/pdf"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/remote/thumbnail"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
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

// ErrCutShort is for a file whose sender went away.
var ErrCutShort = errors.New("it did not arrive whole")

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

// An Offer is a file that someone is sending, and the terms on which it is taken.
type Offer struct {
	Name    string
	Content io.Reader
	PDFs    bool     // it may be one
	Once    bool     // if it is here already, that copy counts: the sender may not have heard the answer
	Exclude []string // globs that its name must not match
	// Vet, if not nil, may refuse a file that has been decoded, before it gets its name.
	Vet func(path, extension string) error
}

// Receive stores a file under a name like the one offered, and returns its path.
// Its errors name no path.
func (in *Inbox) Receive(ctx context.Context, o Offer) (string, error) {
	path, err := in.admit(ctx, o, func(part, stem, extension string) (string, error) {
		return in.publish(part, stem, extension, o.Once)
	})
	if err != nil || len(o.Exclude) == 0 {
		return path, err
	}
	ctx = context.WithoutCancel(ctx)
	rules := folder.Rules{Clips: true, PDFs: folder.AllPDFs, Exclude: o.Exclude, LeftOut: func(left, reason string) {
		if filepath.Clean(left) == path {
			err = fmt.Errorf("%w: %s", ErrContent, reason)
		}
	}}
	folder.Find(ctx, in.folder, rules)
	if err != nil {
		return "", cmp.Or(onDisk(ctx, path, func() error { return os.Remove(path) }), err)
	}
	return path, nil
}

// Put stores a file under a stem of the caller's, in place of any of that name.
func (in *Inbox) Put(ctx context.Context, o Offer, stem string) (string, error) {
	return in.admit(ctx, o, func(part, _, extension string) (string, error) {
		path := filepath.Join(in.folder, stem+extension)
		return path, disk.Rename(part, path)
	})
}

// admit stores and checks a file, and has it named, one file at a time.
func (in *Inbox) admit(
	ctx context.Context, o Offer, name func(part, stem, ext string) (string, error),
) (string, error) {
	part := filepath.Join(in.folder, partPrefix+rand.Text())
	defer onDisk(context.WithoutCancel(ctx), part, func() error { return os.Remove(part) })
	if err := in.store(ctx, part, o.Content); err != nil {
		return "", err
	}
	stem, extension := mend(o.Name)
	extension, err := check(ctx, part, extension, o.PDFs)
	if err == nil && o.Vet != nil {
		err = o.Vet(part, extension)
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", fmt.Errorf("%w: %s", ErrContent, strings.ReplaceAll(err.Error(), part+": ", ""))
	}
	select {
	case in.naming <- struct{}{}:
		defer func() { <-in.naming }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	// Once it has a name, the caller must hear of it.
	path, err := timeout.Watch(context.WithoutCancel(ctx), part, func(func()) (string, error) {
		return name(part, stem, extension)
	})
	return path, diskError(err)
}

// store waits for the sender as long as content does, but not for a dead disk.
func (in *Inbox) store(ctx context.Context, part string, content io.Reader) error {
	file, err := timeout.Watch(context.WithoutCancel(ctx), part, func(func()) (*os.File, error) {
		if err := os.MkdirAll(in.folder, 0o777); err != nil { // someone may have deleted it, to empty it
			return nil, err
		}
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
			return ErrCutShort
		}
		size += int64(n)
		if size > in.largest {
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
func check(ctx context.Context, part, offered string, pdfs bool) (extension string, _ error) {
	header, notPicture := timeout.Watch(ctx, part, func(func()) (picture.Header, error) { return picture.Probe(part) })
	kind := thumbnail.Picture
	if notPicture != nil {
		kind = thumbnail.Clip
		if isPDF, _ := timeout.Watch(ctx, part, func(func()) (bool, error) { return pdf.Starts(part), nil }); isPDF {
			kind = thumbnail.PDF
		}
	}
	if kind == thumbnail.PDF && !pdfs {
		return "", errors.New("only the screen's owner can send a PDF")
	}
	_, err := thumbnail.Make(ctx, part, kind)
	switch {
	case err != nil && kind == thumbnail.Clip && !filetype.IsVideo(offered):
		return "", notPicture // it was meant as one
	case err != nil:
		return "", err
	case kind == thumbnail.KindOf(offered) && (kind != thumbnail.Picture || offered != "" && picture.LikelyName(offered)):
		return offered, nil
	case kind == thumbnail.PDF:
		return ".pdf", nil
	case kind == thumbnail.Clip:
		return ".mp4", nil // clips are known by their content
	case header.Format == "JPEG":
		return ".jpg", nil
	}
	return "." + strings.ToLower(header.Format), nil
}

// publish gives a file a name that is free, or else finds the one that it was given before.
func (in *Inbox) publish(part, stem, extension string, once bool) (string, error) {
	entries, err := os.ReadDir(in.folder)
	if err != nil {
		return "", err
	}
	for _, entry := range entries {
		path := filepath.Join(in.folder, entry.Name())
		if once && strings.HasPrefix(entry.Name(), stem) && sameContent(part, path) {
			return path, nil
		}
	}
	path := filepath.Join(in.folder, unused(stem, entries)+extension)
	// A link cannot replace what another program has just put there. FAT has no links.
	err = os.Link(part, path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		err = disk.Rename(part, path)
	}
	return path, err
}

func sameContent(a, b string) bool {
	var sizes [2]int64
	var files [2]*os.File
	for i, path := range []string{a, b} {
		file, size, err := disk.Open(path)
		if err != nil {
			return false
		}
		defer file.Close()
		files[i], sizes[i] = file, size
	}
	digest := func(file *os.File) []byte {
		hash := sha256.New()
		_, _ = io.Copy(hash, file) // a read that fails gives another sum
		return hash.Sum(nil)
	}
	return sizes[0] == sizes[1] && bytes.Equal(digest(files[0]), digest(files[1]))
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
	return fmt.Errorf("the screen cannot store it: %w", cmp.Or(errors.Unwrap(err), err))
}
