// Package schema makes the greyscale pictures that steer a fade, from files and
// from formulas. Bright goes first.
package schema

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/resample"
)

const white = 0xffff

func level(s *image.Gray16, x, y int) uint16 {
	i := y*s.Stride + 2*x
	return uint16(s.Pix[i])<<8 | uint16(s.Pix[i+1])
}

func generate(size image.Point, levelAt func(x, y int) uint16) *image.Gray16 {
	s := image.NewGray16(image.Rectangle{Max: size})
	for y := range size.Y {
		row := s.Pix[y*s.Stride:]
		for x := range size.X {
			l := levelAt(x, y)
			row[2*x], row[2*x+1] = uint8(l>>8), uint8(l)
		}
	}
	return s
}

// FromImage returns a copy of img's red channel, with transparent as black.
func FromImage(img image.Image) *image.Gray16 {
	bounds := img.Bounds()
	fast, isFast := img.(image.RGBA64Image)
	return generate(bounds.Size(), func(x, y int) uint16 {
		if isFast {
			return fast.RGBA64At(bounds.Min.X+x, bounds.Min.Y+y).R
		}
		red, _, _, _ := img.At(bounds.Min.X+x, bounds.Min.Y+y).RGBA()
		return uint16(red)
	})
}

// Stretch returns s at another size, bilinearly, or s itself if it has that size.
func Stretch(s *image.Gray16, size image.Point) *image.Gray16 {
	if s.Rect.Size() == size {
		return s
	}
	stretched := image.NewGray16(image.Rectangle{Max: size})
	for y, row := range resample.Bilinear(s.Rect.Size(), size, func(x, y int) int64 { return int64(level(s, x, y)) }) {
		for x, l := range row {
			binary.BigEndian.PutUint16(stretched.Pix[y*stretched.Stride+2*x:], uint16(l))
		}
	}
	return stretched
}

// Invert returns the negative of s.
func Invert(s *image.Gray16) *image.Gray16 {
	return generate(s.Rect.Size(), func(x, y int) uint16 { return white - level(s, x, y) })
}

// Darken returns an evenly spread schema as 8-bit levels whose shape shows under
// the classic law, where all but the darkest few go within the first quarter.
// Those few are far apart in time, so dithering stands in for the levels between.
func Darken(s *image.Gray16) *image.Gray16 {
	if bytes.Equal(s.Pix[2:], s.Pix[:len(s.Pix)-2]) {
		return image.NewGray16(s.Rect) // flat: a crossfade, which only black draws out
	}
	var curve [4096]float32
	for i := range curve {
		curve[i] = float32(255 * math.Pow(float64(i)/4095, 8))
	}
	return generate(s.Rect.Size(), func(x, y int) uint16 {
		return 257 * uint16(min(255, curve[level(s, x, y)>>4]+dither(x, y)))
	})
}

// dither returns a threshold from 0 to 1 with few low frequencies: the R2
// sequence, whose steps come from the plastic number.
func dither(x, y int) float32 {
	return float32((uint32(x)*3242174889+uint32(y)*2447445414)>>8) / (1 << 24)
}

// Histogram counts the pixels of s at each 8-bit level.
func Histogram(s *image.Gray16) (counts [256]int) {
	for y := range s.Rect.Dy() {
		for x := range s.Rect.Dx() {
			counts[(uint32(level(s, x, y))+128)/257]++
		}
	}
	return counts
}

// Gray returns s in 8 bits, as a BMP stores it.
func Gray(s *image.Gray16) *image.Gray {
	gray := image.NewGray(s.Rect)
	draw.Draw(gray, gray.Rect, s, s.Rect.Min, draw.Src)
	return gray
}
