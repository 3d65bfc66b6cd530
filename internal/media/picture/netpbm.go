package picture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"io"
)

// PGM and PPM are read here because imaging's reader takes a first pixel of 9,
// 10, 13 or 32 for white space, and garbles 16-bit text files.

type netpbm struct {
	*bufio.Reader
	kind                 byte // '2' and '3' are text, '5' and '6' binary; '3' and '6' are colour
	width, height, white int
}

func openNetpbm(r io.Reader) (netpbm, error) {
	file := netpbm{Reader: bufio.NewReader(r)}
	var magic [2]byte
	_, err := io.ReadFull(file, magic[:])
	file.kind = magic[1]
	for _, field := range []*int{&file.width, &file.height, &file.white} {
		if err == nil {
			*field, err = file.number()
		}
	}
	if err == nil && (file.white < 1 || file.white > 0xffff) {
		err = errors.New("its largest value must be from 1 to 65535")
	}
	return file, err
}

// number reads a decimal number and the one blank, or the comment, that ends it.
func (file netpbm) number() (int, error) {
	value, started := 0, false
	for {
		c, err := file.ReadByte()
		if c == '#' {
			for err == nil && c != '\n' && c != '\r' {
				c, err = file.ReadByte()
			}
		}
		blank := c == ' ' || c >= '\t' && c <= '\r'
		switch {
		case started && (blank || errors.Is(err, io.EOF)):
			return value, nil
		case err != nil:
			return 0, err
		case c >= '0' && c <= '9' && value < 1e8:
			value, started = value*10+int(c-'0'), true
		case !blank:
			return 0, errors.New("a number is wrong")
		}
	}
}

func (file netpbm) sample() (int, error) {
	if file.kind < '5' {
		return file.number()
	}
	high, err := file.ReadByte()
	if file.white < 256 || err != nil {
		return int(high), err
	}
	low, err := file.ReadByte()
	return int(high)<<8 | int(low), err
}

func netpbmConfig(r io.Reader) (image.Config, error) {
	file, err := openNetpbm(r)
	return image.Config{Width: file.width, Height: file.height}, err
}

func decodeNetpbm(r io.Reader) (image.Image, error) {
	file, err := openNetpbm(r)
	if err != nil {
		return nil, err
	}
	bounds, colour := image.Rect(0, 0, file.width, file.height), file.kind == '3' || file.kind == '6'
	if file.kind == '6' && file.white == 255 {
		return file.bytesAsTheyAre(bounds)
	}
	var img image.Image
	var pix []uint8
	if colour {
		rgb := image.NewRGBA64(bounds)
		img, pix = rgb, rgb.Pix
	} else {
		grey := image.NewGray16(bounds)
		img, pix = grey, grey.Pix
	}
	white := uint32(file.white)
	for i := 0; i < len(pix); i += 2 {
		value := file.white
		if isAlpha := colour && i%8 == 6; !isAlpha {
			value, err = file.sample()
			if err != nil {
				return nil, err
			}
		}
		binary.BigEndian.PutUint16(pix[i:], uint16((min(uint32(value), white)*0xffff+white/2)/white))
	}
	return img, nil
}

// bytesAsTheyAre is the quick way through the kind that vips writes.
func (file netpbm) bytesAsTheyAre(bounds image.Rectangle) (image.Image, error) {
	img, row := image.NewRGBA(bounds), make([]byte, 3*file.width+1)
	for y := range file.height {
		if _, err := io.ReadFull(file, row[:len(row)-1]); err != nil {
			return nil, err
		}
		for in, out := row, img.Pix[y*img.Stride:]; len(in) >= 4 && len(out) >= 4; in, out = in[3:], out[4:] {
			binary.LittleEndian.PutUint32(out, binary.LittleEndian.Uint32(in)|0xff<<24)
		}
	}
	return img, nil
}
