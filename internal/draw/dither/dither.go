package dither

import "github.com/fxdemo/fxdemo/vga"

// Steps is how far a fade goes.
const Steps = 4 * len(bayer)

// bayer is the order in which the pixels of a square of four take a pattern's entries.
var bayer = [16]uint8{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5}

// A Ditherer draws the pictures of a fade, or of a scene alone. It allocates nothing.
//
// The DAC holds both palettes and never changes within a fade. Before it a pixel may use only the first, and after
// it only the second, so the other can be replaced unseen. In the fade's first and last quarter, squares of
// pixels go over to both and back a few at a time, since all at once would be a flicker.
type Ditherer struct {
	dac    [256]vga.Color
	tables [3]table // of the first palette, of both, and of the second
}

// Use sets the palettes of the scene that goes, and of the one that comes.
func (d *Ditherer) Use(from, to *Palette) {
	copy(d.dac[:], common[:])
	copy(d.dac[shared:], from[:])
	copy(d.dac[shared+own:], to[:])
	d.tables[0].reset(&d.dac, shared, shared+own)
	d.tables[1].reset(&d.dac, shared, len(d.dac))
	d.tables[2].reset(&d.dac, shared+own, len(d.dac))
}

// Draw sets a screen's memory and DAC, at a step of the fade from 0 to Steps. A pixel depends only on its own
// colour and place, so nothing crawls.
func (d *Ditherer) Draw(screen *vga.Screen, p *Picture, step int) {
	screen.DAC = d.dac
	var tables [len(bayer)]*table // by a square's place among its neighbours
	for i, turn := range bayer {
		switch {
		case step <= int(turn):
			tables[i] = &d.tables[0]
		case step < Steps-int(turn):
			tables[i] = &d.tables[1]
		default:
			tables[i] = &d.tables[2]
		}
	}
	for y := range vga.Height {
		order := bayer[y%4*4:][:4]
		for x := 0; x < vga.Width; x += 4 {
			t, to := tables[y/4%4*4+x/4%4], screen.Pix[y*vga.Width+x:][:4]
			for i, c := range p.pix[y*vga.Width+x:][:4] {
				to[i] = t.pattern(c)[order[i]%16]
			}
		}
	}
}
