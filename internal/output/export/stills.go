package export

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"log"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/image/bmp"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/disk"
)

// stills writes each frame to a file: one picture, or a numbered sequence.
type stills struct {
	out      *batch
	name     string
	written  int
	straight bool // the frames are a stinger's, with straight alpha
}

// numbered formats only the counter. Any other % in the name is text.
func (s *stills) numbered(number int) string {
	return options.Counter.ReplaceAllStringFunc(s.name, func(counter string) string {
		return fmt.Sprintf(counter, number)
	})
}

// mentionOlder tells of frames that go on from the last one written, which a
// player would take for part of this sequence.
func (s *stills) mentionOlder() {
	path := func(number int) string { return filepath.Join(s.out.folder, s.numbered(number)) }
	last := s.written - 1
	for disk.StampOf(path(last+1)) != (disk.Stamp{}) {
		last++
	}
	if last >= s.written {
		log.Printf("%s to %s are left from an older, longer sequence", path(s.written), path(last))
	}
}

func (s *stills) add(frame *image.RGBA, _ time.Duration) error {
	name := s.numbered(s.written)
	s.written++
	encoder := png.Encoder{}
	if name != s.name {
		encoder.CompressionLevel = png.BestSpeed
	}
	return s.out.write(name, func(w io.Writer) error {
		if strings.EqualFold(filepath.Ext(name), ".bmp") {
			return bmp.Encode(w, frame)
		}
		if s.straight {
			return encoder.Encode(w, (*image.NRGBA)(frame))
		}
		return encoder.Encode(w, frame)
	})
}

func (*stills) close(bool) error { return nil }
