package quad3d

import (
	"image"
	"math"

	"golang.org/x/image/draw"

	"github.com/fxdemo/fxdemo/internal/draw/blend"
	"github.com/fxdemo/fxdemo/internal/draw/pixels"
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
	bare          bool // it is a live picture, which has no such border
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
		t.levels = append(t.levels, level{img.Pix, img.Stride, float64(size.X), float64(size.Y), false})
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
	levels, full := f.levels, &f.live
	if len(levels) > 0 {
		full = &levels[0]
	} else if !full.bare {
		for i := range sums {
			sums[i] += f.color * weight
		}
		return
	}
	// A pixel covers a patch of the picture, long and thin on a steep facet. It
	// is read as a row of taps, from the two levels whose texels fit one tap.
	squared := func(du, dv float64) float64 {
		du, dv = du*full.width, dv*full.height
		return mad(du, du, float64(dv*dv))
	}
	du, dv := first.u.perX, first.v.perX
	long, short := squared(du, dv), squared(first.u.perY, first.v.perY)
	if short > long {
		du, dv, long, short = first.u.perY, first.v.perY, short, long
	}
	taps := 1
	if long > 2*short { // else the root cannot reach 1.6
		taps = int(clamp(math.Sqrt(long/clamp(short, 1, math.MaxFloat64))+0.4, 1, mostTaps))
		long /= float64(taps * taps)
	}
	fine, coarse, coarseShare := full, full, uint64(0)
	if len(levels) > 1 && long > 1 {
		// The exponent and mantissa of a float are a piecewise linear logarithm.
		detail := int(math.Float64bits(clamp(long, 1, 1e18))>>44-1023<<8) / 2
		fine, coarse = &levels[min(detail>>8, len(levels)-1)], &levels[min(detail>>8+1, len(levels)-1)]
		// Most of the time one level is near enough, and costs half as much.
		coarseShare = uint64(min(256, max(0, 2*(detail&255)-128)))
	}

	var given uint64
	for tap, offset := range tapOffsets[taps] {
		share := weight - given
		if tap+1 < taps {
			share = uint64(uint32(weight)*uint32(tap+1)/uint32(taps)) - given
		}
		given += share
		du, dv, far := float64(offset*du), float64(offset*dv), share*coarseShare>>8
		if share > far {
			fine.add(sums, first, last, du, dv, share-far)
		}
		if far > 0 {
			coarse.add(sums, first, last, du, dv, far)
		}
	}
}

// tapOffsets spreads each number of taps evenly along a footprint of length 1.
var tapOffsets = func() (offsets [mostTaps + 1][]float64) {
	for taps := range offsets {
		for tap := range taps {
			offsets[taps] = append(offsets[taps], (float64(tap)+0.5)/float64(taps)-0.5)
		}
	}
	return offsets
}()

// add reads the level bilinearly at even steps between two hits, moved by (du, dv).
func (l *level) add(sums []uint64, first, last *hit, du, dv float64, weight uint64) {
	x, y, steps := l.place(du+first.u.at, l.width), l.place(dv+first.v.at, l.height), len(sums)-1
	if steps == 0 {
		sums[0] += blend.Bilinear(l.pix, l.stride, x, y) * weight
		return
	}
	const rowsAhead = 3
	var path blend.Path // filled in place, since a copy of fresh fields stalls the processor
	path.X, path.StepX = x, (l.place(du+last.u.at, l.width)-x)/steps
	path.Y, path.StepY = y, (l.place(dv+last.v.at, l.height)-y)/steps
	path.Ahead = (int(first.v.perY*l.height*rowsAhead)+1)*l.stride + 4*int(first.u.perY*l.width*rowsAhead)
	blend.Sample(sums, l.pix, l.stride, &path, weight)
}

// place returns where u or v lies in pix, with 16 bits of fraction.
func (l *level) place(v, size float64) int {
	if l.bare {
		return int(clamp(mad(v, size, 1.0/512-0.5), 0, size-1-1.0/512) * (1 << 16))
	}
	return int(mad(clamp(v, 0, 1), size, 0.5) * (1 << 16))
}
