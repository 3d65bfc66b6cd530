//go:build linux

package main

import (
	"fmt"
	"os"
	"testing"
)

// newWayland fills a display of 400x300 pixels with weston, whose headless back end crashes SDL 2.26.
func newWayland(t *testing.T, scale int) *desk {
	d := newDesk(t).needs("weston", "xdotool").withDisplay("400x300")
	sockets := t.TempDir()
	d.env = append(d.env, "XDG_RUNTIME_DIR="+sockets)
	weston := d.start(fmt.Sprintf("exec weston --no-config --backend=x11-backend.so --shell=kiosk-shell.so "+
		"--use-pixman --socket=w --scale=%d --width=%d --height=%d",
		scale, 400/scale, 300/scale))
	weston.await("its socket", func() bool {
		_, err := os.Stat(sockets + "/w")
		return err == nil
	})
	d.env = append(d.env, "WAYLAND_DISPLAY=w", "SDL_VIDEODRIVER=wayland")
	return d
}

func TestWaylandShowsWhatIsExported(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		scale, degrees int
		size           string
	}{{1, 0, "400x300"}, {2, 90, "300x400"}} {
		t.Run(fmt.Sprint(test.scale, " ", test.degrees), func(t *testing.T) {
			d := newWayland(t, test.scale)
			p := d.playsToTheHalt(test.degrees, test.size)
			d.xdotool("key q")
			p.ends(0)
		})
	}
}

func TestAWaylandKioskHasEveryPixelAndFollowsTheMode(t *testing.T) {
	const show = "-kiosk fond1.bmp fond2.bmp -hold 500 -over 200 -caption"
	t.Parallel()
	for _, scale := range []int{1, 2} {
		t.Run(fmt.Sprint("scale ", scale), func(t *testing.T) {
			d := newWayland(t, scale)
			p := d.spied(show)
			p.shows("the second picture", d.rendered(show+" -at 800 -size 400x300"))
			if scale == 1 { // weston resizes only an unscaled output
				d.run("xdotool windowsize $(xdotool search --onlyvisible --name '' | tail -n 1) 240 160")
				p.showsInCorner("a smaller stage", d.rendered(show+" -at 800 -size 240x160"))
			}
		})
	}
}
