package tunnel

import (
	"fmt"
	"strings"

	"github.com/fxdemo/fxdemo/internal/value/setting"
	"github.com/fxdemo/fxdemo/vga"
)

// The DAC entries that the rings use, from the far end to the near.
const (
	darkest   = 16
	brightest = 31
)

// Each ramp is six colours, as 6-bit R, G, B, which are spread evenly over those entries.
var palettes = []struct {
	name string
	ramp [6][3]int
}{
	{name: "grey"},
	{"fire", [6][3]int{{0, 0, 0}, {26, 0, 2}, {48, 4, 0}, {63, 17, 0}, {63, 33, 2}, {63, 50, 14}}},
	{"ice", [6][3]int{{0, 0, 0}, {3, 4, 30}, {4, 16, 52}, {6, 32, 63}, {18, 47, 63}, {42, 60, 63}}},
	{"phosphor", [6][3]int{{0, 0, 0}, {0, 14, 3}, {0, 26, 5}, {2, 38, 8}, {6, 51, 12}, {18, 63, 24}}},
	{"neon", [6][3]int{{0, 0, 0}, {20, 0, 36}, {46, 2, 54}, {63, 10, 50}, {34, 34, 63}, {8, 60, 63}}},
	{"sunset", [6][3]int{{63, 63, 44}, {63, 54, 12}, {63, 38, 8}, {63, 22, 18}, {58, 14, 36}, {46, 18, 60}}},
}

// Palettes lists the names that [Params.Palette] may have.
func Palettes() []string {
	names := make([]string, len(palettes))
	for i, p := range palettes {
		names[i] = p.name
	}
	return names
}

const shades = brightest - darkest + 1

func palette(name string) ([256]vga.Color, error) {
	dac := vga.NewScreen().DAC
	if name == "" || name == "grey" {
		return dac, nil
	}
	ramp, err := rampOf(name)
	if err != nil {
		return dac, err
	}
	for i := range shades {
		leg, part := i*(len(ramp)-1)/(shades-1), i*(len(ramp)-1)%(shades-1)
		far, near := ramp[leg], ramp[min(leg+1, len(ramp)-1)]
		channel := func(c int) uint8 { return uint8(far[c] + (near[c]-far[c])*part/(shades-1)) }
		dac[darkest+i] = vga.Color{R: channel(0), G: channel(1), B: channel(2)}
	}
	return dac, nil
}

// rampOf returns a palette's colours in the DAC's 6 bits.
func rampOf(name string) (ramp [][3]int, _ error) {
	for _, p := range palettes {
		if p.name == name {
			return p.ramp[:], nil
		}
	}
	colours := strings.Split(name, ":")
	switch {
	case len(colours) == 1:
		return nil, fmt.Errorf("tunnel: no palette is called %q: choose from %s, or give colours, as in black:red:gold",
			name, strings.Join(Palettes(), ", "))
	case len(colours) > shades:
		return nil, fmt.Errorf("tunnel: a palette has up to %d colours, not %d", shades, len(colours))
	}
	for _, text := range colours {
		c, ok := setting.ParseColour(text)
		if !ok {
			return nil, fmt.Errorf("tunnel: each part of a palette must be %s, not %q", setting.Colours, text)
		}
		ramp = append(ramp, [3]int{int(c.R >> 2), int(c.G >> 2), int(c.B >> 2)})
	}
	return ramp, nil
}
