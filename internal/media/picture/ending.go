package picture

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/fxdemo/fxdemo/internal/media/boxes"
)

// An ending is what a file's outline says of whether all of it is there.
type ending int

const (
	whole    ending = iota
	doubtful        // only decoding tells
	early
)

func tail(content *io.SectionReader, length int64) []byte {
	last := make([]byte, min(length, content.Size()))
	n, _ := content.ReadAt(last, content.Size()-int64(len(last))) // what is unread ends no file
	return last[:n]
}

func wholeIf(condition bool, otherwise ending) ending {
	if condition {
		return whole
	}
	return otherwise
}

func endsWith(last string) func(*io.SectionReader) ending {
	return func(content *io.SectionReader) ending {
		return wholeIf(bytes.Equal(tail(content, int64(len(last))), []byte(last)), doubtful)
	}
}

// statedLength returns the little-endian length that a file states at an offset.
func statedLength(content *io.SectionReader, offset int64) int64 {
	var length [4]byte
	_, _ = content.ReadAt(length[:], offset) // the header has been read already
	return int64(binary.LittleEndian.Uint32(length[:]))
}

func bmpEnding(content *io.SectionReader) ending {
	return wholeIf(statedLength(content, 2) == content.Size(), doubtful)
}

func webpEnding(content *io.SectionReader) ending {
	return wholeIf(statedLength(content, 4)+7 <= content.Size(), early) // some leave the last padding out
}

func netpbmEnding(content *io.SectionReader) ending {
	file, err := openNetpbm(content)
	read, _ := content.Seek(0, io.SeekCurrent)
	length := int64(file.width) * int64(file.height)
	if file.kind == '6' {
		length *= 3
	}
	if file.white > 255 {
		length *= 2
	}
	return wholeIf(err == nil && file.kind >= '5' && read-int64(file.Buffered())+length <= content.Size(), doubtful)
}

func heifEnding(content *io.SectionReader) ending { return wholeIf(!boxes.CutShort(content), early) }
