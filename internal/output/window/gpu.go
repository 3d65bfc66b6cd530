package window

/*
static const char *glRenderer(void *glGetString) {
	const unsigned GL_RENDERER = 0x1F01;
	return ((const char *(*)(unsigned))glGetString)(GL_RENDERER);
}
*/
import "C"

import (
	"os"
	"regexp"
	"runtime"
	"slices"

	"github.com/veandco/go-sdl2/sdl"
)

var softwareGL = regexp.MustCompile(`(?i)llvmpipe|softpipe|swrast|software|GDI Generic|Basic Render`)

// wantRenderer decides between SDL's renderer and the window's surface. With no GPU, SDL calls a software OpenGL or
// Direct3D accelerated, and on X11 sends even the surface through it, at twenty times the cost of a plain copy.
func wantRenderer() bool {
	switch driver, _ := sdl.GetCurrentVideoDriver(); {
	case os.Getenv("SDL_RENDER_DRIVER") != "":
		return true
	case !slices.Contains([]string{"x11", "windows", "offscreen", "dummy"}, driver), hasGPU():
		return true
	}
	sdl.SetHint(sdl.HINT_FRAMEBUFFER_ACCELERATION, "0")
	return false
}

var gpuDevice = regexp.MustCompile(`^(dri|nvidia.*|mali.*|dxg)$`)

func hasGPU() bool {
	// Merely loading a software OpenGL costs 50 MB for good, so look for a device first.
	devices, _ := os.ReadDir("/dev")
	isGPU := func(d os.DirEntry) bool { return gpuDevice.MatchString(d.Name()) }
	if runtime.GOOS == "linux" && !slices.ContainsFunc(devices, isGPU) {
		return false
	}
	probe, err := sdl.CreateWindow("", 0, 0, 1, 1, sdl.WINDOW_HIDDEN|sdl.WINDOW_OPENGL)
	if err != nil {
		return false
	}
	defer probe.Destroy()
	context, err := probe.GLCreateContext()
	if err != nil {
		return false
	}
	defer sdl.GLDeleteContext(context)
	getString := sdl.GLGetProcAddress("glGetString")
	return getString != nil && !softwareGL.MatchString(C.GoString(C.glRenderer(getString)))
}
