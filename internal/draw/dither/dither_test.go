package dither

import (
	"image"
	"math"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/vga"
)

// ramps returns a picture of two gradients, with a third channel that is flat.
func ramps(flat int32) *Picture {
	p := new(Picture)
	for i := range p.pix {
		p.pix[i] = channels{int32(i % vga.Width / 5), flat, int32(i / vga.Width * 63 / 199)}.colour()
	}
	return p
}

func between(from, to *Picture) *Ditherer {
	d, c := new(Ditherer), new(Chooser)
	d.Use(new(c.Choose(from)), new(c.Choose(to)))
	return d
}

func shown(d *Ditherer, p *Picture, step int) (pix []vga.Color) {
	var s vga.Screen
	d.Draw(&s, p, step)
	for _, entry := range &s.Pix {
		pix = append(pix, s.DAC[entry])
	}
	return pix
}

func differing(a, b []vga.Color) (count int) {
	for i := range a {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}

func TestTheNearestIsAsAFullSearchFindsIt(t *testing.T) {
	t.Parallel()
	both := &between(ramps(9), ramps(40)).tables[1]
	for c := colour(0); c < colours; c += 7 {
		away := func(entry uint8) int32 {
			v, e := c.channels(), both.dac[entry]
			return distance(v[0]-e[0], v[1]-e[1], v[2]-e[2])
		}
		for _, entry := range both.entries {
			if away(entry) < away(both.nearest(c)) {
				t.Fatalf("%v takes entry %d, and %d is nearer", c.channels(), both.nearest(c), entry)
			}
		}
	}
}

func TestPatternsMixToTheirColoursAndAPaletteHelps(t *testing.T) {
	t.Parallel()
	p := ramps(30)
	mistake := func(d *Ditherer) (sum float64) {
		for _, c := range &p.pix {
			for k, want := range c.channels() {
				got := 0.0
				for _, entry := range d.tables[2].pattern(c) {
					got += float64(d.tables[2].dac[entry][k]) / 16
				}
				sum += math.Abs(got - float64(want))
			}
		}
		return sum / float64(3*len(p.pix))
	}
	own, none := mistake(between(p, p)), mistake(between(new(Picture), new(Picture)))
	if own > 0.5 || none > 1 || own > none*2/3 {
		t.Errorf("the mean error is %.2f of 63 with its palette, and %.2f with none", own, none)
	}
}

func TestNothingCrawls(t *testing.T) {
	t.Parallel()
	p := ramps(30)
	d := between(p, p)
	before := shown(d, p, Steps)
	p.pix[1000] ^= 0x20820
	if changed := differing(before, shown(d, p, Steps)); changed != 1 {
		t.Errorf("one pixel changes %d", changed)
	}
}

func TestPalettesChangeOverUnseen(t *testing.T) {
	t.Parallel()
	a, b, c := ramps(20), ramps(24), ramps(28)
	first, second := between(a, b), between(b, c)
	if changed := differing(shown(first, b, Steps), shown(second, b, 0)); changed > 0 {
		t.Errorf("%d pixels change as the next fade begins", changed)
	}
	for step := range Steps {
		if changed := differing(shown(second, b, step), shown(second, b, step+1)); changed > len(b.pix)/15 {
			t.Errorf("%d pixels of a still picture change after step %d", changed, step)
		}
	}
}

func TestAScreenComesBackExactlyAndNothingAllocates(t *testing.T) {
	for _, square := range []bool{false, true} {
		s := vga.Screen{SquarePixels: square}
		for i, v := range testkit.Random(len(s.Pix), 1) {
			s.Pix[i], s.DAC[v%own] = v%own, vga.Color{R: v % own % 64, G: v % own / 2, B: v % own * 3 % 64}
		}
		large := image.NewRGBA(image.Rectangle{Max: s.Place(image.Rect(0, 0, Across*vga.Width, 999)).Size()})
		s.Scanout(large)
		p, c, d, back, palette := new(Picture), new(Chooser), new(Ditherer), new(vga.Screen), new(Palette)
		if n := testing.AllocsPerRun(4, func() {
			p.Shrink(large)
			*palette = c.Choose(p)
			d.Use(palette, palette)
			d.Draw(back, p, Steps)
		}); n > 0 {
			t.Errorf("%v allocations", n)
		}
		for i, entry := range &s.Pix {
			if back.DAC[back.Pix[i]] != s.DAC[entry] {
				t.Fatalf("pixel %d is %v, want %v", i, back.DAC[back.Pix[i]], s.DAC[entry])
			}
		}
	}
}
