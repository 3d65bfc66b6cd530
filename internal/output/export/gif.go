package export

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"os"
	"slices"
	"time"
)

// An animation writes a GIF a frame at a time, where gif.EncodeAll would need
// them all in memory. Each frame holds only the pixels that changed, in a
// palette of its own, so still parts cost nothing and do not flicker.
type animation struct {
	file     *os.File
	out      *bufio.Writer
	fps      int
	frames   int
	previous *image.RGBA
	encoded  bytes.Buffer
}

const (
	gifHeaderSize = 13 // with no palette of its own
	gifLoop       = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer    = ';'
)

func newGIF(out *batch, name string, size image.Point, fps int) (*animation, error) {
	if max(size.X, size.Y) > math.MaxUint16 {
		return nil, errors.New("a GIF's sides are 65535 at most: use -size")
	}
	file, err := out.create(name)
	previous := image.NewRGBA(image.Rectangle{Max: size})
	return &animation{file: file, out: bufio.NewWriter(file), fps: fps, previous: previous}, err
}

func (a *animation) add(frame *image.RGBA, _ time.Duration) error {
	// Delays are whole hundredths. Rounding the running total keeps the sum right.
	hundredths := func(frames int) int { return (200*frames + a.fps) / (2 * a.fps) }
	a.encoded.Reset()
	err := gif.EncodeAll(&a.encoded, &gif.GIF{
		Image:    []*image.Paletted{a.changes(frame)},
		Delay:    []int{hundredths(a.frames+1) - hundredths(a.frames)},
		Disposal: []byte{gif.DisposalNone},
		Config:   image.Config{Width: frame.Rect.Dx(), Height: frame.Rect.Dy()},
	})
	if err != nil {
		return err
	}
	header, body := a.encoded.Next(gifHeaderSize), a.encoded.Next(a.encoded.Len()-1)
	a.frames++
	if a.frames == 1 {
		body = slices.Concat(header, []byte(gifLoop), body)
	}
	_, err = a.out.Write(body)
	return err
}

func (a *animation) close(bool) error {
	return cmp.Or(a.out.WriteByte(gifTrailer), a.out.Flush(), a.file.Close())
}

// changes returns what differs from the previous frame, and remembers this one.
func (a *animation) changes(frame *image.RGBA) *image.Paletted {
	eachChange := func(visit func(x, y int, pixel uint32)) {
		for y := range frame.Rect.Dy() {
			now, before := frame.Pix[y*frame.Stride:], a.previous.Pix[y*a.previous.Stride:]
			for x := range frame.Rect.Dx() {
				if pixel := binary.LittleEndian.Uint32(now[4*x:]); pixel != binary.LittleEndian.Uint32(before[4*x:]) {
					visit(x, y, pixel)
				}
			}
		}
	}
	var area image.Rectangle
	colors := newQuantizer()
	eachChange(func(x, y int, pixel uint32) {
		area = area.Union(image.Rect(x, y, x+1, y+1))
		colors.count(pixel)
	})
	img := image.NewPaletted(cmp.Or(area, image.Rect(0, 0, 1, 1)), colors.choose())
	eachChange(func(x, y int, pixel uint32) { img.Pix[img.PixOffset(x, y)] = colors.index(pixel, x, y) })
	draw.Draw(a.previous, area, frame, area.Min, draw.Src)
	return img
}
