package sdlfade_test

import (
	"fmt"
	"image"
	"log"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/sdlfade"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// A game fades between two screens inside its own render loop.
func Example() {
	const width, height, total = 320, 200, time.Second
	newSurface := func(grey uint32) *sdl.Surface {
		surface := must(sdl.CreateRGBSurfaceWithFormat(0, width, height, 32, sdl.PIXELFORMAT_RGB888))
		check(surface.FillRect(nil, grey*0x010101))
		return surface
	}
	menu, level, frame, screen := newSurface(200), newSurface(40), newSurface(0), newSurface(0)
	renderer := must(sdl.CreateSoftwareRenderer(screen)) // in a game, the window's
	texture := must(renderer.CreateTexture(frame.Format.Format, sdl.TEXTUREACCESS_STREAMING, width, height))

	fade := must(sdlfade.Smooth(must(sdlfade.Builtin("iris", width, height)), 0.1))
	for elapsed := time.Duration(0); elapsed <= total; elapsed += total / 2 { // in a game, time.Since(start)
		check(fade.Blit(frame, menu, level, elapsed, total))
		check(texture.Update(nil, frame.Data(), int(frame.Pitch)))
		check(renderer.Copy(texture, nil, nil))
		renderer.Present()
		fmt.Println(elapsed, "middle", screen.Pixels()[height/2*screen.Pitch+4*width/2], "corner", screen.Pixels()[0])
	}
	// Output:
	// 0s middle 200 corner 200
	// 500ms middle 40 corner 200
	// 1s middle 40 corner 40
}

// The alpha map alone can be the mask of draw.DrawMask, or of a shader.
func ExampleFade_Alpha() {
	schema := &image.Gray{Pix: []uint8{0, 10, 128, 255}, Stride: 4, Rect: image.Rect(0, 0, 4, 1)}
	alpha := image.NewAlpha(schema.Rect)
	must(sdlfade.Classic(schema, 50)).Alpha(alpha, time.Second, 5*time.Second)
	fmt.Printf("%d\n", alpha.Pix)
	// Output: [204 178 0 0]
}

// The article's call, on the files that "fxdemo -samples ." writes.
func ExampleFonduEnchaine() {
	check(sdl.Init(sdl.INIT_VIDEO))
	defer sdl.Quit()
	window := must(sdl.CreateWindow("Fondu", sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED, 800, 600, 0))
	defer window.Destroy()
	avant, apres := must(sdl.LoadBMP("fond1.bmp")), must(sdl.LoadBMP("fond2.bmp"))
	if must(sdlfade.FonduEnchaine(window, avant, apres, "transition.bmp", 5*time.Second, 50)) {
		fmt.Println("the user closed the window")
	}
}
