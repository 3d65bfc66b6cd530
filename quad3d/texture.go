package quad3d

import (
	"image"
	"math"

	"golang.org/x/image/draw"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// A Texture is a picture prepared for drawing at any size and angle. It never
// changes, and any number of quads may share it.
type Texture struct {
	levels []level // each half the size of the one before
}

// A level has its edge pixels repeated once all round, so that filtering needs
// no test for the edge.
type level struct {
	image.RGBA
	width, height float64
	bare          bool // it is a live picture, which has no such border
}

// squared returns the square of a step's length in texels.
func (l *level) squared(du, dv float64) float64 {
	du, dv = du*l.width, dv*l.height
	return mad(du, du, float64(dv*dv))
}

// octaves returns the level, in 256ths, of which one texel is as long as a step.
// The exponent and mantissa of a float are a piecewise linear logarithm.
func octaves(squared float64) int { return (int(math.Float64bits(squared)>>44) - 1023<<8) / 2 }

// NewTexture copies a picture, with any transparency laid over black. An
// [image.Uniform] gives its colour. A picture that is nil, has no end or lacks
// its pixels gives an empty texture, and its quad shows its Color.
func NewTexture(picture image.Image) *Texture {
	return newTexture(picture, func(whole image.Rectangle) image.Rectangle { return whole })
}

func newTexture(picture image.Image, crop func(image.Rectangle) image.Rectangle) *Texture {
	if plain, ok := picture.(*image.Uniform); ok && plain != nil && plain.C != nil {
		return mipmap(plain, image.Rect(0, 0, 1, 1))
	}
	var t *Texture
	if pixels.Read(picture, func(whole image.Rectangle) { t = mipmap(picture, crop(whole)) }) != nil {
		return new(Texture)
	}
	return t
}

func mipmap(picture image.Image, part image.Rectangle) *Texture {
	t := new(Texture)
	for size := image.Pt(max(1, part.Dx()), max(1, part.Dy())); ; size = size.Add(image.Pt(1, 1)).Div(2) {
		inside := image.Rectangle{Max: size}
		img := image.NewRGBA(inside.Inset(-1))
		if len(t.levels) == 0 {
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
		t.levels = append(t.levels, level{*img, float64(size.X), float64(size.Y), false})
		if size == image.Pt(1, 1) {
			for max(t.levels[0].Rect.Dx(), t.levels[0].Rect.Dy()) > kernel.LongestSide {
				t.levels = t.levels[1:]
			}
			return t
		}
		for i := 3; i < len(img.Pix); i += 4 {
			img.Pix[i] = 255
		}
		picture, part = img, inside
	}
}
