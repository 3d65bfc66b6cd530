package text

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
)

// chrome goes down a capital: the sky, the horizon, and the ground lit from below.
var chrome = []struct {
	at      int // of 100
	r, g, b int
}{
	{-20, 40, 110, 235}, {0, 70, 150, 255}, {46, 250, 253, 255}, {51, 255, 255, 255}, {54, 122, 44, 40},
	{66, 232, 110, 30}, {86, 255, 206, 90}, {100, 255, 248, 210}, {140, 255, 190, 80},
}

// Banner returns words as a demo shows them, as a layer whose bounds are its
// place: a chrome heading over white lines, in a dark outline that stands out from
// anything. A low one leaves the middle of the stage free.
func (f *Fonts) Banner(words string, stage image.Point, low bool) *image.RGBA {
	s, unit := newShaper(f), min(stage.X, stage.Y)
	paragraphs := s.shapeAll(words)
	if len(paragraphs) == 0 {
		return image.NewRGBA(image.Rectangle{})
	}
	box, unit := image.Pt(stage.X*84/100, stage.Y*54/100), unit*5/4
	if low {
		box.Y, unit = stage.Y*26/100, unit*3/4
	}
	b := s.compose(paragraphs, unit, box)
	top, size := (stage.Y-b.height)*48/100, b.lines[0].size
	if low {
		top = stage.Y*93/100 - b.height
	}
	width := widest(b.lines)
	bounds := image.Rect((stage.X-width)/2, top, (stage.X+width+1)/2, top+b.height).Inset(-size/2 - 2)
	letters, outline := image.NewRGBA(bounds), image.NewAlpha(bounds)
	for i, l := range b.lines {
		at := image.Pt((stage.X-l.width())/2, top+b.baselines[i])
		if i >= b.heading {
			at.Y -= size / 3 // where a title has its rule
			l.draw(letters, at, Bright)
			continue
		}
		l.drawChrome(letters, at)
	}
	spread(outline, letters, max(1, size/26), size/14)

	layer := image.NewRGBA(bounds)
	// A soft shadow, by shrinking the outline and stretching it again.
	small := image.NewAlpha(image.Rectangle{Max: bounds.Size().Div(max(1, size/5)).Add(image.Pt(1, 1))})
	shadow := image.NewAlpha(bounds)
	draw.BiLinear.Scale(small, small.Rect, outline, bounds, draw.Src, nil)
	draw.BiLinear.Scale(shadow, bounds, small, small.Rect, draw.Src, nil)
	for _, mask := range []*image.Alpha{shadow, shadow} {
		draw.DrawMask(layer, bounds, image.Black, image.Point{}, mask, bounds.Min, draw.Over)
	}
	navy := image.NewUniform(color.RGBA{16, 10, 48, 255})
	draw.DrawMask(layer, bounds, navy, image.Point{}, outline, bounds.Min, draw.Over)
	draw.Draw(layer, bounds, letters, bounds.Min, draw.Over)
	return layer
}

// drawChrome writes a line in bold, slanted chrome. Coloured emoji keep their colours.
func (l line) drawChrome(dst *image.RGBA, at image.Point) {
	area := image.Rect(dst.Rect.Min.X, at.Y-2*l.size, dst.Rect.Max.X, at.Y+l.size).Intersect(dst.Rect)
	upright, bold := image.NewRGBA(area), l.size/48
	for _, by := range []image.Point{{-bold, -bold}, {bold, -bold}, {-bold, bold}, {bold, bold}} {
		l.draw(upright, at.Add(by), color.White)
	}
	capital := max(1, l.size*72/100)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		tint := chromeAt(100 * 256 * (y - at.Y + capital) / capital)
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

// chromeAt takes a place down the gradient, with 8 bits of fraction.
func chromeAt(place int) [3]int {
	i := 1
	for i+1 < len(chrome) && chrome[i].at<<8 < place {
		i++
	}
	a, b := chrome[i-1], chrome[i]
	share := min(256, max(0, (place-a.at<<8)/(b.at-a.at)))
	return [3]int{a.r + (b.r-a.r)*share>>8, a.g + (b.g-a.g)*share>>8, a.b + (b.b-a.b)*share>>8}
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
