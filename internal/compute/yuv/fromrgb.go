package yuv

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// toStandard has green take up the rounding, so that white is 235 and greys have no colour.
var toStandard = func() kernel.FromRGB {
	weights := func(scale, red, blue, total float64) [3]int16 {
		fixed := func(weight float64) int16 { return int16(math.Round(weight * scale / 255 * (1 << 15))) }
		return [3]int16{fixed(red), fixed(total) - fixed(red) - fixed(blue), fixed(blue)}
	}
	m := Standard.Matrix
	return kernel.FromRGB{
		Luma: weights(219, m.Red, m.Blue, 1),
		Blue: weights(112, -m.Red/(1-m.Blue), 1, 0),
		Red:  weights(112, 1, -m.Blue/(1-m.Red), 0),
	}
}()

// A FromRGB keeps a picture in the Standard format up to date with one in R, G, B, A.
type FromRGB struct {
	// Picture has even sides. An odd one is padded with its last pixels.
	Picture *Picture

	crew  parallel.Crew
	src   *image.RGBA
	stale []span // of each band of the crew's
}

type span struct{ left, right int }

// NewFromRGB returns one for pictures of a size, whose corner is at 0, 0.
func NewFromRGB(size image.Point) *FromRGB {
	even := image.Rect(0, 0, size.X+size.X%2, size.Y+size.Y%2)
	c := &FromRGB{Picture: New(even, Standard), stale: make([]span, size.Y/parallel.Height+1)}
	c.crew.NewPainter = func() parallel.Painter { return c.convertBand }
	return c
}

// Update converts the areas of src that have changed. However many there are, no pixel is converted twice.
func (c *FromRGB) Update(src *image.RGBA, changed []image.Rectangle) {
	const unit = 32 // the kernel is quickest on so many pixels
	for band := range c.stale {
		c.stale[band] = span{left: math.MaxInt}
	}
	var all image.Rectangle
	for _, r := range changed {
		all = all.Union(r)
		for band := r.Min.Y / parallel.Height; band*parallel.Height < r.Max.Y; band++ {
			s := &c.stale[band]
			s.left, s.right = min(s.left, r.Min.X/unit*unit), max(s.right, min((r.Max.X+unit-1)/unit*unit, src.Rect.Dx()))
		}
	}
	c.src = src
	c.crew.Draw(c.Picture.Rect.Dy(), parallel.Cores(all.Size(), pixelsPerCore))
}

func (c *FromRGB) convertBand(top, bottom int) {
	s := c.stale[top/parallel.Height]
	for y := top; y < bottom && s.left < s.right; y += 2 {
		upper, lower := pixels.Row(c.src, y, s.left, s.right), pixels.Row(c.src, min(y+1, c.src.Rect.Dy()-1), s.left, s.right)
		c.convert(s.left, y, upper, lower)
		if last := len(upper) - 4; s.right%2 == 1 {
			var twice [2][8]uint8
			for i := range 8 {
				twice[0][i], twice[1][i] = upper[last+i%4], lower[last+i%4]
			}
			c.convert(s.right-1, y, twice[0][:], twice[1][:])
		}
	}
}

// convert takes the whole squares of two rows that start at x and y.
func (c *FromRGB) convert(x, y int, upper, lower []uint8) {
	p := c.Picture
	toStandard.Rows(p.row(0, y)[x:], p.row(0, y+1)[x:], p.row(1, y/2)[x/2:][:len(upper)/8], p.row(2, y/2)[x/2:],
		upper, lower)
}
