package hidden

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/fxdemo/fxdemo/internal/host/timeout"
)

// longestRead is more than a photo, and less than a long clip.
const longestRead = 32 << 20

// An identity tells one picture from another, as it is saved.
type identity struct {
	Path   []byte `json:"path"`             // where it was, which need not be UTF-8
	Digest string `json:"digest,omitempty"` // empty if it could not be read
	// These spare reading it again.
	Size     int64 `json:"size,omitempty"`
	Modified int64 `json:"modified,omitempty"`
}

func (a identity) name() string { return filepath.Base(string(a.Path)) }

func (a identity) is(b identity) bool {
	if a.Digest == "" || b.Digest == "" {
		return bytes.Equal(a.Path, b.Path)
	}
	return a.Digest == b.Digest && a.name() == b.name()
}

// identify reads a file, unless it is one of those known. One that cannot be
// read is taken to be what it last was, so that a failing disk unhides nothing.
func identify(ctx context.Context, path string, known []identity) identity {
	whole, _ := filepath.Abs(path) // with no working folder, no file can be read either
	unread := identity{Path: []byte(whole)}
	found, err := timeout.Watch(ctx, path, func(func()) (identity, error) { return unread.read(known) })
	if err == nil {
		return found
	}
	for _, last := range known {
		if bytes.Equal(last.Path, unread.Path) {
			return last
		}
	}
	return unread
}

func (a identity) read(known []identity) (identity, error) {
	info, err := os.Stat(string(a.Path))
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 { // a copy of it may have just begun
		return a, err
	}
	a.Size, a.Modified = info.Size(), info.ModTime().UnixNano()
	for _, b := range known {
		if b.Digest != "" && b.Size == a.Size && b.Modified == a.Modified && b.name() == a.name() {
			a.Digest = b.Digest
			return a, nil
		}
	}
	file, err := os.Open(string(a.Path))
	if err != nil {
		return a, err
	}
	defer file.Close()
	content, hash := bufio.NewReader(file), sha256.New()
	skipTags(content)
	_, err = io.Copy(hash, io.LimitReader(content, longestRead))
	a.Digest = fmt.Sprintf("%x", hash.Sum(nil)[:16])
	return a, err
}

// skipTags passes a JPEG's metadata, which photo managers rewrite.
func skipTags(content *bufio.Reader) {
	const start, firstTags, lastTags, comment = "\xff\xd8", 0xe0, 0xef, 0xfe
	if magic, _ := content.Peek(2); string(magic) != start {
		return
	}
	for length := len(start); ; {
		_, _ = content.Discard(length) // the next read fails too
		head, err := content.Peek(4)
		if err != nil || head[0] != 0xff || head[1] != comment && (head[1] < firstTags || head[1] > lastTags) {
			return
		}
		length = 2 + int(head[2])<<8 + int(head[3])
	}
}
