package shader

import (
	"image"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/resample"
)

// An outline is the edge of a picture's solid part. Lengths are in the picture's longer side.
type outline struct {
	// texture holds how far each point is inside the edge, as red + green/255 - 0.5. Unlike the
	// picture's own alpha, that stays sharp and smooth however far it is magnified.
	texture kernel.Texture
	// core is the centre, as uv, and the radius of about the largest disc that is all solid.
	core [3]float32
}

// outlineSide is the longer side of an outline's texture.
const outlineSide = 1024

// trace finds a picture's outline. As in the kernels, products are converted before they are summed.
func trace(picture *image.NRGBA) *outline {
	from := picture.Rect.Size()
	longer := max(from.X, from.Y)
	f := field{size: image.Pt(max(2, from.X*outlineSide/longer), max(2, from.Y*outlineSide/longer))}
	mask, threshold := solidity(picture)
	scaled := resample.Resize(mask, mask.Rect, f.size)
	for i := 0; i < len(scaled.Pix); i += 4 {
		f.values = append(f.values, float32(scaled.Pix[i]))
	}
	f.smooth(1)
	for reach := 1; reach <= max(1, min(8, 3*outlineSide/2/longer)); reach++ { // away go the steps of its own pixels
		f.smooth(reach)
	}
	threshold = min(threshold, slices.Max(f.values)/2) // which keeps hairlines
	for i := range f.values {
		f.values[i] -= threshold
	}
	f.measure()

	o, pix, best := new(outline), make([]uint8, 4*len(f.values)), float32(0)
	for i, inside := range f.values {
		code := int(min(max(inside/outlineSide+0.5, 0), 1) * 255 * 255)
		pix[4*i], pix[4*i+1], pix[4*i+3] = uint8(code/255), uint8(code%255), 255

		x, y, width, height := float32(i%f.size.X)+0.5, float32(i/f.size.X)+0.5, float32(f.size.X), float32(f.size.Y)
		radius := min(inside, x, y, width-x, height-y) / outlineSide
		if score := radius * (2 - length(x-width/2, y-height/2)/outlineSide); score > best { // the middle is preferred
			best, o.core = score, [3]float32{x / width, 1 - y/height, radius}
		}
	}
	o.texture = kernel.NewTexture(pix, 4*f.size.X, f.size.X, f.size.Y)
	return o
}

// solidity returns how solid each pixel is, and the level of the edge. That is its alpha if any of
// the picture is transparent. Else it is its brightness, or on a plain ground how far it stands out
// from that. A blank picture is all solid.
func solidity(picture *image.NRGBA) (mask *image.Gray, threshold float32) {
	mask = image.NewGray(picture.Rect)
	fill := func(solid func(pixel []uint8) uint8) (least, most uint8) {
		for i := range mask.Pix {
			mask.Pix[i] = solid(picture.Pix[4*i:])
		}
		return slices.Min(mask.Pix), slices.Max(mask.Pix)
	}
	if least, most := fill(func(pixel []uint8) uint8 { return pixel[3] }); least < most/2 {
		return mask, 128
	}
	ground, plain := groundOf(picture)
	const faintest = 16 // below which is noise
	if _, most := fill(func(pixel []uint8) uint8 { return apart(pixel, ground) }); most < faintest {
		fill(func([]uint8) uint8 { return 255 })
	}
	if plain {
		return mask, 80
	}
	return mask, 128
}

// groundOf returns the colour of most of a picture's border, or black if it has none.
func groundOf(picture *image.NRGBA) (ground []uint8, plain bool) {
	var border [][]uint8
	size := picture.Rect.Size()
	for i := range 32 {
		x, y := i*size.X/32, i*size.Y/32
		for _, at := range []image.Point{{x, 0}, {x, size.Y - 1}, {0, y}, {size.X - 1, y}} {
			border = append(border, picture.Pix[picture.PixOffset(at.X, at.Y):])
		}
	}
	for _, candidate := range border {
		alike := 0
		for _, pixel := range border {
			if apart(pixel, candidate) < 16 {
				alike++
			}
		}
		if alike > len(border)*2/3 {
			return candidate, true
		}
	}
	return make([]uint8, 3), false
}

func apart(a, b []uint8) (most uint8) {
	for k := range 3 {
		most = max(most, max(a[k], b[k])-min(a[k], b[k]))
	}
	return most
}
