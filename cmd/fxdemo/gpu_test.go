//go:build linux

package main

import (
	"fmt"
	"image"
	"path/filepath"
	"testing"

	"golang.org/x/image/draw"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// spySource stands between the program and SDL. It tells of the renderer and of partial
// updates. Once there is a file named lose, it does what a driver does on a reset; for
// one named lose-in-frame, it does so while a frame is sent, when no event can warn of it.
const spySource = `
#define _GNU_SOURCE
#include <SDL.h>
#include <dlfcn.h>
#include <unistd.h>
#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static SDL_Renderer *renderer;
static SDL_Texture *texture;
static int width, height, lost;

SDL_Texture *SDL_CreateTexture(SDL_Renderer *r, Uint32 format, int access, int w, int h) {
	SDL_RendererInfo info;
	SDL_GetRendererInfo(r, &info);
	fprintf(stderr, "%s texture of %dx%d\n", info.name, w, h);
	renderer = r, width = w, height = h, lost = 0;
	return texture = REAL(SDL_CreateTexture)(r, format, access, w, h);
}

static void loseFor(const char *file) {
	if (!texture || unlink(file) != 0) return;
	SDL_RenderClear(renderer);
	SDL_RenderPresent(renderer);
	SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
	lost = 1;
	fprintf(stderr, "lost for %s\n", file);
}

int SDL_UpdateTexture(SDL_Texture *t, const SDL_Rect *area, const void *pixels, int pitch) {
	loseFor("lose-in-frame");
	if (area->w < width || area->h < height) fputs("partial update\n", stderr);
	return lost ? SDL_SetError("the texture is lost") : REAL(SDL_UpdateTexture)(t, area, pixels, pitch);
}

void SDL_PumpEvents(void) {
	loseFor("lose");
	REAL(SDL_PumpEvents)();
}
`

func (d *desk) compile(source, args string) {
	d.t.Helper()
	testkit.Write(d.t, d.folder, "source.c", []byte(source))
	d.run("cc source.c " + args)
}

// spied starts the program on Mesa's software driver, with the spy.
func (d *desk) spied(args string) *process {
	d.t.Helper()
	if contentOf(filepath.Join(d.folder, "spy.so")) == "" {
		d.compile(spySource, "-shared -fPIC -o spy.so $(pkg-config --cflags --libs sdl2) -ldl")
	}
	return d.start("LIBGL_ALWAYS_SOFTWARE=1 LD_PRELOAD=$PWD/spy.so exec fxdemo " + args)
}

func newGPU(t *testing.T) *desk {
	d := newDesk(t).needs("xdotool").withDisplay("320x240")
	d.env = append(d.env, "SDL_RENDER_DRIVER=opengl")
	return d
}

// haltingWipe crosses half the stage in two seconds and then stands still for long, with no
// key that would have the whole window painted. Its schema is made by playsToTheHalt.
const haltingWipe = "-fade fond1.bmp fond2.bmp halting.png 30s -smooth -softness 0.005"

func (d *desk) playsToTheHalt(degrees int, size string) *process {
	d.t.Helper()
	var width, height int
	_, err := fmt.Sscanf(size, "%dx%d", &width, &height)
	testkit.Must(d.t, err)
	schema := image.NewGray(image.Rect(0, 0, width, height)) // stretching would blur its cliff
	for i := range schema.Pix {
		if along := 32 * (i%width + i/width) / (width + height); along < 16 {
			schema.Pix[i] = uint8(255 - along)
		}
	}
	d.write("halting.png", schema)
	args := fmt.Sprintf("%s -rotate %d", haltingWipe, degrees)
	p := d.spied(args + " -fullscreen -at 0")
	args += " -size " + size
	first, middle := d.rendered(args+" -at 0"), d.rendered(args+" -at 15s")
	for _, end := range []image.Image{first, d.rendered(args + " -at 30s")} {
		if _, mean := testkit.Difference(middle, end); mean < 10 {
			d.t.Fatal("the wipe does not halt in its middle")
		}
	}
	p.shows("the first picture", first)
	p.xdotool("key space")
	p.shows("the middle of the wipe", middle)
	p.says("partial update")
	return p
}

func TestOpenGLShowsWhatIsExportedInMidWipe(t *testing.T) {
	d := newGPU(t)
	for degrees, size := range map[int]string{0: "320x240", 270: "240x320", 180: "320x240"} {
		p := d.playsToTheHalt(degrees, size)
		p.says("opengl texture of " + size)
		d.xdotool("key q")
		p.ends(0)
	}
}

func TestOpenGLRepaintsAWindowThatIsDisturbed(t *testing.T) {
	const args = "-fade fond1.bmp fond2.bmp builtin:iris 1s -smooth -size 160x120 -at 500"
	d := newGPU(t)
	want := d.rendered(args)
	p := d.spied(args)
	centred := framed(want, 320, 240)
	p.shows("the window", centred)

	d.run("touch lose")
	p.says("lost for lose\nopengl texture of 160x120")
	p.shows("the picture after a reset", centred)

	d.run("touch lose-in-frame")
	d.write("red.png", testkit.Flat(320, 240, testkit.Red))
	cover := d.start("SDL_RENDER_DRIVER= exec fxdemo -kiosk red.png")
	cover.shows("the cover", d.load("red.png"))
	d.xdotool("key q")
	cover.ends(0)
	p.says("lost for lose-in-frame\nopengl texture of 160x120")
	p.shows("the uncovered window", centred)

	d.xdotool("search --name fxdemo$ windowmove 0 60 windowsize 320 120")
	d.xdotool("search --name fxdemo$ windowmove 80 0 windowsize 160 240")
	p.shows("the picture between bars", centred)
	d.xdotool("search --name fxdemo$ windowmove 0 0 windowsize 320 240")
	large := image.NewRGBA(image.Rect(0, 0, 320, 240))
	draw.BiLinear.Scale(large, large.Rect, want, want.Bounds(), draw.Src, nil)
	p.await("the picture at twice the size", func() bool {
		gap, _ := testkit.Difference(d.screenshot(), large)
		return gap <= 2
	})
}

func TestOpenGLFollowsTheDisplaysModeWhileItPlays(t *testing.T) {
	const show = "-kiosk fond1.bmp fond2.bmp -hold 500 -over 200 -caption"
	d := newGPU(t).needs("xrandr")
	d.run("xrandr --newmode small 5 200 201 202 203 100 101 102 103; xrandr --addmode screen small")
	p := d.spied(show)
	for _, mode := range []struct{ name, size string }{
		{"320x240", "320x240"}, {"small", "200x100"}, {"320x240", "320x240"},
	} {
		d.run("xrandr --output screen --mode " + mode.name)
		p.showsInCorner("a stage of "+mode.size, d.rendered(show+" -at 800 -size "+mode.size))
	}
}

// showsInCorner is for a display that is smaller than its frame buffer.
func (p *process) showsInCorner(what string, want image.Image) {
	p.t.Helper()
	p.await(what, func() bool {
		gap, _ := testkit.Difference(p.screenshot().SubImage(want.Bounds()), want)
		return gap == 0
	})
}
