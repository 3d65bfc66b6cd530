package tunnel

import (
	"fmt"
	"strings"

	"github.com/fxdemo/fxdemo/vga"
)

// The DAC entries that the rings use, from the far end to the near.
const (
	darkest   = 16
	brightest = 31
)

// Each ramp is six colours, as 6-bit R, G, B, with two more blended between each pair.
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

func palette(name string) ([256]vga.Color, error) {
	dac := vga.NewScreen().DAC
	if name == "" || name == "grey" {
		return dac, nil
	}
	for _, p := range palettes {
		if p.name == name {
			for i := range brightest - darkest + 1 {
				far, near := p.ramp[i/3], p.ramp[(i+2)/3]
				channel := func(c int) uint8 { return uint8(far[c] + (near[c]-far[c])*(i%3)/3) }
				dac[darkest+i] = vga.Color{R: channel(0), G: channel(1), B: channel(2)}
			}
			return dac, nil
		}
	}
	return dac, fmt.Errorf("tunnel: no palette is called %q: choose from %s", name, strings.Join(Palettes(), ", "))
}
