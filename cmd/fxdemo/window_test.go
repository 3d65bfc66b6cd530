//go:build linux

package main

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// framed returns a picture in the middle of a black screen.
func framed(img image.Image, width, height int) image.Image {
	screen := testkit.Flat(width, height, testkit.Black)
	draw.Draw(screen, img.Bounds().Add(screen.Rect.Size().Sub(img.Bounds().Size()).Div(2)), img, image.Point{}, draw.Src)
	return screen
}

func TestTheSampleFadeInAWindow(t *testing.T) {
	t.Parallel()
	for name, env := range map[string][]string{"surface": nil, "renderer": {"SDL_RENDER_DRIVER=opengl"}} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t).withDisplay("800x600")
			d.env = append(d.env, env...)
			p := d.fxdemo(sampleFade + " 1s 50 -frame 100 -for 1h")
			p.shows("pass 100", d.rendered(sampleFade+" -frame 100"))
			d.xdotool("key Right Right Left")
			p.shows("pass 101", d.rendered(sampleFade+" -frame 101"))
			d.xdotool("key space")
			p.shows("the second picture", d.load("fond2.bmp"))
			d.xdotool("key s")
			p.says("saved fxdemo-0001.png")
			d.xdotool("key Escape")
			p.ends(0)
			if gap, _ := testkit.Difference(d.load("fxdemo-0001.png"), d.load("fond2.bmp")); gap != 0 {
				t.Errorf("the screenshot is off by %d", gap)
			}
		})
	}
}

func TestWaysToEnd(t *testing.T) {
	d := newDesk(t).withDisplay("800x600")
	d.fxdemo(sampleFade + " 300 -stats").ends(0).says(" late=")
	d.fxdemo("-tunnel -for 300").ends(0)
	d.fxdemo("-tunnel -display 3").ends(2).says("choose from 0 (")
	for signal, name := range map[os.Signal]string{syscall.SIGINT: "fond1.bmp", syscall.SIGTERM: "fond2.bmp"} {
		p := d.fxdemo("-fade " + name + " " + name + " transition.bmp 200 -loop")
		p.shows(name, d.load(name))
		p.signal(signal).ends(0)
	}
}

func TestTheWindowKeepsThePicturesShape(t *testing.T) {
	const tunnel = "-tunnel -frame 7"
	d := newDesk(t).withDisplay("640x360")
	p := d.fxdemo(tunnel + " -fullscreen -rotate 90")
	p.shows("the turned tunnel", d.rendered(tunnel+" -size 360x640 -rotate 90"))
	d.xdotool("key q")
	p.ends(0)

	d.write("red.png", testkit.Flat(120, 90, testkit.Red))
	p = d.fxdemo("-fade red.png red.png red.png -frame 0")
	small := framed(testkit.Flat(120, 90, testkit.Red), 640, 360)
	large := framed(testkit.Flat(480, 360, testkit.Red), 640, 360)
	p.shows("the window", small)
	d.xdotool("key f")
	p.shows("fullscreen", large)
	d.xdotool("key f")
	p.shows("the window again", small)
	d.xdotool("search --name fxdemo windowsize 640 180 windowmove 0 90")
	p.shows("the resized window", framed(testkit.Flat(240, 180, testkit.Red), 640, 360))
}

// reproduces asks the studio for its command, and checks that the command has
// the given words and draws what is on screen.
func (p *process) reproduces(words string) {
	p.t.Helper()
	p.xdotool("key c")
	p.says(words)
	lines := strings.Split(strings.TrimSpace(contentOf(p.stdout)), "\n")
	p.shows("what the command draws", p.rendered(strings.TrimPrefix(lines[len(lines)-1], "fxdemo")))
}

func TestTheStudiosKeys(t *testing.T) {
	d := newDesk(t).withDisplay("400x300")
	d.write("schema.png", testkit.Flat(9, 9, testkit.Red))
	p := d.fxdemo("-fade fond1.bmp fond2.bmp schema.png -inspect")
	p.await("the window", func() bool { return d.screenshot().RGBAAt(399, 0) != testkit.Black })
	d.xdotool("key s")
	p.says("saved")
	from := d.rendered(sampleFade + " -size 400x300 -frame 0")
	if gap, _ := testkit.Difference(d.load("fxdemo-0001.png"), from); gap != 0 {
		t.Error("the overlay is in the screenshot")
	}

	d.xdotool("key v v v i")
	p.shows("the schema", testkit.Flat(400, 300, testkit.White))
	d.run("echo broken >schema.png")
	p.says("schema.png: not a picture")
	p.shows("the last good schema", testkit.Flat(400, 300, testkit.White))
	d.write("schema.png", testkit.Flat(9, 9, testkit.Blue))
	p.shows("the new schema", testkit.Flat(400, 300, testkit.Black))

	d.xdotool("key i v v v l n b b mousemove 108 269 click 1 mousemove 9 9 key i")
	p.reproduces("builtin:wipe-right 5s -smooth -invert -view result -size 400x300")
	isFrom := func(img image.Image, x int) bool { return img.At(x, 10) == color.RGBAModel.Convert(from.At(x, 10)) }
	if screen := d.screenshot(); !isFrom(screen, 10) || isFrom(screen, 390) {
		t.Error("the middle of the timeline is not half way through a wipe from the right")
	}
}

func TestTheMouseTurnsTheCube(t *testing.T) {
	d := newDesk(t).withDisplay("400x300")
	p := d.fxdemo("-quad3d -frame 0")
	p.shows("the cube", d.rendered("-quad3d -size 400x300 -frame 0"))
	d.xdotool("mousemove 200 150 mousedown 1 mousemove 150 150 mouseup 1 click 4 key d")
	p.reproduces("focal=1050 turn=0,30,0 hidden=sort")
}
