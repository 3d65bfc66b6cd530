package picture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
)

// A JPEG's outline is read here because image/jpeg refuses, even to measure,
// kinds that libjpeg shows.

const (
	endOfJPEG   = "\xff\xd9"
	endMarker   = 0xd9
	scanMarker  = 0xda
	tableMarker = 0xc4
)

// nextSegment skips coded data and rubbish, as libjpeg does. It returns a marker
// and the start of what it says, which is good until r is next used.
func nextSegment(r *bufio.Reader) (marker byte, start []byte, err error) {
	for {
		_, err = r.ReadSlice(0xff)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		for marker = 0xff; marker == 0xff && err == nil; {
			marker, err = r.ReadByte()
		}
		if err != nil || marker == endMarker {
			return marker, nil, err
		}
		if standsAlone := marker <= 1 || marker >= 0xd0 && marker <= 0xd8; standsAlone {
			continue
		}
		start, err = r.Peek(2)
		if err != nil {
			return marker, nil, err
		}
		length := max(2, int(binary.BigEndian.Uint16(start)))
		start, err = r.Peek(min(length, r.Size()))
		if err == nil {
			_, err = r.Discard(length)
			return marker, start[2:], err
		}
		return marker, nil, err
	}
}

func isFrame(marker byte) bool {
	return marker&0xf0 == 0xc0 && marker != tableMarker && marker != 0xc8 && marker != 0xcc
}

func jpegSize(content *io.SectionReader) (image.Point, error) {
	for r := bufio.NewReader(content); ; {
		switch marker, says, err := nextSegment(r); {
		case err != nil:
			return image.Point{}, err
		case marker == scanMarker || marker == endMarker:
			return image.Point{}, nil
		case isFrame(marker) && len(says) >= 6:
			return image.Pt(int(binary.BigEndian.Uint16(says[3:])), int(binary.BigEndian.Uint16(says[1:]))), nil
		}
	}
}

// jpegEnding looks for the end marker, which a phone may follow with a video.
// Without one, the picture can be whole only if its last scan has begun.
func jpegEnding(content *io.SectionReader) ending {
	last := tail(content, 512)
	if bytes.HasSuffix(last, []byte(endOfJPEG)) && content.Size() > 1<<16 { // shorter, that may be a thumbnail's
		return whole
	}
	owed, arithmetic := 1, false // coefficients, of all components
	for r := bufio.NewReader(content); ; {
		switch marker, says, err := nextSegment(r); {
		case err != nil:
			// Arithmetic codes may stop anywhere, and zeros are room made for a copy.
			if owed > 0 || arithmetic || len(bytes.Trim(last, "\x00")) == 0 {
				return early
			}
			return doubtful
		case marker == endMarker:
			return whole
		case isFrame(marker) && len(says) >= 6:
			owed, arithmetic = 64*int(says[5]), marker > 0xc8
		case marker == scanMarker && len(says) >= 4:
			if band := says[len(says)-3:]; band[2]&0x0f == 0 { // down to the last bit
				owed -= int(says[0]) * (int(band[1]) - int(band[0]) + 1)
			}
		}
	}
}

// hasHuffmanTables reports whether a JPEG brings the tables that image/jpeg needs.
func hasHuffmanTables(content io.Reader) bool {
	for r := bufio.NewReader(content); ; {
		if marker, _, err := nextSegment(r); err != nil || marker == scanMarker || marker == tableMarker {
			return marker == tableMarker
		}
	}
}
