// Package pixels has plain work on RGBA images: checks, rows, copies, alpha, and the View of a screen.
package pixels

import (
	"bytes"
	"fmt"
	"image"
)

const (
	longestSide = 1 << 21
	mostPixels  = 1 << 30
)

// Drawable reports whether dst has pixels, and the memory for all of them.
func Drawable(dst *image.RGBA) bool {
	if dst == nil || !Bounded(dst.Rect) {
		return false
	}
	rowBytes, rows := 4*dst.Rect.Dx(), dst.Rect.Dy()
	return len(dst.Pix) >= rowBytes &&
		(rows == 1 || dst.Stride >= rowBytes && (len(dst.Pix)-rowBytes)/dst.Stride >= rows-1)
}

// Bounded reports whether a rectangle is neither empty nor larger than any stage.
func Bounded(r image.Rectangle) bool {
	return !r.Empty() && uint(r.Dx()) <= longestSide && uint(r.Dy()) <= longestSide
}

// Read calls read with a picture's bounds. It returns an error if they are
// endless, or if the picture turns out to be nil or to lack its pixels, which
// an image of an unknown type shows only by panicking.
func Read(picture image.Image, read func(bounds image.Rectangle)) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("is nil, or has fewer pixels than its bounds: %v", failure)
		}
	}()
	bounds := picture.Bounds()
	if !bounds.Empty() && (!Bounded(bounds) || int64(bounds.Dx())*int64(bounds.Dy()) > mostPixels) {
		return fmt.Errorf("is too large: its bounds are %v, and up to %d pixels are allowed", bounds, mostPixels)
	}
	read(bounds)
	return nil
}

var black = bytes.Repeat([]uint8{0, 0, 0, 255}, 1024)

// Blacken makes an area of dst opaque black.
func Blacken(dst *image.RGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for rest := Row(dst, y, area.Min.X, area.Max.X); len(rest) > 0; {
			rest = rest[copy(rest, black):]
		}
	}
}

// Erase copies an area from behind, or makes it black if that is nil.
func Erase(dst, behind *image.RGBA, area image.Rectangle) {
	if behind == nil {
		Blacken(dst, area)
	} else {
		Copy(dst, behind, area)
	}
}

// Row returns the bytes of a row's pixels, from left up to right.
func Row(img *image.RGBA, y, left, right int) []uint8 {
	return img.Pix[img.PixOffset(left, y):][:4*(right-left)]
}
