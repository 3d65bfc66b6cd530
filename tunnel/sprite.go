package tunnel

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"github.com/fxdemo/fxdemo/vga"
)

const (
	largestSprite = 12  // pixels a side
	fullSizeFrom  = 180 // the ring radius at which a sprite stops growing
)

// A pixel is placed relative to its dot.
type pixel struct {
	x, y  int16
	index uint8
}

// stamps makes what each ring draws at its dots.
type stamps struct {
	sprite image.Image
	dac    *[256]vga.Color
	made   map[[3]int][]pixel // by width, height and shade
}

func newStamps(sprite image.Image, dac *[256]vga.Color) stamps {
	if sprite.Bounds().Empty() {
		return stamps{}
	}
	size := sprite.Bounds().Size()
	if longest := max(size.X, size.Y); longest > largestSprite {
		sprite = scaled(sprite, largestSprite, longest)
	} else { // copied all the same, since stamps are made later too
		own := image.NewRGBA64(sprite.Bounds())
		draw.Draw(own, own.Rect, sprite, own.Rect.Min, draw.Src)
		sprite = own
	}
	return stamps{sprite, dac, map[[3]int][]pixel{}}
}

func scaled(img image.Image, times, over int) *image.RGBA {
	size := img.Bounds().Size().Mul(times).Add(image.Pt(over-1, over-1)).Div(over)
	small := image.NewRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(small, small.Rect, img, img.Bounds(), draw.Src, nil)
	return small
}

func (s stamps) get(radius int, shade uint8) []pixel {
	if s.sprite == nil {
		return []pixel{{index: shade}}
	}
	// Growing with the square of the radius keeps the crowded far rings apart.
	radius = min(radius, fullSizeFrom)
	img := scaled(s.sprite, radius*radius, fullSizeFrom*fullSizeFrom)
	key := [3]int{img.Rect.Dx(), img.Rect.Dy(), int(shade)}
	if stamp, ok := s.made[key]; ok {
		return stamp
	}
	var stamp []pixel
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if c := img.RGBAAt(x, y); max(c.R, c.G, c.B) >= 32 {
				at := image.Pt(x, y).Sub(img.Rect.Size().Div(2))
				stamp = append(stamp, pixel{int16(at.X), int16(at.Y), s.index(c, shade)})
			}
		}
	}
	s.made[key] = stamp
	return stamp
}

// index returns the DAC entry for a sprite's colour on a ring. Greys take the
// rings' own ramp, and colours the nearest of the BIOS's hues.
func (s stamps) index(c color.RGBA, shade uint8) (index uint8) {
	light := int(shade - darkest)
	if value := max(c.R, c.G, c.B); value-min(c.R, c.G, c.B) < 32 {
		return darkest + uint8((light*int(value)+127)/255)
	}
	least := math.MaxInt
	gap := func(entry, channel uint8) int { return int(entry) - int(channel>>2)*light/(brightest-darkest) }
	for i := brightest + 1; i < len(s.dac); i++ {
		r, g, b := gap(s.dac[i].R, c.R), gap(s.dac[i].G, c.G), gap(s.dac[i].B, c.B)
		if distance := r*r + g*g + b*b; distance < least {
			least, index = distance, uint8(i)
		}
	}
	return index
}
