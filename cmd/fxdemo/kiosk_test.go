//go:build linux

package main

import (
	"image/color"
	"net"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func newWall(t *testing.T) *desk {
	d := newDesk(t).withDisplay("320x180")
	for name, c := range map[string]color.RGBA{"1.png": testkit.Red, "2.png": testkit.Green, "10.png": testkit.Blue} {
		d.write(name, testkit.Flat(32, 18, c))
	}
	d.run("mkdir show")
	return d
}

func (p *process) showsColour(c color.RGBA) {
	p.t.Helper()
	p.shows("a flat picture", testkit.Flat(320, 180, c))
}

func TestKioskFollowsItsFolder(t *testing.T) {
	d := newWall(t)
	p := d.fxdemo("-kiosk show -hold 300 -over 100")
	notice := func() bool {
		corner := d.screenshot().RGBAAt(0, 0)
		return corner != testkit.Black && max(corner.R, corner.G, corner.B) < 50
	}
	p.await("the notice", notice)
	d.run("cp 1.png show; head -c 50 2.png >show/2.png")
	p.showsColour(testkit.Red)
	p.says("show/2.png: truncated PNG")
	d.run("cp 2.png show")
	p.showsColour(testkit.Green)
	d.run("mv show pulled")
	p.await("the notice again", notice)
	d.run("mkdir show; cp 10.png show")
	p.showsColour(testkit.Blue)
	p.signal(syscall.SIGTERM).ends(0)
}

func TestKioskAsAService(t *testing.T) {
	d := newWall(t)
	address := filepath.Join(t.TempDir(), "notify")
	systemd, err := net.ListenPacket("unixgram", address)
	testkit.Must(t, err)
	defer systemd.Close()
	states := make(chan string, 10_000)
	go func() { // a sender waits while the socket's short queue is full
		for buffer := make([]byte, 64); ; {
			n, _, err := systemd.ReadFrom(buffer)
			if err != nil {
				return
			}
			states <- string(buffer[:n])
		}
	}()
	hears := func(want string) {
		t.Helper()
		for timeout := time.After(longestWait); ; {
			select {
			case state := <-states:
				if state == want {
					return
				}
			case <-timeout:
				t.Fatalf("systemd never heard %s", want)
			}
		}
	}
	d.env = append(d.env, "NOTIFY_SOCKET="+address, "WATCHDOG_USEC=600000")
	d.run(`cp ?*.png show; printf 'hold = "1h"\nover = 100\n[[scene]]\npictures = "show"' >a.toml`)

	p := d.fxdemo("-kiosk a.toml")
	hears("READY=1")
	hears("WATCHDOG=1")
	p.showsColour(testkit.Red)
	p.signal(syscall.SIGUSR1).showsColour(testkit.Green)
	d.xdotool("key Right")
	p.showsColour(testkit.Blue)
	p.signal(syscall.SIGUSR2).showsColour(testkit.Green)
	p.signal(syscall.SIGHUP).says("reloading")

	cover := d.fxdemo("-fade 1.png 1.png 1.png -frame 0 -fullscreen")
	cover.showsColour(testkit.Red)
	cover.signal(syscall.SIGTERM).ends(0)
	p.showsColour(testkit.Green) // a held picture is painted again

	d.run("echo hodl = 1 >a.toml")
	p.says("the last good playlist goes on")
	d.run(`printf '[[scene]]\npictures = "10.png"' >a.toml`)
	p.showsColour(testkit.Blue)
	p.signal(syscall.SIGTERM).ends(0)
	hears("STOPPING=1")
}
