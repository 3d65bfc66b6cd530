package sdlfade

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func surfaceOf(t *testing.T, img *image.RGBA, format uint32) *sdl.Surface {
	t.Helper()
	rgba, err := sdl.CreateRGBSurfaceWithFormat(0, int32(img.Rect.Dx()), int32(img.Rect.Dy()), 32,
		uint32(sdl.PIXELFORMAT_RGBA32))
	testkit.Must(t, err)
	defer rgba.Free()
	copy(rgba.Pixels(), img.Pix)
	surface, err := rgba.ConvertFormat(format, 0)
	testkit.Must(t, err)
	t.Cleanup(surface.Free)
	return surface
}

func imageOf(t *testing.T, surface *sdl.Surface) *image.RGBA {
	t.Helper()
	rgba, err := surface.ConvertFormat(uint32(sdl.PIXELFORMAT_RGBA32), 0)
	testkit.Must(t, err)
	defer rgba.Free()
	return &image.RGBA{Pix: bytes.Clone(rgba.Pixels()), Stride: int(rgba.Pitch), Rect: rgba.Bounds()}
}

func ramp(width, height int) *image.Gray {
	img := image.NewGray(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = uint8(i % width * 256 / width)
	}
	return img
}

func classic(t *testing.T, schema image.Image, speed int) *Fade {
	t.Helper()
	fade, err := Classic(schema, speed)
	testkit.Must(t, err)
	return fade
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func TestEveryAlphaOfTheOriginal(t *testing.T) {
	rows, alpha := testkit.Rows(t, "testdata/fade-alpha.tsv"), image.NewAlpha(image.Rect(0, 0, 256, 1))
	fades := map[string]*Fade{}
	for _, row := range rows {
		if fades[row[0]] == nil {
			fades[row[0]] = classic(t, ramp(256, 1), number(row[0]))
		}
		if fades[row[0]].Alpha(alpha, time.Duration(number(row[1])), 255); testkit.Hash(alpha.Pix) != row[2] {
			t.Fatalf("speed %s, pass %s is wrong", row[0], row[1])
		}
	}
	if len(rows) != 1280 {
		t.Errorf("%d rows, want 1280", len(rows))
	}
}

func TestWholeFramesOfTheOriginal(t *testing.T) {
	a, b := testkit.Flat(800, 600, testkit.Black), testkit.Flat(800, 600, testkit.Black)
	for y := range 600 {
		for x := range 800 {
			a.SetRGBA(x, y, color.RGBA{uint8(x), uint8(3*x + y), uint8(y), 255})
			b.SetRGBA(x, y, color.RGBA{uint8(y), uint8(5*y + 17), uint8(255 - x), 255})
		}
	}
	from := surfaceOf(t, a, sdl.PIXELFORMAT_RGB888)
	to, dst := surfaceOf(t, b, sdl.PIXELFORMAT_RGB888), surfaceOf(t, a, sdl.PIXELFORMAT_RGB888)
	fade, alpha := classic(t, ramp(800, 600), 50), image.NewAlpha(a.Rect)
	rows := testkit.Rows(t, "testdata/fade-frames.tsv")
	for _, row := range rows {
		elapsed := 5*time.Second*time.Duration(number(row[2]))/255 + time.Millisecond
		fade.Alpha(alpha, elapsed, 5*time.Second)
		testkit.Must(t, fade.Blit(dst, from, to, elapsed, 5*time.Second))
		if testkit.Hash(alpha.Pix) != row[3] || testkit.Hash(testkit.RGB(imageOf(t, dst))) != row[4] {
			t.Errorf("pass %s is wrong", row[2])
		}
	}
	if len(rows) != 8 {
		t.Errorf("%d rows, want 8", len(rows))
	}
}

func TestAnyFormatAndPitch(t *testing.T) {
	const width, height = 131, 5 // odd, so that 16- and 24-bit rows are padded
	formats := []uint32{
		sdl.PIXELFORMAT_RGB888, sdl.PIXELFORMAT_ABGR8888, sdl.PIXELFORMAT_BGR24, sdl.PIXELFORMAT_RGB565,
		sdl.PIXELFORMAT_RGB332,
	}
	indexed, err := sdl.CreateRGBSurfaceWithFormat(0, width, height, 8, sdl.PIXELFORMAT_INDEX8)
	testkit.Must(t, err)
	defer indexed.Free()
	testkit.Must(t, indexed.Format.Palette.SetColors([]sdl.Color{{R: 250, G: 3, B: 90, A: 255}}))
	sources := []*sdl.Surface{indexed}
	for i, format := range formats {
		sources = append(sources, surfaceOf(t, testkit.Noise(width, height, byte(i)), format))
	}
	fade, alpha := classic(t, ramp(17, 9), 50), image.NewAlpha(image.Rect(0, 0, width, height))
	fade.Alpha(alpha, 30, 255)

	for i, from := range sources {
		to := sources[(i+2)%len(sources)]
		before := append(bytes.Clone(from.Pixels()), to.Pixels()...)
		want, a := imageOf(t, to), imageOf(t, from)
		for k, b := range want.Pix {
			want.Pix[k] = uint8(int(b) + ((int(a.Pix[k])-int(b))*int(alpha.Pix[k/4])+255)>>8)
		}
		for _, format := range formats {
			dst := surfaceOf(t, testkit.Noise(width, height, 9), format)
			testkit.Must(t, fade.Blit(dst, from, to, 30, 255))
			if gap, _ := testkit.Difference(imageOf(t, dst), imageOf(t, surfaceOf(t, want, format))); gap != 0 {
				t.Errorf("source %d into %s is off by %d", i, sdl.GetPixelFormatName(uint(format)), gap)
			}
		}
		if !bytes.Equal(before, append(bytes.Clone(from.Pixels()), to.Pixels()...)) {
			t.Errorf("source %d was changed", i)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, speed := range []int{0, 256, 300} {
		_, err := Classic(ramp(2, 2), speed)
		testkit.WantError(t, err, "from 1 to 255")
	}
	_, err := Smooth(ramp(2, 2), math.NaN())
	testkit.WantError(t, err, "from 0 to 1")
	_, err = Smooth(nil, 0)
	testkit.WantError(t, err, "empty")
	_, err = Builtin("iris", 0, 5)
	testkit.WantError(t, err, "from 1 to 16384")
	small := surfaceOf(t, testkit.Noise(2, 2, 1), sdl.PIXELFORMAT_RGB888)
	large := surfaceOf(t, testkit.Noise(3, 2, 1), sdl.PIXELFORMAT_RGB888)
	testkit.WantError(t, classic(t, ramp(2, 2), 1).Blit(small, small, large, 0, 1), "2x2 and 3x2")
	testkit.WantError(t, classic(t, ramp(2, 2), 1).Blit(small, nil, small, 0, 1), "nil")
}

func TestAZeroFadeIsAnError(t *testing.T) {
	surface := surfaceOf(t, testkit.Noise(2, 2, 1), sdl.PIXELFORMAT_RGB888)
	for _, fade := range []*Fade{nil, {}} {
		testkit.WantError(t, fade.Blit(surface, surface, surface, 0, 1), "sdlfade: the Fade was not made")
		fade.Alpha(image.NewAlpha(surface.Bounds()), 0, 1)
	}
	fade := classic(t, ramp(2, 2), 1)
	fade.Alpha(nil, 0, 1)
	testkit.WantError(t, fade.Blit(&sdl.Surface{}, &sdl.Surface{}, &sdl.Surface{}, 0, 1), "not made by SDL")
	hollow, err := sdl.CreateRGBSurfaceWithFormatFrom(nil, 2, 2, 32, 8, sdl.PIXELFORMAT_RGB888)
	testkit.Must(t, err)
	defer hollow.Free()
	testkit.WantError(t, fade.Blit(surface, hollow, surface, 0, 1), "no pixels")
	_, err = Classic(image.White, 50)
	testkit.WantError(t, err, "too large")
}

func TestUpdateGivesWhatBlitGives(t *testing.T) {
	fade, err := Smooth(ramp(256, 1), 0.1)
	testkit.Must(t, err)
	for format, mostWidth := range map[uint32]int{sdl.PIXELFORMAT_RGB888: 200, sdl.PIXELFORMAT_RGB565: 640} {
		var s [4]*sdl.Surface
		for i := range s {
			s[i] = surfaceOf(t, testkit.Noise(640, 9, byte(i)), format)
		}
		testkit.Must(t, errors.Join(fade.Blit(s[0], s[2], s[3], 50, 100), fade.Blit(s[1], s[2], s[3], 52, 100)))
		changed, err := fade.Update(s[0], s[2], s[3], 50, 52, 100)
		if err != nil || len(changed) != 1 || changed[0].Dx() > mostWidth || !bytes.Equal(s[0].Pixels(), s[1].Pixels()) {
			t.Errorf("%s: wrong pixels, or it changed %v, with the error %v", sdl.GetPixelFormatName(uint(format)), changed, err)
		}
	}
}

// Where it can, SDL shows a window's surface through a renderer of its own.
func TestFonduEnchaineOnAnAcceleratedSurface(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	xvfb := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp")
	xvfb.Cancel = func() error { return xvfb.Process.Signal(os.Interrupt) }
	output, err := xvfb.StdoutPipe()
	testkit.Must(t, errors.Join(err, xvfb.Start()))
	t.Cleanup(func() { _ = xvfb.Wait() }) // it was interrupted
	var display string
	_, err = fmt.Fscan(output, &display)
	testkit.Must(t, err)
	t.Setenv("DISPLAY", ":"+display)
	t.Setenv("SDL_VIDEODRIVER", "x11")
	t.Setenv("SDL_FRAMEBUFFER_ACCELERATION", "opengl")
	testkit.Must(t, sdl.Init(sdl.INIT_VIDEO))
	defer sdl.Quit()

	window, err := sdl.CreateWindow("", 0, 0, 64, 48, 0)
	testkit.Must(t, err)
	avant, err := window.GetSurface()
	testkit.Must(t, err)
	if renderer, _ := window.GetRenderer(); renderer == nil {
		t.Skip("this display has no OpenGL")
	}
	second, transition := testkit.Noise(64, 48, 2), testkit.Write(t, t.TempDir(), "ramp.png", testkit.PNG(t, ramp(9, 9)))
	_, err = FonduEnchaine(window, avant, surfaceOf(t, second, sdl.PIXELFORMAT_BGR24), transition, 20*time.Millisecond, 50)
	if gap, _ := testkit.Difference(imageOf(t, avant), second); err != nil || gap != 0 {
		t.Errorf("the window's surface is %d from the second picture, with the error %v", gap, err)
	}
}

func TestClassicDarkensOnlyBuiltins(t *testing.T) {
	iris, err := Builtin("iris", 64, 64)
	testkit.Must(t, err)
	alpha := image.NewAlpha(iris.Bounds())
	if classic(t, iris, 50).Alpha(alpha, 1, 2); alpha.AlphaAt(32, 32).A != 0 || alpha.AlphaAt(2, 32).A != 128 {
		t.Errorf("half way, the middle is %v and the side %v", alpha.AlphaAt(32, 32), alpha.AlphaAt(2, 32))
	}
	if classic(t, struct{ image.Image }{iris}, 50).Alpha(alpha, 1, 2); alpha.AlphaAt(2, 32).A != 0 {
		t.Error("a plain image was darkened")
	}
}

func TestFonduEnchaine(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	testkit.Must(t, sdl.Init(sdl.INIT_VIDEO))
	defer sdl.Quit()
	transition := testkit.Write(t, t.TempDir(), "ramp.png", testkit.PNG(t, ramp(9, 9)))
	second := testkit.Noise(64, 48, 2)
	apres := surfaceOf(t, second, sdl.PIXELFORMAT_BGR24)

	for _, withRenderer := range []bool{false, true} {
		window, err := sdl.CreateWindow("", 0, 0, 64, 48, 0)
		testkit.Must(t, err)
		avant := surfaceOf(t, testkit.Noise(64, 48, 1), sdl.PIXELFORMAT_RGB565)
		shown := surfaceOf(t, testkit.Noise(64, 48, 3), sdl.PIXELFORMAT_RGB888)
		var renderer *sdl.Renderer
		if withRenderer {
			renderer, err = sdl.CreateRenderer(window, -1, sdl.RENDERER_SOFTWARE)
		} else {
			avant, err = window.GetSurface()
			shown = avant
		}
		testkit.Must(t, err)

		start := time.Now()
		quit, err := FonduEnchaine(window, avant, apres, transition, 60*time.Millisecond, 50)
		if withRenderer {
			testkit.Must(t, renderer.ReadPixels(nil, shown.Format.Format, shown.Data(), int(shown.Pitch)))
		}
		gap, _ := testkit.Difference(imageOf(t, shown), second)
		if err != nil || quit || gap != 0 || time.Since(start) < 60*time.Millisecond {
			t.Errorf("renderer %v: quit %v, error %v, and %d from the second picture", withRenderer, quit, err, gap)
		}

		// PushEvent reads a whole SDL_Event, which is larger than a QuitEvent.
		padded := &[8]sdl.QuitEvent{{Type: sdl.QUIT}}
		_, err = sdl.PushEvent(&padded[0])
		testkit.Must(t, err)
		if quit, err := FonduEnchaine(window, avant, apres, transition, time.Hour, 50); !quit || err != nil {
			t.Errorf("asked to quit, it returns %v, %v", quit, err)
		}
		_, err = FonduEnchaine(window, avant, apres, "missing.bmp", time.Hour, 50)
		testkit.WantError(t, err, "missing.bmp")
		testkit.Must(t, window.Destroy())
	}
}
