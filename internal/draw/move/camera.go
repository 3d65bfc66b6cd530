package move

import (
	"image"
	"math"
	"runtime"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// Zoom and spin are one idea. With the stage's middle as 0 in the complex plane,
// the point z shows the picture's z·exp(rate·t): a real rate zooms, and an
// imaginary one spins. FROM is at t = progress, and TO at t = progress − 1.
//
// Motion blur is the mean over a stretch of t. Two such maps make a third, so a
// pass of 4 taps can blur what another has blurred, and three give 64 samples.
// They work on small copies, since streaks hide the loss. Near the middle, where
// streaks are short, the sharp picture is laid on top.

var rates = map[string]complex128{"in": -1.8, "out": 1.8, "left": math.Pi * 1i, "right": -math.Pi * 1i}

const (
	longestBlur  = 0.5  // of the streaks half way, as a share of their distance from the middle
	dissolveTime = 0.16 // the share of the progress in which one picture becomes the other
	blurPasses   = 3
	blurTaps     = 4
	smallPixels  = 640 * 360 // about as many as the small copies have
	sharpStreak  = 6         // in their pixels: where streaks are longer, nothing is sharp
)

type camera struct {
	rate   complex128
	stage  image.Point
	shrink int
	small  [3]*image.RGBA // FROM, TO and a spare
	crew   parallel.Crew

	// The pass that is being drawn.
	dst    *image.RGBA
	taps   []tap
	sharp  tap        // laid on top, if it has a weight
	radius float64    // within which that shows, in the stage's pixels
	bell   [2][]uint8 // its share at each x and y, out of 255
}

// Camera returns the zoom that goes in or out, or the spin that goes left or right.
// The view's tile must be its whole stage.
func Camera(direction string, view pixels.View) *Move {
	size := view.Tile.Size()
	if min(size.X, size.Y) < 2 {
		return Of(Cut)
	}
	c := &camera{rate: rates[direction], stage: size}
	c.shrink = max(1, int(math.Round(math.Sqrt(float64(size.X*size.Y)/smallPixels))))
	for i := range c.small {
		c.small[i] = image.NewRGBA(image.Rect(0, 0, max(2, size.X/c.shrink), max(2, size.Y/c.shrink)))
	}
	c.taps = make([]tap, 0, max(2*blurTaps, c.shrink*c.shrink))
	c.bell = [2][]uint8{make([]uint8, size.X), make([]uint8, size.Y)}
	c.crew.NewPainter = c.newPainter
	return Of(c.draw)
}

func (c *camera) draw(dst, from, to *image.RGBA, progress float64) {
	swell := 4 * progress * (1 - progress)
	blur := longestBlur * swell * swell
	shutter := blur / (math.Abs(real(c.rate)) + math.Abs(imag(c.rate)))
	arrived := min(1, max(0, (progress-0.5)/dissolveTime+0.5))
	toShare := int(256 * arrived * arrived * (3 - float64(2*arrived)))
	pictures, times := [2]*image.RGBA{from, to}, [2]float64{progress, progress - 1}
	shares := [2]int{256 - toShare, toShare}

	for i, picture := range pictures {
		if shares[i] > 0 {
			c.addShrinking(picture)
			c.pass(c.small[i])
		}
	}
	// The longest steps come first, while what is beyond the stage can still be read.
	for i := range pictures {
		c.addStreak(c.small[i], times[i], shutter, shares[i])
	}
	blurred, spare := c.small[2], c.small[0]
	c.pass(blurred)
	for range blurPasses - 1 {
		shutter /= blurTaps
		c.addStreak(blurred, 0, shutter, 256)
		c.pass(spare)
		blurred, spare = spare, blurred
	}

	// The sharp picture has gone by the time that the two dissolve.
	nearer, clarity := int(math.Round(progress)), min(1, max(0, 4*(math.Abs(progress-0.5)-dissolveTime/2)))
	c.sharp = tap{picture: pictures[nearer], turn: exp(c.rate, times[nearer]), weight: int(256 * clarity)}
	c.focus(sharpStreak * float64(c.shrink) / blur)
	c.taps = append(c.taps, tap{picture: blurred, turn: 1, weight: 256})
	c.pass(dst)
	c.sharp = tap{}
}

// addShrinking adds taps that cover a pixel of a small copy. Each takes in 2 by 2.
func (c *camera) addShrinking(picture *image.RGBA) {
	across := min(4, (c.shrink+1)/2)
	offset := func(i int) float64 { return spread(i, across) * float64(c.shrink) }
	for i := range across * across {
		c.taps = append(c.taps, tap{picture, 1, complex(offset(i%across), offset(i/across)), part(256, i, across*across)})
	}
}

// addStreak adds taps that share a weight, and a stretch of time about t.
func (c *camera) addStreak(picture *image.RGBA, t, shutter float64, weight int) {
	for i := range blurTaps {
		if weight := part(weight, i, blurTaps); weight > 0 {
			c.taps = append(c.taps, tap{picture, exp(c.rate, t+float64(spread(i, blurTaps)*shutter)), 0, weight})
		}
	}
}

// spread returns the middle of one of some equal parts of the way from -0.5 to 0.5.
func spread(i, parts int) float64 { return float64((float64(i)+0.5)/float64(parts)) - 0.5 }

// part returns one of some nearly equal parts of a whole.
func part(whole, i, parts int) int { return whole*(i+1)/parts - whole*i/parts }

// focus makes the sharp picture fade away at a radius. The product of a bell
// across and a bell down is nearly round.
func (c *camera) focus(radius float64) {
	c.radius = min(radius, float64(max(c.stage.X, c.stage.Y)))
	for _, bell := range c.bell {
		for i := range bell {
			away := float64(2*i+1-len(bell)) / (2 * radius)
			height := max(0, 1-float64(away*away))
			bell[i] = uint8(float64(255*height*height) + 0.5)
		}
	}
}

// pass draws the taps that have been added, and forgets them.
func (c *camera) pass(dst *image.RGBA) {
	c.dst = dst
	c.crew.Draw(dst.Rect.Dy(), runtime.GOMAXPROCS(0))
	clear(c.taps)
	c.dst, c.taps = nil, c.taps[:0]
}

func (c *camera) newPainter() parallel.Painter {
	sampler, sharpRow, alphas := new(kernel.Sampler), make([]uint8, 4*c.stage.X), make([]uint8, c.stage.X)
	return func(top, bottom int) {
		size := c.dst.Rect.Size()
		for y := top; y < bottom; y++ {
			row := c.dst.Pix[y*c.dst.Stride:][:4*size.X]
			drawRow(row, sampler, c.taps, image.Pt(0, y), size, c.stage)
			if weight := c.sharp.weight * int(c.bell[1][y]) / 255; weight > 0 {
				left := max(0, size.X/2-int(c.radius)-1)
				right, sharp := size.X-left, [1]tap{{c.sharp.picture, c.sharp.turn, 0, 256}}
				drawRow(sharpRow[4*left:4*right], sampler, sharp[:], image.Pt(left, y), size, c.stage)
				for x, height := range c.bell[0][left:right] {
					alphas[x] = uint8(int(height) * weight >> 8)
				}
				kernel.Mix(row[4*left:4*right], sharpRow[4*left:], row[4*left:], alphas)
			}
		}
	}
}

// exp returns e to the power rate·t, by squaring. Math's differs between processors.
func exp(rate complex128, t float64) complex128 {
	const squarings = 26
	t /= 1 << squarings
	re, im := 1+float64(real(rate)*t), float64(imag(rate)*t)
	for range squarings {
		re, im = float64(re*re)-float64(im*im), float64(2*re*im)
	}
	return complex(re, im)
}
