// Samples paints the pictures in assets/: one lake by day and by night, and the
// schema that takes the one to the other.
//
//	go run ./scripts/samples assets
package main

import (
	"bytes"
	"image"
	"image/color"
	"log"
	"math"
	"os"
	"path/filepath"

	"github.com/jsummers/gobmp"

	"github.com/fxdemo/fxdemo/internal/schema"
)

const width, height = 800, 600

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: samples FOLDER")
	}
	for name, img := range map[string]image.Image{"fond1.bmp": paint(day), "fond2.bmp": paint(night), "transition.bmp": nightfall()} {
		var file bytes.Buffer
		if err := gobmp.Encode(&file, img); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(os.Args[1], name), file.Bytes(), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// paint averages nine points of the landscape in each pixel.
func paint(h hour) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			var sum rgb
			for i := range 9 {
				sum = sum.plus(h.landscape(float64(x)+(float64(i%3)+0.5)/3, float64(y)+(float64(i/3)+0.5)/3), 1.0/9)
			}
			grain := schema.Random(int32(x), int32(y)) // hides the bands of an 8-bit sky
			channel := func(v float64) uint8 { return uint8(min(255, max(0, v+grain))) }
			img.SetRGBA(x, y, color.RGBA{channel(sum.r), channel(sum.g), channel(sum.b), 255})
		}
	}
	return img
}

// nightfall spreads from the sun in billows, darkened for the classic law.
func nightfall() image.Image {
	return schema.Gray(schema.Darken(schema.Spread(image.Pt(width, height), func(x, y float64) float64 {
		dx, dy := x-sunX, y-sunY
		return math.Hypot(dx, dy) + 150*schema.Clouds(x/170+4, y/120+2, 5)
	})))
}
