//go:build linux

package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func (d *desk) needs(programs ...string) *desk {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			d.t.Skip(program, "is not installed: scripts/test installs it")
		}
	}
	return d
}

func (d *desk) withManager() *desk {
	d.needs("openbox", "xprop").start("exec openbox").await("the window manager", func() bool {
		return strings.Contains(contentOf(d.run("xprop -root").stdout), "_NET_SUPPORTED")
	})
	return d
}

func TestTheStageFollowsTheDisplaysMode(t *testing.T) {
	t.Parallel()
	const show = "-kiosk fond1.bmp -caption"
	for _, managed := range []bool{false, true} {
		d := newSerialDesk(t).needs("xrandr").withDisplay("640x360")
		if managed {
			d.withManager()
		}
		d.run("xrandr --newmode small 5 320 321 322 323 240 241 242 243; xrandr --addmode screen small; xrandr " +
			"--output screen --mode small")
		p := d.fxdemo(show)
		small := d.rendered(show + " -size 320x240 -at 0")
		p.await("the small stage", func() bool { // the frame buffer keeps its size
			gap, _ := testkit.Difference(d.screenshot().SubImage(small.Bounds()), small)
			return gap == 0
		})
		d.run("xrandr --output screen --mode 640x360")
		p.shows("the large stage", d.rendered(show+" -size 640x360 -at 0"))
	}
}

func TestFullscreenAndBackLeavesTheWindowInPlace(t *testing.T) {
	d := newWall(t).withManager()
	p := d.fxdemo("-fade 1.png 1.png 1.png -frame 0 -size 160x90")
	red := func() (count, first int) {
		pixels := testkit.RGB(d.screenshot())
		for i := len(pixels) - 3; i >= 0; i -= 3 {
			if string(pixels[i:i+3]) == "\xff\x00\x00" {
				count, first = count+1, i
			}
		}
		return count, first
	}
	var corner int
	p.await("the window", func() (shown bool) {
		count, first := red()
		corner = first
		return count == 160*90
	})
	d.xdotool("key f")
	p.showsColour(testkit.Red)
	d.xdotool("key f")
	p.await("the window where it was", func() bool {
		count, first := red()
		return count == 160*90 && first == corner
	})
}

func TestKeysOnOtherLayouts(t *testing.T) {
	const period, six, c = " 59", " 15", " 54" // X's codes for where AZERTY has them
	d := newDesk(t).needs("setxkbmap").withDisplay("400x300")
	for layout, keys := range map[string]string{
		"fr": "keydown 50 key" + period + " keyup 50 key" + six, "ru": "key 60", "gr": "key 60",
	} {
		d.run("xdotool key 50; setxkbmap " + layout)
		p := d.fxdemo("-tunnel -frame 7")
		p.shows("the tunnel", d.rendered("-tunnel -frame 7 -size 400x300"))
		d.xdotool(keys + " key" + c)
		p.says("-frame 8")
		d.xdotool("key " + map[bool]string{true: "38", false: "24"}[layout == "fr"])
		p.ends(0)
	}
}

func TestTheUsersMemoryLimitStands(t *testing.T) {
	d := newWall(t)
	d.env = append(d.env, "GODEBUG=gcpacertrace=1,gctrace=1", "GOMEMLIMIT=1MiB", "GOGC=off")
	// With GOGC off, only the limit can start a collection that was not asked for.
	p := d.fxdemo("-kiosk 1.png 2.png -hold 0 -over 50")
	p.await("collections under the limit", func() bool {
		trace := contentOf(p.stderr)
		forced := strings.Count(trace, "(forced)")
		return forced > 20 && strings.Count(trace, "\ngc ") > 3*forced
	})
}
