package monitor

import "github.com/fxdemo/fxdemo/vga"

const (
	// glowShare is how much of the light scatters in the glass.
	glowShare = 0.07
	// glowSide is that of a box, in the screen's pixels. Blurring twice with it makes a soft cone.
	glowSide = 8

	laneBits = 21 // hold a light of 12 bits, times a box's side twice
	lane     = 1<<laneBits - 1
	lights   = (1 | 1<<laneBits | 1<<(2*laneBits)) * (1<<15 - 1) // what is left of each lane after dividing by that
)

// A glow is the screen's light, blurred. Each pixel has its channels in three lanes, which add up all at once.
type glow struct {
	light, half [vga.Width * vga.Height]uint64
}

func (g *glow) spread(screen *vga.Screen) {
	var dac [256]uint64
	for i, c := range screen.DAC {
		for k, sixBits := range [...]uint8{c.R, c.G, c.B} {
			dac[i] |= 8 * uint64(sixBits&63) * uint64(sixBits&63) << (k * laneBits)
		}
	}
	for i, entry := range &screen.Pix {
		g.light[i] = dac[entry]
	}
	blurAndTurn(g.half[:], g.light[:], vga.Width, vga.Height)
	blurAndTurn(g.light[:], g.half[:], vga.Height, vga.Width)
}

// blurAndTurn makes each row of src, blurred, a column of dst. Two boxes are the second sum of a second difference.
func blurAndTurn(dst, src []uint64, width, height int) {
	var padded [vga.Width + 4*glowSide]uint64
	for y := range height {
		copy(padded[2*glowSide:], src[y*width:][:width])
		var slope, sum uint64
		for x := range width + glowSide - 1 {
			slope += padded[x+2*glowSide] - 2*padded[x+glowSide] + padded[x]
			if sum += slope; x >= glowSide-1 {
				dst[(x-glowSide+1)*height+y] = sum / (glowSide * glowSide) & lights
			}
		}
	}
}

// add gives a beam the glow of a pixel.
func (g *glow) add(beam *[4]float32, x, y int) {
	const scale = 255 * 255 * glowShare / (8 * 63 * 63)
	light := g.light[y*vga.Width+x]
	beam[0] += float32(float32(int32(light&lane)) * scale)
	beam[1] += float32(float32(int32(light>>laneBits&lane)) * scale)
	beam[2] += float32(float32(int32(light>>(2*laneBits))) * scale)
}
