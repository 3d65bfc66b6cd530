package text

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
)

// A chrome is the colours down a capital: a sky, the horizon, and a ground lit from below.
type chrome []stop

type stop struct {
	at  int // of 100
	rgb [3]int
}

// newChrome takes the hues of the sky and the ground, or one for both, or none for a desert's.
func newChrome(hues []color.RGBA) chrome {
	if len(hues) == 0 {
		hues = []color.RGBA{{70, 150, 255, 255}, {232, 110, 30, 255}}
	}
	// lit has a hue's strongest channel at a level, which may burn out, and then adds white.
	lit := func(hue color.RGBA, level, white int) (rgb [3]int) {
		for k, v := range [...]uint8{hue.R, hue.G, hue.B} {
			own := min(255, (int(v)+1)*level/(int(max(hue.R, hue.G, hue.B))+1))
			rgb[k] = own + (255-own)*white/100
		}
		return rgb
	}
	sky, ground := hues[0], hues[len(hues)-1]
	return chrome{
		{-20, lit(sky, 210, 0)}, {0, lit(sky, 255, 0)}, {46, lit(sky, 255, 96)}, {51, lit(sky, 255, 100)},
		{54, lit(ground, 105, 4)}, {66, lit(ground, 232, 0)}, {86, lit(ground, 330, 30)}, {100, lit(ground, 440, 78)},
		{140, lit(ground, 360, 18)},
	}
}

// Banner returns words as a demo shows them, as a layer whose bounds are its place: a chrome heading over white
// lines, in a dark outline that stands out from anything. The hues serve if the look has no colour.
func (f *Fonts) Banner(words string, stage image.Point, look Look, hues ...color.RGBA) *image.RGBA {
	s := newShaper(f)
	paragraphs := s.shapeAll(words)
	if len(paragraphs) == 0 {
		return image.NewRGBA(image.Rectangle{})
	}
	box, unit := look.At.room(stage)
	if look.At == Top || look.At == Bottom { // it leaves the middle free
		box.Y, unit = box.Y*7/8, unit*15/16
	} else {
		box.X, unit = stage.X*84/100, unit*5/4
	}
	b := s.compose(paragraphs, unit, box, false)
	if look.Colour.A > 0 {
		hues = []color.RGBA{look.Colour}
	}
	top, size, metal := look.top(stage, b.height), b.lines[0].size, newChrome(hues)
	width := widest(b.lines)
	bounds := image.Rect((stage.X-width)/2, top, (stage.X+width+1)/2, top+b.height).Inset(-size/2 - 2)
	letters, outline := image.NewRGBA(bounds), image.NewAlpha(bounds)
	for i, l := range b.lines {
		at := image.Pt((stage.X-l.width())/2, top+b.baselines[i])
		if i >= b.heading {
			l.draw(letters, at, Bright)
			continue
		}
		l.drawChrome(letters, at, metal)
	}
	spread(outline, letters, max(1, size/26), size/14)

	layer := image.NewRGBA(bounds)
	// A soft shadow, by shrinking the outline and stretching it again.
	small := image.NewAlpha(image.Rectangle{Max: bounds.Size().Div(max(1, size/5)).Add(image.Pt(1, 1))})
	shadow := image.NewAlpha(bounds)
	draw.BiLinear.Scale(small, small.Rect, outline, bounds, draw.Src, nil)
	draw.BiLinear.Scale(shadow, bounds, small, small.Rect, draw.Src, nil)
	draw.DrawMask(layer, bounds, image.Black, image.Point{}, shadow, bounds.Min, draw.Over)
	sky := metal[0].rgb
	night := image.NewUniform(color.RGBA{uint8(sky[0] / 5), uint8(sky[1] / 7), uint8(sky[2] / 4), 255})
	draw.DrawMask(layer, bounds, night, image.Point{}, outline, bounds.Min, draw.Over)
	draw.Draw(layer, bounds, letters, bounds.Min, draw.Over)
	return layer
}

// drawChrome writes a line in bold, slanted chrome. Coloured emoji keep their colours.
func (l line) drawChrome(dst *image.RGBA, at image.Point, metal chrome) {
	area := image.Rect(dst.Rect.Min.X, at.Y-2*l.size, dst.Rect.Max.X, at.Y+l.size).Intersect(dst.Rect)
	upright, bold := image.NewRGBA(area), l.size/48
	for _, by := range []image.Point{{-bold, -bold}, {bold, -bold}, {-bold, bold}, {bold, bold}} {
		l.draw(upright, at.Add(by), color.White)
	}
	capital := max(1, l.size*72/100)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		tint := metal.tint(100 * 256 * (y - at.Y + capital) / capital)
		slant := 256 * (at.Y - capital/2 - y) / 6
		for x := area.Min.X; x < area.Max.X; x++ {
			left, right := upright.RGBAAt(x-slant>>8-1, y), upright.RGBAAt(x-slant>>8, y)
			mix := func(a, b uint8) int { return (int(a)*(slant&255) + int(b)*(256-slant&255)) >> 8 }
			c := [4]int{mix(left.R, right.R), mix(left.G, right.G), mix(left.B, right.B), mix(left.A, right.A)}
			if min(c[0], c[1], c[2]) >= c[3]-1 {
				c[0], c[1], c[2] = c[3]*tint[0]/255, c[3]*tint[1]/255, c[3]*tint[2]/255
			}
			for k, pixel := 0, dst.Pix[dst.PixOffset(x, y):]; k < 4; k++ {
				pixel[k] = uint8(c[k] + int(pixel[k])*(255-c[3])/255)
			}
		}
	}
}

// tint takes a place down the gradient, with 8 bits of fraction.
func (c chrome) tint(place int) (rgb [3]int) {
	i := 1
	for i+1 < len(c) && c[i].at<<8 < place {
		i++
	}
	a, b := c[i-1], c[i]
	share := min(256, max(0, (place-a.at<<8)/(b.at-a.at)))
	for k := range rgb {
		rgb[k] = a.rgb[k] + (b.rgb[k]-a.rgb[k])*share>>8
	}
	return rgb
}

// spread makes dst the shape of src, wider by a radius all round and deeper below.
func spread(dst *image.Alpha, src *image.RGBA, radius, depth int) {
	var offsets []image.Point
	for step := range 16 {
		sin, cos := euler.Sincos(float64(step) * 360 / 16)
		offsets = append(offsets, image.Pt(int(math.Round(cos*float64(radius))), int(math.Round(sin*float64(radius)))))
	}
	for _, by := range offsets {
		area := dst.Rect.Intersect(src.Rect.Add(by))
		for y := area.Min.Y; y < area.Max.Y; y++ {
			to := dst.Pix[dst.PixOffset(area.Min.X, y):][:area.Dx()]
			from := src.Pix[src.PixOffset(area.Min.X-by.X, y-by.Y):]
			for x := range to {
				to[x] = max(to[x], from[4*x+3])
			}
		}
	}
	for range depth {
		for i := len(dst.Pix) - 1; i >= dst.Stride; i-- {
			dst.Pix[i] = max(dst.Pix[i], dst.Pix[i-dst.Stride])
		}
	}
}
