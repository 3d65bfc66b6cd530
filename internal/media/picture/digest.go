package picture

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"io"
	"strings"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/boxes"
)

// longestClip is how much of a clip is read. Its length stands for the rest.
const longestClip = 32 << 20

// Digest returns a hash of what a file shows. That is its coded picture, without the tags that photo
// managers rewrite. It takes clips and PDFs too, and calls progress as it reads.
func Digest(path string, progress func()) (string, error) {
	file, length, err := disk.Open(path)
	if err != nil {
		return "", disk.Error(path, err)
	}
	defer file.Close()
	content := io.NewSectionReader(file, 0, length)
	f, err := formatOf(content)
	hash := &meter{Hash: sha256.New(), left: length, progress: progress}
	if err == nil && f.coded != nil {
		err = f.coded(hash, content)
	}
	if !transient.Is(err) && (err != nil || hash.left == length) { // it is no picture, or has no outline to go by
		start, end := int64(0), length
		if data := boxes.File(content).Find("mdat"); data.End-data.Start > length/2 {
			start, end = data.Start, data.End
		}
		hash.Reset()
		hash.left = longestClip + 32
		_, _ = fmt.Fprint(hash, end-start) // it has room
		err = copyPart(hash, content, start, min(end-start, longestClip))
	}
	if err != nil {
		return "", disk.Error(path, err)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16]), nil
}

// A meter is a hash that takes no more than a file holds, whatever its outline claims.
type meter struct {
	hash.Hash
	left     int64
	progress func()
}

func (m *meter) Write(data []byte) (int, error) {
	m.progress()
	if m.left -= int64(len(data)); m.left < 0 {
		return 0, io.ErrShortWrite
	}
	return m.Hash.Write(data)
}

func copyPart(w io.Writer, content *io.SectionReader, start, length int64) error {
	_, err := io.Copy(w, io.NewSectionReader(content, start, length))
	return err
}

func allCoded(w io.Writer, content *io.SectionReader) error {
	return copyPart(w, content, 0, content.Size())
}

// jpegCoded passes over the application segments and comments, and whatever follows the end.
func jpegCoded(w io.Writer, content *io.SectionReader) error {
	const firstTags, lastTags, comment = 0xe0, 0xef, 0xfe
	at := int64(2)
	for head := make([]byte, 4); ; {
		if _, err := content.ReadAt(head, at); err != nil {
			return err
		}
		if head[0] != 0xff || head[1] == 0xff || head[1] == scanMarker {
			break
		}
		length := 2 + int64(binary.BigEndian.Uint16(head[2:]))
		if head[1] != comment && (head[1] < firstTags || head[1] > lastTags) {
			if err := copyPart(w, content, at, length); err != nil {
				return err
			}
		}
		at += length
	}
	scans := bufio.NewReaderSize(io.NewSectionReader(content, at, content.Size()), 1<<16)
	out := bufio.NewWriterSize(w, 1<<16)
	for {
		part, err := scans.ReadSlice(0xff)
		_, _ = out.Write(part) // Flush tells
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) && !errors.Is(err, io.EOF) {
			return err
		}
		if next, _ := scans.Peek(1); len(next) == 0 || err == nil && next[0] == endMarker {
			return out.Flush()
		}
	}
}

// chunksCoded copies some kinds of chunk, of a PNG or a WebP. Next reads a chunk's header, and returns how
// much padding or checksum follows its data.
func chunksCoded(first int64, kinds string, next func(head []byte) (kind string, length, after int64)) coder {
	return func(w io.Writer, content *io.SectionReader) (err error) {
		head := make([]byte, 8)
		for at := first; at+8 <= content.Size() && err == nil; {
			if _, err := content.ReadAt(head, at); err != nil {
				return err
			}
			kind, length, after := next(head)
			if strings.Contains(kinds, kind) {
				err = copyPart(w, content, at+8, length)
			}
			at += 8 + length + after
		}
		return err
	}
}

// A coder copies the parts of a file that its picture is decoded from.
type coder func(io.Writer, *io.SectionReader) error

var (
	pngCoded = chunksCoded(8, "IHDR,PLTE,tRNS,IDAT,fdAT", func(head []byte) (string, int64, int64) {
		return string(head[4:]), int64(binary.BigEndian.Uint32(head)), 4
	})
	webpCoded = chunksCoded(12, "VP8 ,VP8L,ALPH", func(head []byte) (string, int64, int64) {
		return string(head[:4]), int64(binary.LittleEndian.Uint32(head[4:])), int64(head[4] & 1)
	})
)

// gifCoded passes over the extensions before the first frame, where tags are put.
func gifCoded(w io.Writer, content *io.SectionReader) error {
	byteAt := func(at int64) int64 {
		var one [1]byte
		_, _ = content.ReadAt(one[:], at) // copying fails too
		return int64(one[0])
	}
	const version, screen = 6, 7
	at := int64(version + screen)
	if flags := byteAt(10); flags&0x80 != 0 {
		at += 6 << (flags & 7)
	}
	err := copyPart(w, content, version, at-version)
	for ; byteAt(at) == '!'; at++ {
		for at += 2; byteAt(at) > 0; {
			at += 1 + byteAt(at)
		}
	}
	return cmp.Or(err, copyPart(w, content, at, content.Size()))
}
