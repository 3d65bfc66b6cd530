package luma_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"
	"time"

	"github.com/fxdemo/fxdemo/sdlfade/luma"
)

// A game fades between two screens, and uploads only what each frame changes.
func Example() {
	const width, height, total = 320, 200, time.Second
	screen := func(grey uint8) *image.RGBA {
		img := image.NewRGBA(image.Rect(0, 0, width, height))
		draw.Draw(img, img.Rect, image.NewUniform(color.Gray{Y: grey}), image.Point{}, draw.Src)
		return img
	}
	menu, level, frame := screen(200), screen(40), screen(0)
	schema, err := luma.Builtin("wipe-right,angle=180", width, height)
	if err != nil {
		log.Panic(err)
	}
	fade, err := luma.Smooth(schema, 0.1)
	if err != nil {
		log.Panic(err)
	}

	was := time.Duration(-1) // the frame holds nothing yet
	for elapsed := time.Duration(0); elapsed <= total; was, elapsed = elapsed, elapsed+total/2 {
		changed, err := fade.Update(frame, menu, level, was, elapsed, total)
		if err != nil {
			log.Panic(err)
		}
		fmt.Println(elapsed, "left", frame.RGBAAt(0, 0).R, "right", frame.RGBAAt(width-1, 0).R, "changed", changed)
	}
	// Output:
	// 0s left 200 right 200 changed [(0,0)-(320,200)]
	// 500ms left 200 right 40 changed [(128,0)-(320,200)]
	// 1s left 40 right 40 changed [(0,0)-(192,200)]
}
