// Samples paints the pictures in assets/: one lake by day and by night, and the
// schema that takes the one to the other; and for the example playlists, two
// upright views of it, a logo and a model.
//
//	go run ./scripts/samples assets
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"

	"github.com/jsummers/gobmp"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/scripts/samples/knot"
)

const width, height = 800, 600

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: samples FOLDER")
	}
	whole, upright := image.Pt(width, height), image.Pt(600, 760)
	for name, img := range map[string]image.Image{
		"fond1.bmp": paint(day, whole, 0, 0, 1), "fond2.bmp": paint(night, whole, 0, 0, 1), "transition.bmp": nightfall(),
		"cabin.png": paint(day, upright, 140, 70, 0.55), "moonrise.png": paint(night, upright, 415, 50, 0.64),
		"logo.png": logo(),
	} {
		var file bytes.Buffer
		encode := map[string]func(io.Writer, image.Image) error{".bmp": gobmp.Encode, ".png": png.Encode}[filepath.Ext(name)]
		if err := encode(&file, img); err != nil {
			log.Fatal(err)
		}
		write(name, file.Bytes())
	}
	write("knot.obj", knot.OBJ(150, 24))
	write("knot.mtl", []byte(knot.Library))
}

func write(name string, content []byte) {
	if err := os.WriteFile(filepath.Join(os.Args[1], name), content, 0o666); err != nil {
		log.Fatal(err)
	}
}

// paint averages nine points of the landscape in each pixel, from a corner and at a scale.
func paint(h hour, size image.Point, left, top, scale float64) image.Image {
	img := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			var sum rgb
			for i := range 9 {
				sum = sum.plus(h.landscape(left+scale*(float64(x)+(float64(i%3)+0.5)/3),
					top+scale*(float64(y)+(float64(i/3)+0.5)/3)), 1.0/9)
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
