package quad3d_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"time"

	"github.com/fxdemo/fxdemo/quad3d"
)

// A game draws a spinning cube on its own image. Given pictures, Cube shows them.
func Example() {
	cube := quad3d.Object{Quads: quad3d.Cube(300), Spin: quad3d.Vec{Y: 90}}
	frame := image.NewRGBA(image.Rect(0, 0, 800, 600))
	for _, elapsed := range []time.Duration{0, time.Second} { // in a game, time.Since(start)
		cube.Draw(frame, elapsed)
		fmt.Println(elapsed, frame.At(400, 300))
	}
	// Output:
	// 0s {231 76 60 255}
	// 1s {52 152 219 255}
}

// A model is any list of quads.
func ExampleQuad() {
	picture := image.NewGray(image.Rect(0, 0, 1, 1))
	picture.SetGray(0, 0, color.Gray{Y: 200})
	sign := quad3d.Object{Quads: []quad3d.Quad{{
		Corners: [4]quad3d.Vec{{X: -100, Y: -50}, {X: 100, Y: -50}, {X: 100, Y: 50}, {X: -100, Y: 50}},
		Texture: quad3d.NewTexture(picture),
	}}}
	frame := image.NewRGBA(image.Rect(0, 0, 800, 600))
	sign.Draw(frame, 0)
	fmt.Println(frame.At(499, 300), frame.At(500, 300))
	// Output: {200 200 200 255} {0 0 0 255}
}

// An object may stand in front of anything: a colour, a picture or the tunnel.
func ExampleObject_DrawOver() {
	ring := quad3d.Object{Quads: quad3d.Carousel(300), Spin: quad3d.Vec{Y: 16}, Tilt: 12}
	frame := image.NewRGBA(image.Rect(0, 0, 800, 600))
	draw.Draw(frame, frame.Rect, image.NewUniform(color.RGBA{0, 0, 80, 255}), image.Point{}, draw.Src)
	changed := ring.DrawOver(frame, frame.Rect, 0)
	fmt.Println(frame.At(0, 0), image.Pt(400, 300).In(changed), image.Pt(0, 0).In(changed))
	// Output: {0 0 80 255} true false
}
