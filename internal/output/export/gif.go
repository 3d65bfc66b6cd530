package export

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"image/gif"
	"math"
	"os"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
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
	queue    *queue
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
	a := &animation{file: file, out: bufio.NewWriter(file), fps: fps, previous: image.NewRGBA(image.Rectangle{Max: size})}
	a.queue = newQueue(size, func(data []byte) error { _, err := a.out.Write(data); return err })
	return a, err
}

func (a *animation) take(f frame) error {
	// Delays are whole hundredths. Rounding the running total keeps the sum right.
	hundredths := func(frames int) int { return (200*frames + a.fps) / (2 * a.fps) }
	delay, first := hundredths(a.frames+1)-hundredths(a.frames), a.frames == 0
	a.frames++
	var area image.Rectangle
	return a.queue.add(func(own *image.RGBA) { area = a.changes(own, f) }, func(own *image.RGBA) ([]byte, error) {
		var encoded bytes.Buffer
		err := gif.EncodeAll(&encoded, &gif.GIF{
			Image: []*image.Paletted{quantize(own, area)}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
			Config: image.Config{Width: own.Rect.Dx(), Height: own.Rect.Dy()},
		})
		if err != nil {
			return nil, err
		}
		header, body := encoded.Next(gifHeaderSize), encoded.Next(encoded.Len()-1)
		if first {
			body = slices.Concat(header, []byte(gifLoop), body)
		}
		return body, nil
	})
}

func (a *animation) close(complete bool) (err error) {
	if complete {
		err = a.queue.drain(0)
	}
	return cmp.Or(err, a.out.WriteByte(gifTrailer), a.out.Flush(), a.file.Close())
}

// changes returns the bounds of what differs from the previous frame, and remembers this one. Within them, dst
// gets the pixels that differ, and zeros for the rest.
func (a *animation) changes(dst *image.RGBA, f frame) (area image.Rectangle) {
	var drawn image.Rectangle
	for _, r := range f.changed {
		drawn = drawn.Union(r)
	}
	for y := drawn.Min.Y; y < drawn.Max.Y; y++ {
		row := func(img *image.RGBA) []uint8 { return pixels.Row(img, y, drawn.Min.X, drawn.Max.X) }
		now, before, out := row(f.pixels), row(a.previous), row(dst)
		clear(out)
		left, right := len(now), 0
		for i := 0; i < len(now); i += 4 {
			if pixel := binary.LittleEndian.Uint32(now[i:]); pixel != binary.LittleEndian.Uint32(before[i:]) {
				binary.LittleEndian.PutUint32(out[i:], pixel|0xff<<24)
				left, right = min(left, i), i+4
			}
		}
		if left < right {
			area = area.Union(image.Rect(drawn.Min.X+left/4, y, drawn.Min.X+right/4, y+1))
			copy(before, now)
		}
	}
	return area
}

// quantize returns an area in a palette of its own. Pixels that are zero are transparent.
func quantize(src *image.RGBA, area image.Rectangle) *image.Paletted {
	eachPixel := func(visit func(x, y int, pixel uint32)) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x, row := area.Min.X, pixels.Row(src, y, area.Min.X, area.Max.X); len(row) >= 4; x, row = x+1, row[4:] {
				if pixel := binary.LittleEndian.Uint32(row); pixel != 0 {
					visit(x, y, pixel)
				}
			}
		}
	}
	colors := newQuantizer()
	eachPixel(func(_, _ int, pixel uint32) { colors.count(pixel) })
	img := image.NewPaletted(cmp.Or(area, image.Rect(0, 0, 1, 1)), colors.choose())
	eachPixel(func(x, y int, pixel uint32) { img.Pix[img.PixOffset(x, y)] = colors.index(pixel, x, y) })
	return img
}
