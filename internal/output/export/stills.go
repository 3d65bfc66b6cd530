package export

import (
	"fmt"
	"image"
	"image/png"
	"io"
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

// makeRoom refuses a sequence of so many frames if it would replace an input, or leave the tail of an older one,
// which a player would take for part of it.
func (s *stills) makeRoom(count int) error {
	for number := range count {
		if err := s.out.mayReplace(s.numbered(number)); err != nil {
			return err
		}
	}
	end := count
	for disk.StampOf(filepath.Join(s.out.folder, s.numbered(end))) != (disk.Stamp{}) {
		end++
	}
	if end > count {
		return fmt.Errorf("%s to %s are from an older, longer sequence, and would be read as part of this one: "+
			"remove them, or give another name", s.numbered(count), s.numbered(end-1))
	}
	return nil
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
