package clip

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"time"
)

// probeGIF reads the frames' delays, and decodes nothing.
func probeGIF(content io.Reader) (Info, error) {
	r := bufio.NewReader(content)
	var err error
	var buffer [768]byte
	take := func(n int) []byte {
		if err == nil {
			_, err = io.ReadFull(r, buffer[:n])
		}
		return buffer[:n]
	}
	skipPalette := func(flags byte) {
		if flags&0x80 != 0 {
			take(6 << (flags & 7))
		}
	}
	screen := take(13)
	width, height := binary.LittleEndian.Uint16(screen[6:]), binary.LittleEndian.Uint16(screen[8:])
	info := Info{
		Size:       image.Pt(int(width), int(height)),
		frameTimes: &frameTimes{rate: rate{25, 1}}, source: source{matrix: "auto", transparent: true},
	}
	skipPalette(screen[10])
	const extension, frame, control = '!', ',', 0xf9
	for hundredths := 0; err == nil && info.Length <= MaxLength; {
		kind, _ := r.ReadByte() // browsers take anything else, or nothing, for the trailer
		if kind != extension && kind != frame {
			break
		}
		isControl := kind == extension && take(1)[0] == control
		if kind == frame {
			skipPalette(take(9)[8])
			take(1)
			if hundredths < 2 { // as browsers do
				hundredths = 10
			}
			info.starts = append(info.starts, info.Length)
			info.Length, hundredths = info.Length+time.Duration(hundredths)*10*time.Millisecond, 0
		}
		for size := take(1)[0]; size > 0 && err == nil; size = take(1)[0] {
			if block := take(int(size)); isControl && size >= 3 {
				hundredths = int(binary.LittleEndian.Uint16(block[1:]))
			}
		}
	}
	info.count, info.length = len(info.starts), info.Length
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), err == nil && info.count == 0:
		return Info{}, errCutShort
	case info.count == 1:
		info.Length = 0
	}
	return info, err
}
