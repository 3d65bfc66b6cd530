package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"image/gif"
	"io"

	"github.com/jsummers/gobmp"
	"golang.org/x/image/webp"
)

// This file mends what the decoders get wrong on real files.

type cutShort struct{}

func (cutShort) Read([]byte) (int, error) { return 0, io.ErrUnexpectedEOF }

// decodeBMP hides the end of the file, which gobmp takes for the end of a
// half-copied RLE picture.
func decodeBMP(r io.Reader) (image.Image, error) {
	return gobmp.Decode(io.MultiReader(r, cutShort{}))
}

// decodeGIF lays the first frame, which may be smaller, on the GIF's screen.
func decodeGIF(r io.Reader) (image.Image, error) {
	var header bytes.Buffer
	config, err := gif.DecodeConfig(io.TeeReader(r, &header))
	if err != nil {
		return nil, err
	}
	frame, err := gif.Decode(io.MultiReader(&header, r))
	if err != nil {
		return nil, err
	}
	screen := image.NewRGBA(image.Rect(0, 0, config.Width, config.Height))
	draw.Draw(screen, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return screen, nil
}

// decodeWebP widens lossy WebP's video range to the full range that Go assumes.
func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	if err != nil {
		return nil, err
	}
	planes, _ := img.(*image.YCbCr)
	if withAlpha, ok := img.(*image.NYCbCrA); ok {
		planes = &withAlpha.YCbCr
	}
	if planes != nil {
		widen(planes.Y, 16, 0, 219)
		widen(planes.Cb, 128, 128, 224)
		widen(planes.Cr, 128, 128, 224)
	}
	return img, nil
}

func widen(plane []uint8, oldZero, newZero, steps int) {
	var wide [256]uint8
	for v := range wide {
		wide[v] = uint8(min(255, max(0, ((v-oldZero)*255+newZero*steps+steps/2)/steps)))
	}
	for i, v := range plane {
		plane[i] = wide[v]
	}
}

// essentials returns what the decoder is to read. A PNG loses its metadata,
// where one bad checksum would cost the whole picture.
func (f format) essentials(file *io.SectionReader) io.Reader {
	if f.name != "PNG" {
		return file
	}
	const signature, framing = 8, 12
	var parts []io.Reader
	var header [8]byte
	kept := int64(0)
	for chunk := int64(signature); ; {
		if _, err := file.ReadAt(header[:], chunk); err != nil || string(header[4:]) == "IEND" || header[4] == 0 {
			return io.MultiReader(append(parts, io.NewSectionReader(file, kept, file.Size()-kept))...)
		}
		next := chunk + framing + int64(binary.BigEndian.Uint32(header[:]))
		if optional := header[4] >= 'a'; optional && string(header[4:]) != "tRNS" && next <= file.Size() {
			parts, kept = append(parts, io.NewSectionReader(file, kept, chunk-kept)), next
		}
		chunk = next
	}
}
