package vga_test

import (
	"fmt"
	"image"

	"github.com/fxdemo/fxdemo/vga"
)

// Reprogramming the DAC recolours the picture, with nothing drawn again.
func Example() {
	screen, monitor := vga.NewScreen(), image.NewRGBA(image.Rect(0, 0, 1600, 1200))
	screen.Pix[100*vga.Width+160] = 14
	screen.Scanout(monitor)
	fmt.Println(monitor.At(802, 603))

	screen.DAC[14] = vga.Color{R: 0, G: 32, B: 63}
	screen.Scanout(monitor)
	fmt.Println(monitor.At(802, 603))
	// Output:
	// {255 255 85 255}
	// {0 130 255 255}
}
