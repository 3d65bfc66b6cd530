package export

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"golang.org/x/image/bmp"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/disk"
)

// stills writes pictures under a name, in the format that it has.
type stills struct {
	out      *batch
	name     string
	straight bool // they are a stinger's, with straight alpha
}

func (s stills) encode(w io.Writer, picture *image.RGBA, level png.CompressionLevel) error {
	encoder := png.Encoder{CompressionLevel: level}
	switch {
	case strings.EqualFold(filepath.Ext(s.name), ".bmp"):
		return bmp.Encode(w, picture)
	case s.straight:
		return encoder.Encode(w, (*image.NRGBA)(picture))
	}
	return encoder.Encode(w, picture)
}

func (s stills) add(picture *image.RGBA) error {
	return s.out.write(s.name, func(w io.Writer) error { return s.encode(w, picture, png.DefaultCompression) })
}

func (s stills) take(f frame) error { return s.add(f.pixels) }

func (stills) close(bool) error { return nil }

// A sequence writes each frame to a numbered file.
type sequence struct {
	stills
	queue   *queue
	written int
	last    []byte
}

func newSequence(each stills, size image.Point, count int) (*sequence, error) {
	s := &sequence{stills: each}
	s.queue = newQueue(size, s.write)
	return s, s.makeRoom(count)
}

// numbered formats only the counter. Any other % in the name is text.
func (s *sequence) numbered(number int) string {
	return options.Counter.ReplaceAllStringFunc(s.name, func(counter string) string {
		return fmt.Sprintf(counter, number)
	})
}

// makeRoom refuses a sequence of so many frames if it would replace an input, or leave the tail of an older one,
// which a player would take for part of it.
func (s *sequence) makeRoom(count int) error {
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

func (s *sequence) take(f frame) error {
	if len(f.changed) == 0 {
		return s.queue.add(func(*image.RGBA) {}, func(*image.RGBA) ([]byte, error) { return nil, nil })
	}
	return s.queue.add(func(own *image.RGBA) { copy(own.Pix, f.pixels.Pix) }, func(own *image.RGBA) ([]byte, error) {
		var file bytes.Buffer
		err := s.encode(&file, own, png.BestSpeed)
		return file.Bytes(), err
	})
}

// write makes the next file, which is as the last if it has no content.
func (s *sequence) write(content []byte) error {
	if content != nil {
		s.last = content
	}
	s.written++
	return s.out.write(s.numbered(s.written-1), func(w io.Writer) error { _, err := w.Write(s.last); return err })
}

func (s *sequence) close(complete bool) error {
	if !complete {
		return nil
	}
	return s.queue.drain(0)
}
