package tunnel

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

const largestDot = 256 // real pixels a side, which bounds the memory on a wall of screens

// A dot is a native ring's picture, ready at several places within a pixel.
type dot struct {
	shift  uint        // there are 1<<shift places each way
	size   image.Point // of a stamp
	stamps [][]uint8   // rows of places; each is on black
	middle [2]float64  // in places, from the first stamp's corner
}

// A dotKey is all that a dot's picture depends on.
type dotKey struct {
	scale   float64 // of the layout
	radius  int     // of the ring, up to fullSizeFrom
	shade   float64 // a DAC entry, or in flight a place between two
	opacity float64
}

func (t *Tunnel) newDot(key dotKey) *dot {
	nearness, colour := float64(key.radius)/fullSizeFrom, t.colour(key)
	if t.sprite != nil {
		size := t.sprite.Rect.Size()
		longest := float64(max(size.X, size.Y))
		// As on the VGA screen, it grows with the square of the radius.
		zoom := min(largestDot, max(1, min(longest, largestSprite)*nearness*nearness)*key.scale) / longest
		light := int((key.shade - darkest) * 255 / (brightest - darkest) * key.opacity)
		paint := func(fine *image.RGBA) { t.paintSprite(fine, colour, light) }
		return newStamped(float64(size.X)*zoom, float64(size.Y)*zoom, paint)
	}
	side := min(largestDot, max(4, (float64(3.4*nearness)+1.1)*key.scale))
	return newStamped(side, side, func(fine *image.RGBA) { paintGlow(fine, colour) })
}

// colour returns a ring's in 8 bits, and in the order of Draw's bytes.
func (t *Tunnel) colour(key dotKey) color.RGBA {
	entry, part := math.Modf(key.shade)
	far, near := t.shownDAC[int(entry)], t.shownDAC[min(int(entry)+1, brightest)]
	channel := func(far, near uint8) uint8 {
		from, to := float64(far<<2|far>>4), float64(near<<2|near>>4)
		return uint8((from + float64((to-from)*part)) * key.opacity)
	}
	return color.RGBA{channel(far.R, near.R), channel(far.G, near.G), channel(far.B, near.B), 255}
}

// paintGlow fills a square with a disc that is whiter in the middle, in a halo.
func paintGlow(fine *image.RGBA, c color.RGBA) {
	const disc = 0.42 // of the halo's radius
	side, white := fine.Rect.Dx(), float64(max(c.R, c.G, c.B))
	for y := range side {
		for x := range side {
			out := diagonal(2*x+1-side, 2*y+1-side) / float64(side)
			halo := max(0, min(1, (1-out)/(1-disc)))
			inside := max(0, min(1, (disc-out)/0.1+0.5))
			light, hot := max(inside, 0.5*halo*halo), 0.5*max(0, 1-float64(out*out/(disc*disc)))
			channel := func(v uint8) uint8 { return uint8((float64(v) + float64((white-float64(v))*hot)) * light) }
			fine.SetRGBA(x, y, color.RGBA{channel(c.R), channel(c.G), channel(c.B), 255})
		}
	}
}

// paintSprite fills a picture with the sprite. As on the VGA screen, its greys
// take the ring's colour, and its colours only the ring's light.
func (t *Tunnel) paintSprite(fine *image.RGBA, ring color.RGBA, light int) {
	draw.CatmullRom.Scale(fine, fine.Rect, t.sprite, t.sprite.Rect, draw.Src, nil)
	for i := 0; i < len(fine.Pix); i += 4 {
		c := fine.Pix[i : i+3]
		if t.params.BGRA {
			c[0], c[2] = c[2], c[0]
		}
		coloured := min(64, int(max(c[0], c[1], c[2])-min(c[0], c[1], c[2])))
		for k, tint := range [3]uint8{ring.R, ring.G, ring.B} {
			c[k] = uint8(int(c[k]) * (light*coloured + int(tint)*(64-coloured)) / (255 * 64))
		}
	}
}

// newStamped has a dot painted on a grid of places, which are finer than pixels
// unless the dot is large. A stamp's pixel is the mean light of its places, so a
// dot does not twinkle as it glides.
func newStamped(width, height float64, paint func(fine *image.RGBA)) *dot {
	d := &dot{shift: 2}
	for d.shift > 0 && int(max(width, height))<<d.shift > largestDot/2 {
		d.shift--
	}
	places := 1 << d.shift
	fine := image.NewRGBA(image.Rect(0, 0, max(1, int(width*float64(places))), max(1, int(height*float64(places)))))
	paint(fine)
	d.size = fine.Rect.Size().Add(image.Pt(2*places-2, 2*places-2)).Div(places)
	d.size.X += -d.size.X & 3 // whole vectors
	d.middle = [2]float64{float64(fine.Rect.Dx()-1) / 2, float64(fine.Rect.Dy()-1) / 2}
	for place := range places * places {
		light := make([]int, 4*d.size.X*d.size.Y)
		for y := range fine.Rect.Dy() {
			for i, v := range fine.Pix[y*fine.Stride:][:fine.Stride] {
				light[4*((y+place/places)>>d.shift*d.size.X+(i/4+place%places)>>d.shift)+i%4] += int(v) * int(v)
			}
		}
		stamp := make([]uint8, len(light))
		for i, sum := range light {
			if i%4 != 3 {
				stamp[i] = uint8(math.Sqrt(float64(sum >> (2 * d.shift))))
			}
		}
		d.stamps = append(d.stamps, stamp)
	}
	return d
}

// draw lights the part of dst within clip, with the dot's middle at (x, y) from origin.
func (d *dot) draw(dst *image.RGBA, clip *image.Rectangle, origin image.Point, x, y float64) {
	places := 1 << d.shift
	placeX := int(math.Floor(float64(x*float64(places)) - d.middle[0]))
	placeY := int(math.Floor(float64(y*float64(places)) - d.middle[1]))
	left, top := origin.X+placeX>>d.shift, origin.Y+placeY>>d.shift
	firstX, firstY := max(left, clip.Min.X), max(top, clip.Min.Y)
	width, rows := 4*(min(left+d.size.X, clip.Max.X)-firstX), min(top+d.size.Y, clip.Max.Y)-firstY
	if width <= 0 || rows <= 0 {
		return
	}
	stamp := d.stamps[placeY&(places-1)*places+placeX&(places-1)][4*((firstY-top)*d.size.X+firstX-left):]
	under := kernel.Lines{Pix: dst.Pix[dst.PixOffset(firstX, firstY):], Stride: dst.Stride}
	kernel.Lighten(under, kernel.Lines{Pix: stamp, Stride: 4 * d.size.X}, width, rows)
}
