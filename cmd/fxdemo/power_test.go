//go:build linux

package main

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

const atNight = "-kiosk 1.png -off 23:00-07:00 -now '2026-12-24 22:59:58'"

func (d *desk) script(name, body string) {
	testkit.Write(d.t, d.folder, name, []byte("#!/bin/sh\n"+body+"\n"))
	d.run("chmod +x " + name)
}

func (d *desk) read(name string) string { return contentOf(filepath.Join(d.folder, name)) }

func (p *process) switches(words string) {
	p.t.Helper()
	p.await("the panel to go "+words, func() bool {
		return strings.Join(strings.Fields(p.read("calls")), " ") == words
	})
}

func TestPowerFollowsTheNight(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ body, log string }{
		"works": {"", "off until 07:00"},
		"fails": {"echo no panel; exit 4", "./panel off: exit status 4: no panel"},
		"hangs": {"[ -e hung ] || { touch hung; sleep 1000; }", "./panel off: stopped after 20s"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newWall(t)
			d.script("panel", "echo $1 >>calls\n"+test.body)
			p := d.fxdemo(atNight + " -power ./panel")
			p.switches("off")
			p.showsColour(testkit.Black)
			d.xdotool("key a")
			p.showsColour(testkit.Red)
			p.switches("off on")
			p.says(test.log)
			p.signal(syscall.SIGTERM).ends(0).switches("off on on")
		})
	}
}

// saverSource prints 1 while X's own screensaver is on.
const saverSource = `
#include <stdio.h>
struct info { unsigned long window; int state, kind; unsigned long until, idle, mask; } info;
void *XOpenDisplay(char *);
unsigned long XDefaultRootWindow(void *);
int XScreenSaverQueryInfo(void *, unsigned long, struct info *);
int main(void) {
	void *display = XOpenDisplay(0);
	XScreenSaverQueryInfo(display, XDefaultRootWindow(display), &info);
	printf("%d", info.state);
}
`

func TestTheDisplayMaySleepOnlyAtNightOrUnderAScreensaver(t *testing.T) {
	t.Parallel()
	begin := func(t *testing.T, args string) (_ *process, asleep func() bool) {
		d := newWall(t).needs("xset")
		d.env = append(d.env, "DBUS_SESSION_BUS_ADDRESS=disabled:")
		d.compile(saverSource, "-o saver -l:libXss.so.1 -l:libX11.so.6")
		p := d.fxdemo(args)
		p.await("its window", func() bool {
			return contentOf(d.run("xdotool search --onlyvisible --name fxdemo$ || true").stdout) != ""
		})
		d.run("xset s 2 s reset")
		return p, func() bool { return contentOf(d.run("./saver").stdout) == "1" }
	}
	staysAwake := func(p *process, asleep func() bool) {
		p.showsColour(testkit.Red)
		if time.Sleep(3 * time.Second); asleep() {
			p.t.Error("the display sleeps during the show")
		}
	}
	t.Run("day", func(t *testing.T) { staysAwake(begin(t, "-kiosk 1.png")) })
	t.Run("night", func(t *testing.T) {
		p, asleep := begin(t, atNight)
		p.await("sleep", asleep)
		p.xdotool("key a")
		staysAwake(p, asleep)
	})
	t.Run("screensaver", func(t *testing.T) {
		p, asleep := begin(t, "-kiosk 1.png -screensaver")
		p.await("sleep", asleep)
	})
}

func TestThePowerScript(t *testing.T) {
	t.Parallel()
	const cec = "cec-ctl --device cec0 --playback\ncec-ctl --device cec0 --to 0 "
	for _, test := range []struct {
		env, state, calls, light string
		status                   int
	}{
		{"DISPLAY=:0", "off", cec + "--standby\nddcutil --noverify setvcp D6 4\nxset dpms force off", "4", 0},
		{"DISPLAY=:0 WAYLAND_DISPLAY=w", "on", "wlopm --on *\nddcutil --noverify setvcp D6 1\n" + cec +
			"--image-view-on\ncec-ctl --device cec0 --to 0 --active-source phys-addr=2.0.0.0", "0", 0},
		{"SWAYSOCK=s FXDEMO_POWER='wlroots backlight'", "off", "swaymsg --quiet output * dpms off", "4", 0},
		{"FXDEMO_POWER=cec SAYS='Tx, Not Acknowledged (4), Max Retries'", "off", cec + "--standby", "", 1},
		{"FXDEMO_POWER=x DISPLAY=:0 SAYS='server does not have extension for dpms option'", "on",
			"xset dpms force on", "", 1},
		// A television that has dropped hotplug, and a socket with nothing in it.
		{"FXDEMO_POWER=cec ASLEEP=1", "on", cec + "--image-view-on\n" + cec +
			"--active-source phys-addr=2.0.0.0", "", 0},
		{"FXDEMO_POWER=cec ASLEEP=1 SAYS='Tx, Not Acknowledged (4)'", "on", cec + "--image-view-on", "", 1},
		{"FXDEMO_POWER=cec ASLEEP=1", "off", "cec-ctl --device cec0 --playback", "", 1},
		{"FXDEMO_POWER='x wlroots'", "on", "", "", 1},
		{"", "sideways", "", "", 2},
	} {
		d := newSerialDesk(t)
		d.run("mkdir mocks light; touch cec0 light/bl_power")
		for _, name := range []string{"xset", "wlopm", "swaymsg", "ddcutil", "cec-ctl"} {
			d.script("mocks/"+name, `echo "${0##*/} $*" >>calls; printf %s "$SAYS"
				place=2.0.0.0; [ -z "$ASLEEP" ] || grep -q image-view-on calls || place=f.f.f.f
				[ "$3" != --playback ] || printf '\n\tPhysical Address           : %s\n' $place`)
		}
		d.start("PATH=$PWD/mocks:$PATH SWAYSOCK= FXDEMO_POWER= FXDEMO_CEC=cec0 FXDEMO_BACKLIGHT=light " +
			test.env + " sh fxdemo-power " + test.state).ends(test.status)
		calls, light := strings.TrimSpace(d.read("calls")), strings.TrimSpace(d.read("light/bl_power"))
		if calls != test.calls || light != test.light {
			t.Errorf("%s %s sets the backlight to %q and calls\n%s\nwant %q and\n%s",
				test.env, test.state, light, calls, test.light, test.calls)
		}
	}
}
