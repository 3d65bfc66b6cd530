package quad3d

import (
	"image"
	"math"

	"golang.org/x/image/draw"

	"github.com/fxdemo/fxdemo/internal/blend"
	"github.com/fxdemo/fxdemo/internal/pixels"
)

// A Texture is a picture prepared for drawing at any size and angle. It never
// changes, and any number of quads may share it.
type Texture struct {
	levels []level // each half the size of the one before
}

// A level has its edge pixels repeated once all round, so that filtering needs
// no test for the edge.
type level struct {
	pix           []uint8
	stride        int
	width, height float64
}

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
		t.levels = append(t.levels, level{img.Pix, img.Stride, float64(size.X), float64(size.Y)})
		if size == image.Pt(1, 1) {
			return t
		}
		for i := 3; i < len(img.Pix); i += 4 {
			img.Pix[i] = 255
		}
		picture, part = img, inside
	}
}

// mostTaps bounds the samples along a steep pixel's footprint in the picture.
const mostTaps = 4

// paint adds the facet's colours from first to last to sums, times a weight.
func (f *facet) paint(sums []uint64, first, last *hit, weight uint64) {
	if f.texture == nil || len(f.texture.levels) == 0 {
		for i := range sums {
			sums[i] += f.color * weight
		}
		return
	}
	// A pixel covers a patch of the picture, long and thin on a steep facet. It
	// is read as a row of taps, from the two levels whose texels fit one tap.
	levels := f.texture.levels
	squared := func(du, dv float64) float64 {
		du, dv = du*levels[0].width, dv*levels[0].height
		return mad(du, du, float64(dv*dv))
	}
	du, dv := first.u.perX, first.v.perX
	long, short := squared(du, dv), squared(first.u.perY, first.v.perY)
	if short > long {
		du, dv, long, short = first.u.perY, first.v.perY, short, long
	}
	taps := uint64(clamp(math.Sqrt(long/clamp(short, 1, math.MaxFloat64))+0.4, 1, mostTaps))
	// The exponent and mantissa of a float are a piecewise linear logarithm.
	detail := int(math.Float64bits(clamp(long/float64(taps*taps), 1, 1e18))>>44-1023<<8) / 2
	fine := min(detail>>8, len(levels)-1)
	coarse := min(fine+1, len(levels)-1)
	// Most of the time one level is near enough, and costs half as much.
	coarseShare := uint64(min(256, max(0, 2*(detail&255)-128)))

	for tap := range taps {
		offset := (float64(tap)+0.5)/float64(taps) - 0.5
		share := weight*(tap+1)/taps - weight*tap/taps
		from := [2]float64{mad(offset, du, first.u.at), mad(offset, dv, first.v.at)}
		to := [2]float64{mad(offset, du, last.u.at), mad(offset, dv, last.v.at)}
		levels[fine].add(sums, from, to, first, share-share*coarseShare>>8)
		levels[coarse].add(sums, from, to, first, share*coarseShare>>8)
	}
}

// add reads the level bilinearly at even steps between two points (u, v).
func (l *level) add(sums []uint64, from, to [2]float64, near *hit, weight uint64) {
	if weight == 0 {
		return
	}
	fixed := func(v, size float64) int { return int(mad(clamp(v, 0, 1), size, 0.5) * (1 << 16)) }
	x, y := fixed(from[0], l.width), fixed(from[1], l.height)
	steps := max(1, len(sums)-1)
	stepX, stepY := (fixed(to[0], l.width)-x)/steps, (fixed(to[1], l.height)-y)/steps
	const rowsAhead = 3
	ahead := (int(near.v.perY*l.height*rowsAhead)+1)*l.stride + 4*int(near.u.perY*l.width*rowsAhead)
	blend.Sample(sums, l.pix, l.stride, blend.Path{X: x, Y: y, StepX: stepX, StepY: stepY, Ahead: ahead}, weight)
}
