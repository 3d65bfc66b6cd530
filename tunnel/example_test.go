package tunnel_test

import (
	"fmt"
	"image"
	"log"
	"time"

	"github.com/fxdemo/fxdemo/tunnel"
)

// A game draws the tunnel on its own image, whose Pix can go to any texture.
func Example() {
	params := tunnel.Defaults()
	params.Palette = "fire"
	dots, err := tunnel.New(params)
	if err != nil {
		log.Fatal(err)
	}
	frame := image.NewRGBA(image.Rect(0, 0, 1600, 1200))
	dots.Draw(frame, 2*time.Second) // in a game, time.Since(start)

	var brightest uint8
	for i := 1; i < len(frame.Pix); i += 4 {
		brightest = max(brightest, frame.Pix[i])
	}
	fmt.Println("the nearest dots have a green of", brightest)
	// Output: the nearest dots have a green of 203
}

// Two screens side by side each draw their own half of one native tunnel.
func ExampleTunnel_Update() {
	params := tunnel.Defaults()
	params.Native = true
	dots, err := tunnel.New(params)
	if err != nil {
		log.Fatal(err)
	}
	stage := image.Rect(0, 0, 2560, 720)
	right := image.NewRGBA(image.Rect(1280, 0, 2560, 720))
	fmt.Println(dots.Update(right, stage, -1, 2*time.Second))
	// Output: (1280,0)-(2560,720)
}
