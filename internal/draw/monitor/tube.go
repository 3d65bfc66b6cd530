package monitor

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/vga"
)

// A beam is how light lies about its line. Each pixel's is shared between a narrow beam and a wide one, which
// takes the more as it is the brighter.
type beam struct {
	blur   float64 // how far it reaches into the next line, in lines
	ripple float64 // how far the light rises on a scan, and falls between two
	gain   float64
}

var beams = [2]beam{{0.25, 0.9, 1}, {0.55, 0.2, 1 / 1.2}} // white just reaches the top on a scan

const (
	// blurAcross is how far a pixel reaches into the next on its line.
	blurAcross = 0.6
	// These are in rows. The ripple is a pure wave, so it has no harmonics to alias. One finer than the finest
	// would still beat with the rows, so the two scans of a line then merge, and at last lines do too.
	finestRipple, clearRipple = 2.5, 3.5
	// leastBlur is in shown pixels. It keeps a dither from beating with them.
	leastBlur = 1.6

	pixelsPerCore = 1_000_000
)

// A tube draws as a VGA monitor did, in linear light. As in package vga, light is the square of a level.
type tube struct {
	area    image.Rectangle // of the picture, within the tile
	columns []kernel.Tap
	rows    []row
	crew    parallel.Crew
	glow    glow

	// During scan.
	dst    *image.RGBA
	screen *vga.Screen
	dac    [256]kernel.Beams
}

// A row of the picture takes light from three lines.
type row struct {
	first   int
	weights [3][2]float32 // by line, then by beam
}

func newTube(picture, tile image.Rectangle) *tube {
	t := &tube{area: picture.Intersect(tile)}
	for x := t.area.Min.X; x < t.area.Max.X; x++ {
		first, shares := overlaps(x-picture.Min.X, picture.Dx(), vga.Width, blurAcross)
		t.columns = append(t.columns, kernel.Tap{First: int32(first + 1),
			Weights: [3]float32{float32(shares[0]), float32(shares[1]), float32(shares[2])}})
	}
	scans := min(2, int(float64(picture.Dy())/finestRipple/vga.Height)) * vga.Height
	depth := 0.0 // a fine ripple is made shallower
	if scans > 0 {
		depth = min(1, float64(picture.Dy())/float64(scans)/clearRipple)
	}
	for y := t.area.Min.Y - picture.Min.Y; y < t.area.Max.Y-picture.Min.Y; y++ {
		var r row
		_, trough := euler.Sincos(float64(180*(2*y+1)*scans) / float64(picture.Dy()))
		for b, beam := range beams {
			light := beam.gain * (1 - float64(beam.ripple*depth*trough))
			var shares [3]float64
			r.first, shares = overlaps(y, picture.Dy(), vga.Height, beam.blur)
			for line, share := range shares {
				r.weights[line][b] = float32(share * light)
			}
		}
		t.rows = append(t.rows, r)
	}
	t.crew.Height = max(parallel.Height, picture.Dy()/8) // each band stretches two lines more than it has
	t.crew.NewPainter = func() parallel.Painter { return newGun(t).paint }
	return t
}

// overlaps returns how much one of many shown pixels takes from each of three of the screen's few. The shares
// total 1, and the first may be at -1.
func overlaps(at, many, few int, blur float64) (first int, shares [3]float64) {
	step := float64(few) / float64(many)
	place := float64((float64(at) + 0.5) * step)
	blur = min(1, max(blur, leastBlur*step))
	beyond := func(edge int) float64 {
		x := min(1, max(0, 0.5+(place-float64(edge))/(2*blur)))
		return float64(x * x * (3 - float64(2*x)))
	}
	own := int(place)
	return own - 1, [3]float64{1 - beyond(own), beyond(own) - beyond(own+1), beyond(own + 1)}
}

func (t *tube) scan(dst *image.RGBA, screen *vga.Screen) {
	if t.area.Empty() {
		return
	}
	for i, c := range screen.DAC {
		for k, sixBits := range [...]uint8{c.R, c.G, c.B} {
			level := float32(sixBits&63) / 63
			light := float32(255 * 255 * (1 - glowShare) * level * level)
			wide := float32(light * level)
			t.dac[i][0][k], t.dac[i][1][k] = light-wide, wide
		}
	}
	t.glow.spread(screen)
	t.dst, t.screen = dst, screen
	t.crew.Draw(t.area.Dy(), parallel.Cores(t.area.Size(), pixelsPerCore))
	t.dst = nil
}

// A gun paints bands of rows.
type gun struct {
	*tube
	line      [1 + vga.Width + 1]kernel.Beams // between two that stay dark
	stretched [3][]kernel.Beams               // the lines that a row needs, each at its number modulo 3
}

func newGun(t *tube) *gun {
	g := &gun{tube: t}
	for i := range g.stretched {
		g.stretched[i] = make([]kernel.Beams, len(t.columns))
	}
	return g
}

func (g *gun) paint(top, bottom int) {
	next := -1 // the first line that has not been stretched
	for y := top; y < bottom; y++ {
		r := &g.rows[y]
		for next = max(next, r.first); next < r.first+3; next++ {
			g.stretch(next)
		}
		lines := [3][]kernel.Beams{g.stretched[(r.first+3)%3], g.stretched[(r.first+4)%3], g.stretched[(r.first+5)%3]}
		kernel.Expose(pixels.Row(g.dst, g.area.Min.Y+y, g.area.Min.X, g.area.Max.X), &lines, &r.weights)
	}
}

func (g *gun) stretch(line int) {
	stretched := g.stretched[(line+3)%3]
	if line < 0 || line >= vga.Height {
		clear(stretched)
		return
	}
	for x, entry := range g.screen.Pix[line*vga.Width:][:vga.Width] {
		g.line[1+x] = g.dac[entry]
		g.glow.add(&g.line[1+x][1], x, line)
	}
	kernel.Stretch(stretched, g.line[:], g.columns)
}
