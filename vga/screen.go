// Package vga emulates mode 13h: 320x200 pixels of one byte each, a palette of
// 6-bit colours, and a monitor that shows them 70.086 times a second.
package vga

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// The size of the screen, in its own pixels.
const (
	Width  = 320
	Height = 200
)

// A Color is a DAC entry. As on the card, only the low 6 bits of each count.
type Color struct{ R, G, B uint8 }

// A Screen is a VGA card and its monitor. The zero Screen's DAC is all black.
type Screen struct {
	// Pix holds an index into DAC for each pixel, at y*Width + x.
	Pix [Width * Height]uint8
	// DAC is read at every scan-out, so changing it recolours the picture.
	DAC [256]Color
	// SquarePixels shows the picture at 16:10, not at a monitor's 4:3.
	SquarePixels bool
}

// NewScreen returns a black screen with the DAC as the BIOS sets it.
func NewScreen() *Screen { return &Screen{DAC: defaultDAC} }

// Retraces returns how many vertical retraces have passed after t.
func Retraces(t time.Duration) int { return int(timing.Retrace.Step(t)) }

var defaultDAC = func() (dac [256]Color) {
	for i := range uint8(16) { // the text colours
		bright := i >> 3 * 21
		dac[i] = Color{i>>2&1*42 + bright, i>>1&1*42 + bright, i&1*42 + bright}
	}
	dac[6].G = 21 // brown, not dark yellow
	for i, grey := range []uint8{0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63} {
		dac[16+i] = Color{grey, grey, grey}
	}
	// Nine wheels of 24 hues: three saturations at each of three brightnesses.
	for wheel, steps := range [][5]uint8{
		{0, 16, 31, 47, 63}, {31, 39, 47, 55, 63}, {45, 49, 54, 58, 63},
		{0, 7, 14, 21, 28}, {14, 17, 21, 24, 28}, {20, 22, 24, 26, 28},
		{0, 4, 8, 12, 16}, {8, 10, 12, 14, 16}, {11, 12, 13, 15, 16},
	} {
		red := func(hue int) uint8 { return steps[max(0, min(hue%24, 4, 16-hue%24))] }
		for hue := range 24 {
			dac[32+24*wheel+hue] = Color{red(hue), red(hue + 16), red(hue + 8)}
		}
	}
	return dac
}()
