package hidden

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/host/disk"
)

// migrate takes over the paths that earlier releases kept with each show's
// settings. Their content is learnt when they are first met.
func (l *List) migrate(store *state.Store) {
	for _, name := range store.Names("changes-*.json") {
		changes := state.Load[state.Changes](store, name)
		paths := changes.Get().Hidden
		if len(paths) == 0 {
			continue
		}
		err := l.file.ChangeAnyway(func(saved *[]identity) {
			for _, path := range paths {
				*saved = append(*saved, identity{Path: path})
			}
			*saved = distinct(*saved)
		})
		if err == nil {
			_ = changes.Change(func(c *state.Changes) { c.Hidden = nil }) // or else the next run will
		}
	}
}

// earlyLength is how much of a file an earlyDigest covers.
const earlyLength = 32 << 20

// earlyDigest is what pictures were saved with before picture.Digest: a hash of the start of the file, less
// the tags that a JPEG begins with.
func earlyDigest(path string) (string, error) {
	file, _, err := disk.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	const start, firstTags, lastTags, comment = "\xff\xd8", 0xe0, 0xef, 0xfe
	content, hash := bufio.NewReader(file), sha256.New()
	magic, _ := content.Peek(2)
	for length, isJPEG := len(start), string(magic) == start; isJPEG; {
		_, _ = content.Discard(length) // the next read fails too
		head, err := content.Peek(4)
		if err != nil || head[0] != 0xff || head[1] != comment && (head[1] < firstTags || head[1] > lastTags) {
			break
		}
		length = 2 + int(head[2])<<8 + int(head[3])
	}
	_, err = io.Copy(hash, io.LimitReader(content, earlyLength))
	return fmt.Sprintf("%x", hash.Sum(nil)[:16]), err
}
