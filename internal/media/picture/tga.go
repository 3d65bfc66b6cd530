package picture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"io"
)

// TGA is what games keep their models' pictures in. It has no signature, so its magic is a header that makes sense:
// 8 bits of grey or of a palette, or 24 or 32 of colour.
const tgaMagic = "..(000[2a].{26}(18|20)|000[3b].{26}08|010[19]0000.{4}(18|20).{16}08)[0-3]"

type tgaHeader struct {
	IDLength, _, Kind    uint8
	_, Colours           uint16
	PaletteBits          uint8
	_, _, Width, Height  uint16
	PixelBits, Direction uint8
}

func tgaConfig(r io.Reader) (image.Config, error) {
	var h tgaHeader
	err := binary.Read(r, binary.LittleEndian, &h)
	return image.Config{Width: int(h.Width), Height: int(h.Height)}, err
}

func decodeTGA(file io.Reader) (image.Image, error) {
	const indexed, grey, packed, leftward, downward = 1, 3, 8, 0x10, 0x20
	var h tgaHeader
	r := bufio.NewReader(file)
	err := binary.Read(r, binary.LittleEndian, &h)
	read := func(into []byte) []byte {
		if err == nil {
			_, err = io.ReadFull(r, into)
		}
		return into
	}
	read(make([]byte, h.IDLength))
	var palette [][]byte
	for len(palette) < int(h.Colours) && h.Kind&^packed == indexed {
		palette = append(palette, read([]byte{0, 0, 0, 255}[:h.PaletteBits/8])[:4])
	}
	img := image.NewNRGBA(image.Rect(0, 0, int(h.Width), int(h.Height)))
	stored, packet, left, anyAlpha := []byte{0, 0, 0, 255}, []byte{0}, 0, false
	for i := 0; i < len(img.Pix)/4 && err == nil; i, left = i+1, left-1 {
		starts := h.Kind&packed != 0 && left == 0
		if starts {
			left = int(read(packet)[0]&0x7f) + 1
		}
		if starts || packet[0] < 0x80 { // or else it repeats
			read(stored[:h.PixelBits/8])
		}
		c, x, y := stored, i%int(h.Width), i/int(h.Width)
		switch h.Kind &^ packed {
		case grey:
			c[1], c[2] = c[0], c[0]
		case indexed:
			if int(c[0]) >= len(palette) {
				return nil, errors.New("a colour is not in its palette")
			}
			c = palette[c[0]]
		}
		if h.Direction&leftward != 0 {
			x = int(h.Width) - 1 - x
		}
		if h.Direction&downward == 0 {
			y = int(h.Height) - 1 - y
		}
		p := img.Pix[y*img.Stride+4*x:]
		p[0], p[1], p[2], p[3], anyAlpha = c[2], c[1], c[0], c[3], anyAlpha || c[3] > 0
	}
	for i := 3; i < len(img.Pix) && !anyAlpha; i += 4 { // some programs only pad to 32 bits
		img.Pix[i] = 255
	}
	return img, err
}
