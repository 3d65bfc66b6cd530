package quad3d

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/render/texture"
)

// A Texture is a picture prepared for drawing at any size and angle. It never
// changes, and any number of quads may share it.
type Texture struct{ mipmap texture.Texture }

// NewTexture copies a picture. Where that is transparent, a quad is black and a
// model is seen through. An [image.Uniform] gives its colour. A picture that is
// nil, has no end or lacks its pixels gives an empty texture, and its quad shows
// its Color.
func NewTexture(picture image.Image) *Texture {
	return newTexture(picture, func(whole image.Rectangle) image.Rectangle { return whole })
}

func newTexture(picture image.Image, crop func(image.Rectangle) image.Rectangle) *Texture {
	t := new(Texture)
	if plain, ok := picture.(*image.Uniform); ok && plain != nil && plain.C != nil {
		t.mipmap = texture.New(plain, image.Rect(0, 0, 1, 1))
	} else { // an error leaves it empty
		_ = pixels.Read(picture, func(whole image.Rectangle) { t.mipmap = texture.New(picture, crop(whole)) })
	}
	return t
}

// Bytes returns how much memory the texture takes.
func (t *Texture) Bytes() int { return t.inner().Bytes() }

// inner returns nil for nil.
func (t *Texture) inner() *texture.Texture {
	if t == nil {
		return nil
	}
	return &t.mipmap
}
