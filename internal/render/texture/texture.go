// Package texture prepares pictures for drawing at any size and angle, and says how a
// pixel is to read one.
package texture

import (
	"image"

	"golang.org/x/image/draw"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A Texture is a picture and its mipmap. The zero Texture is empty.
type Texture struct {
	full    Level
	smaller []Level // each half the size of the one before
	holes   holes
}

// A Level is a picture at one size.
type Level struct {
	Pixels        image.RGBA
	Width, Height float64
	border        int // 1 if its edge pixels are repeated all round, which lets one pixel be sampled
}

// New copies a part of a picture. Its colours are multiplied by its alpha, so what ignores that sees it over black.
func New(picture image.Image, part image.Rectangle) Texture {
	var levels []Level
	var found holes
	for size := image.Pt(max(1, part.Dx()), max(1, part.Dy())); ; size = size.Add(image.Pt(1, 1)).Div(2) {
		inside := image.Rectangle{Max: size}
		img := image.NewRGBA(inside.Inset(-1))
		if size == part.Size() || part.Empty() {
			draw.Draw(img, inside, picture, part.Min, draw.Src)
		} else {
			draw.CatmullRom.Scale(img, inside, picture, part, draw.Src, nil)
		}
		for y := range size.Y {
			img.SetRGBA(-1, y, img.RGBAAt(0, y))
			img.SetRGBA(size.X, y, img.RGBAAt(size.X-1, y))
		}
		copy(img.Pix[:img.Stride], img.Pix[img.Stride:])
		copy(img.Pix[(size.Y+1)*img.Stride:], img.Pix[size.Y*img.Stride:])
		if len(levels) == 0 && !part.Empty() {
			found = findHoles(img.SubImage(inside).(*image.RGBA))
		}
		if fits(img) {
			levels = append(levels, Level{*img, float64(size.X), float64(size.Y), 1})
		}
		if size == image.Pt(1, 1) {
			return Texture{levels[0], levels[1:], found}
		}
		picture, part = img, inside
	}
}

// Live returns a texture that reads a picture as it is at the time, and has no mipmap.
// It is empty if the picture is too thin or too long to sample.
func Live(picture *image.RGBA) Texture {
	if !fits(picture) {
		return Texture{}
	}
	return Texture{full: Level{Pixels: *picture, Width: float64(picture.Rect.Dx()), Height: float64(picture.Rect.Dy())}}
}

func fits(img *image.RGBA) bool {
	return min(img.Rect.Dx(), img.Rect.Dy()) > 1 && max(img.Rect.Dx(), img.Rect.Dy()) <= kernel.LongestSide
}

// Empty reports whether there is no picture. A nil Texture is empty too.
func (t *Texture) Empty() bool { return t == nil || t.full.Width == 0 }

// Bytes returns how much memory its levels take.
func (t *Texture) Bytes() int {
	if t == nil {
		return 0
	}
	total := len(t.full.Pixels.Pix)
	for i := range t.smaller {
		total += len(t.smaller[i].Pixels.Pix)
	}
	for _, row := range t.holes.sums {
		total += 4 * len(row)
	}
	return total
}

// Mipmapped reports whether there is more than one level.
func (t *Texture) Mipmapped() bool { return len(t.smaller) > 0 }

// Level returns the picture halved so many times, or the smallest.
func (t *Texture) Level(halvings int) *Level {
	if halvings = min(halvings, len(t.smaller)); halvings > 0 {
		return &t.smaller[halvings-1]
	}
	return &t.full
}

// Point returns where a place is in the level's Pixels. U and v go from 0 to 1.
func (l *Level) Point(u, v float64) kernel.Point {
	place := func(share, size float64) int {
		if l.border == 0 {
			return int(vec.Clamp(vec.Mad(share, size, 1.0/512-0.5), 0, size-1-1.0/512) * (1 << 16))
		}
		return int(vec.Mad(vec.Clamp(share, 0, 1), size, 0.5) * (1 << 16))
	}
	return kernel.Pt(place(u, l.Width), place(v, l.Height))
}

// Fit makes a projection give points of the level's Pixels.
func (l *Level) Fit(p *kernel.Projection) {
	const rounding = 1 << 7 // the sampler drops a Point's last 8 bits
	p.ScaleX, p.ScaleY = float32(l.Width*(1<<16)), float32(l.Height*(1<<16))
	p.Offset = float32(l.border<<16 - 1<<15 + rounding)
}
