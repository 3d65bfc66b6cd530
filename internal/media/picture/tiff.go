package picture

import (
	"encoding/binary"
	"errors"
	"image"
	"io"
)

// The tags of a TIFF's first page that tell its outline.
const (
	tiffWidth, tiffHeight, tiffOrientation = 256, 257, 274
	tiffStrips, tiffStripLengths           = 273, 279
	tiffTiles, tiffTileLengths             = 324, 325
	tiffChannels, tiffNumbers              = 277, 339
)

// A tiffTag is a list of whole numbers, which are read when they are asked for.
type tiffTag struct {
	count, last int64
	at          func(i int64) int64
}

// tiffTags returns those on the first page of a TIFF or a BigTIFF.
func tiffTags(content *io.SectionReader) (tags map[int64]tiffTag, err error) {
	order, word, counter := binary.ByteOrder(binary.BigEndian), int64(4), int64(2)
	number := func(at, size int64) int64 {
		var raw [8]byte
		part := raw[8-size:]
		if order == binary.LittleEndian {
			part = raw[:size]
		}
		if n, _ := content.ReadAt(part, at); n < len(part) {
			err = io.ErrUnexpectedEOF
		}
		return int64(order.Uint64(raw[:]) &^ (3 << 62)) // sums of two stay positive
	}
	if number(0, 1) == 'I' {
		order = binary.LittleEndian
	}
	if number(2, 2) == 43 {
		word, counter = 8, 8
	}
	page := number(word, word)
	entries := number(page, counter)
	if entries > 4096 {
		return nil, errors.New("it has too many tags")
	}
	tags = map[int64]tiffTag{}
	sizes := map[int64]int64{3: 2, 4: 4, 16: 8}
	for entry := page + counter; entries > 0 && err == nil; entry, entries = entry+4+2*word, entries-1 {
		tag, size, count, values := number(entry, 2), sizes[number(entry+2, 2)], number(entry+4, word), entry+4+word
		if tag > tiffNumbers || size == 0 || count == 0 || count > content.Size() {
			continue
		}
		if count*size > word {
			values = number(values, word)
		}
		at := func(i int64) int64 { return number(values+i*size, size) }
		tags[tag] = tiffTag{count, at(count - 1), at}
	}
	return tags, err
}

func tiffSize(content *io.SectionReader) (image.Point, error) {
	tags, err := tiffTags(content)
	const floating = 3 // vips would read a grey of 1.0 as level 1
	if tags[tiffNumbers].last == floating && tags[tiffChannels].last < 3 {
		err = errors.New("its grey is in floating point: save it in 16 bits")
	}
	return image.Pt(int(min(tags[tiffWidth].last, 1<<30)), int(min(tags[tiffHeight].last, 1<<30))), err
}

func tiffEnding(content *io.SectionReader) ending {
	tags, err := tiffTags(content)
	end := max(tags[tiffStrips].last+tags[tiffStripLengths].last, tags[tiffTiles].last+tags[tiffTileLengths].last)
	if err != nil || end > content.Size() {
		return early
	}
	return whole
}

func tiffCoded(w io.Writer, content *io.SectionReader) error {
	tags, err := tiffTags(content)
	starts, lengths := tags[tiffStrips], tags[tiffStripLengths]
	if starts.count == 0 {
		starts, lengths = tags[tiffTiles], tags[tiffTileLengths]
	}
	for i := int64(0); i < min(starts.count, lengths.count) && err == nil; i++ {
		err = copyPart(w, content, starts.at(i), lengths.at(i))
	}
	return err
}
