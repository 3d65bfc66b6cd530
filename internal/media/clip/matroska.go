package clip

import (
	"bytes"
	"io"
	"iter"
	"math/bits"

	"github.com/fxdemo/fxdemo/internal/media/boxes"
)

// The IDs of Matroska's elements.
const segmentID, tracksID, trackID, videoID = 0x18538067, 0x1654ae6b, 0xae, 0xe0

// An element is a part of a Matroska file.
type element struct {
	id      int64
	end     int64  // in its parent, as it claims, or 0 if that is unknown, as in a live recording
	content []byte // as much as there is
}

func elements(parent []byte) iter.Seq[element] {
	return func(yield func(element) bool) {
		for rest := boxes.Fields(parent); len(rest) > 0; {
			e := element{id: rest.Next(bits.LeadingZeros8(rest[0]) + 1)}
			if len(rest) == 0 || rest[0] == 0 {
				return
			}
			width := bits.LeadingZeros8(rest[0]) + 1
			unknown := int64(1)<<(7*width) - 1
			length := rest.Next(width) & unknown
			if length != unknown {
				e.end = int64(len(parent)-len(rest)) + length
			}
			e.content = rest[:min(length, int64(len(rest)))]
			rest = rest[len(e.content):]
			if !yield(e) {
				return
			}
		}
	}
}

// find returns the first element at the end of a path of IDs.
func find(parent []byte, ids ...int64) element {
	for e := range elements(parent) {
		if e.id != ids[0] {
			continue
		}
		if len(ids) > 1 {
			e = find(e.content, ids[1:]...)
		}
		if e.id != 0 {
			return e
		}
	}
	return element{}
}

func isMatroska(start []byte) bool { return bytes.HasPrefix(start, []byte("\x1a\x45\xdf\xa3")) }

// matroskaLength returns the length that a file starting so claims, or 0.
func matroskaLength(start []byte) int64 {
	if !isMatroska(start) {
		return 0
	}
	return find(start, segmentID).end
}

// matroskaVideo returns the settings of the first video by their IDs, or nil for
// a file of another format.
func matroskaVideo(content io.Reader) map[int64]int {
	const beforeFrames = 64 << 10
	start, _ := io.ReadAll(io.LimitReader(content, beforeFrames)) // what was read will do
	if !isMatroska(start) {
		return nil
	}
	settings := map[int64]int{}
	for e := range elements(find(start, segmentID, tracksID, trackID, videoID).content) {
		value := boxes.Fields(e.content)
		settings[e.id] = int(min(1<<24, uint64(value.Next(len(value)))))
	}
	return settings
}
