package transition_test

import (
	"fmt"
	"image"
	"image/draw"
	"log"
	"time"

	"github.com/fxdemo/fxdemo/sdlfade/transition"
)

func Example() {
	bounds := image.Rect(0, 0, 320, 180)
	frame, menu, level := image.NewRGBA(bounds), image.NewRGBA(bounds), image.NewRGBA(bounds)
	draw.Draw(menu, bounds, image.Black, image.Point{}, draw.Src)
	draw.Draw(level, bounds, image.White, image.Point{}, draw.Src)

	iris, err := transition.New("builtin:iris,ease=ease-out", bounds.Dx(), bounds.Dy())
	if err != nil {
		log.Fatal(err)
	}
	// A game calls this for each frame, with the time since the transition began.
	if err := iris.Draw(frame, menu, level, 500*time.Millisecond, 2*time.Second); err != nil {
		log.Fatal(err)
	}
	fmt.Println("middle", frame.RGBAAt(160, 90), "corner", frame.RGBAAt(0, 0))
	// Output: middle {255 255 255 255} corner {0 0 0 255}
}
