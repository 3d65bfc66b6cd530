// Package boxes reads the outline of the ISO base media format, which MP4, MOV,
// HEIC and AVIF share. Nothing here fails: a damaged box only holds less.
package boxes

import (
	"encoding/binary"
	"image"
	"io"
	"iter"
	"math"
	"time"
)

// The limits on the boxes in one, and on the content that is read at once.
const (
	maxChildren = 1 << 16
	maxContent  = 4 << 20
)

// A Box is a part of a file. The zero Box is empty.
type Box struct {
	Kind       string
	Start, End int64 // of its content, in the file. End may be past the file's
	file       io.ReaderAt
}

// File returns the box that holds all those of a file.
func File(content *io.SectionReader) Box { return Box{End: content.Size(), file: content} }

// Children yields the boxes in b.
func (b Box) Children() iter.Seq[Box] {
	return func(yield func(Box) bool) {
		var header [16]byte
		for at, count := b.Start, 0; at <= b.End-8 && count < maxChildren; count++ {
			if n, _ := b.file.ReadAt(header[:], at); n < 8 {
				return
			}
			child := Box{Kind: string(header[4:8]), Start: at + 8, file: b.file}
			switch length := int64(binary.BigEndian.Uint32(header[:])); length {
			case 0:
				child.End = b.End
			case 1:
				child.Start, child.End = at+16, at+int64(min(1<<60, binary.BigEndian.Uint64(header[8:])))
			default:
				child.End = at + length
			}
			if child.End < child.Start || !yield(child) {
				return
			}
			at = child.End
		}
	}
}

// Find follows a path of kinds down from b, taking the first box of each.
func (b Box) Find(kinds ...string) Box {
	if len(kinds) == 0 {
		return b
	}
	for child := range b.Children() {
		if child.Kind == kinds[0] {
			return child.Find(kinds[1:]...)
		}
	}
	return Box{}
}

// Skip returns b without the fields that come before its children.
func (b Box) Skip(bytes int64) Box {
	b.Start = min(b.Start+bytes, b.End)
	return b
}

// Fields returns the box's content.
func (b Box) Fields() Fields {
	if b.file == nil {
		return nil
	}
	content := make([]byte, min(b.End-b.Start, maxContent))
	n, _ := b.file.ReadAt(content, b.Start)
	return content[:n]
}

// Fields are what is left to read of a box.
type Fields []byte

// Next reads a number of so many bytes, or gives 0 if they are not there.
func (f *Fields) Next(bytes int) (number int64) {
	if len(*f) < bytes {
		*f = nil
		return 0
	}
	for _, digit := range (*f)[:bytes] {
		number = number<<8 | int64(digit)
	}
	*f = (*f)[bytes:]
	return number
}

// CutShort reports whether a file ends before its index or its coded pictures
// do. Phones add trailers that are no boxes.
func CutShort(content *io.SectionReader) bool {
	hasData := false
	for box := range File(content).Children() {
		hasData = hasData || box.Kind == "mdat"
		if box.End > content.Size() {
			return !hasData || box.Kind == "mdat" || box.Kind == "meta" || box.Kind == "moov" || box.Kind == "moof"
		}
	}
	return !hasData
}

// Length returns how long a movie lasts, or 0 if its header does not tell.
func Length(content *io.SectionReader) time.Duration {
	header := File(content).Find("moov", "mvhd").Fields()
	width := 4 << min(1, header.Next(4)>>24) // of a time, by the box's version
	header.Next(2 * width)
	perSecond, ticks := header.Next(4), header.Next(width)
	if perSecond == 0 || ticks < 0 {
		return 0
	}
	return time.Duration(min(float64(ticks)/float64(perSecond)*float64(time.Second), 1<<62))
}

// Aperture returns the part of a picture that a "clap" box keeps: all of it, if
// the box is missing or makes no sense.
func Aperture(clap Box, size image.Point) image.Rectangle {
	fields := clap.Fields()
	fraction := func() float64 { return float64(int32(fields.Next(4))) / float64(fields.Next(4)) }
	width, height := math.Round(fraction()), math.Round(fraction())
	// The offsets are from the picture's centre to the part's.
	left, top := fraction()+(float64(size.X)-width)/2, fraction()+(float64(size.Y)-height)/2
	sound := min(width, height) >= 1 && min(left, top) > -1 && // and so none is NaN
		left+width < float64(size.X+1) && top+height < float64(size.Y+1)
	if !sound {
		return image.Rectangle{Max: size}
	}
	return image.Rect(0, 0, int(width), int(height)).Add(image.Pt(int(left), int(top)))
}
