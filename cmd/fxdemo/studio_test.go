//go:build linux

package main

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/fxdemo/fxdemo/internal/output/ui"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func (d *desk) drag(x, y int, names ...string) {
	d.t.Helper()
	if d.read("drag") == "" {
		d.compile(contentOf("testdata/drag.c"), "-o drag -lX11")
	}
	var uris string
	for _, name := range names {
		uris += (&url.URL{Scheme: "file", Path: filepath.Join(d.folder, name)}).String() + "\r\n"
	}
	d.run(fmt.Sprintf("xdotool mousemove %d %d && ./drag %[1]d %[2]d '%s'", x, y, uris))
}

func (p *process) isCalled(title string) {
	p.t.Helper()
	p.await("the title "+title, func() bool {
		names := contentOf(p.run("xdotool search --onlyvisible --name fxdemo$ getwindowname || true").stdout)
		return strings.Contains(names, title+" – fxdemo")
	})
}

// The window is 800x600, and fills the display. A stand-in answers for the system's dialogs.
func TestTheStudiosJobWithTheMouseAlone(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg", "xdotool").withDisplay("800x600")
	d.run("mkdir bin; mv red.png 'Café 100%.png'")
	d.script("bin/zenity", `while [ "$1" != --filename ]; do shift; done; echo "$2"`)
	d.env = append(d.env, "XDG_CONFIG_HOME="+d.folder)
	p := d.start("PATH=$PWD/bin:$PATH exec fxdemo -loop --")
	p.isCalled("Demo")
	d.drag(200, 300, "Café 100%.png", "green.png")
	p.isCalled("Café 100%.png, green.png, builtin:clouds")
	d.drag(730, 70, "blue.png") // on the second well
	p.isCalled("Café 100%.png, blue.png, builtin:clouds")

	d.xdotool("mousemove 650 170 click 1")
	p.isCalled("set:lively, set:all")
	d.xdotool("mousemove 100 130 click 1")
	p.isCalled("blue.png, builtin:ripples")
	d.xdotool("mousemove 680 219 mousedown 1 mousemove 634 219 mouseup 1") // the length
	d.xdotool("mousemove 580 567 click 1")
	p.await("the preset", func() bool { return d.read("fxdemo/transitions/ripples-warp.transition") != "" })
	d.xdotool("mousemove 720 567 click 1 mousemove 230 382 click 1 mousemove 620 425 click 1")
	p.await("the video", func() bool { return d.read("Café 100%.mp4") != "" })
	p.signal(syscall.SIGTERM).ends(0)

	d.run("fxdemo 'Café 100%.png' blue.png fxdemo/transitions/ripples-warp.transition 500 -size 854x480 -o again.mp4")
	if d.read("again.mp4") != d.read("Café 100%.mp4") {
		t.Error("the video is not the one that the preset gives")
	}
}

func TestAStudioSlideshowExportsWithADroppedSong(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg", "xdotool").withDisplay("800x600")
	d.run("mkdir bin photos; cp red.png blue.png photos; ffmpeg -v error -f lavfi -i sine=440:d=3 song.wav")
	d.script("bin/zenity", "echo show")
	d.env = append(d.env, "SDL_AUDIODRIVER=dummy")
	p := d.start("PATH=$PWD/bin:$PATH exec fxdemo photos -hold 500 -over 500")
	p.isCalled("photos")
	d.drag(200, 300, "song.wav")
	p.await("the studio", func() bool { return d.screenshot().RGBAAt(600, 555) == ui.Accent })
	d.xdotool("key ctrl+e Left Left Return")
	p.await("the video", func() bool { return d.read("show.mp4") != "" })
	if heard := testkit.Hear(t, filepath.Join(d.folder, "show.mp4")); heard.Level(440, 0.7) < 0.01 {
		t.Errorf("its %v s have no song", heard.Seconds())
	}
}

func TestAnOrdinaryGradientGetsAdvice(t *testing.T) {
	d := newWorkshop(t)
	d.write("ramp.png", painted(256, 144, func(x, _ int) int { return x }))
	d.run("fxdemo -fade red.png blue.png ramp.png 5000 50 -at 0 -o x.png").says("s of its 5s: -smooth uses the whole time")
	quiet := d.run("fxdemo -samples . && fxdemo -fade fond1.bmp fond2.bmp transition.bmp 5000 50 -at 0 -o x.png")
	d.wants("advice on the sample", contentOf(quiet.stderr), "")
}
