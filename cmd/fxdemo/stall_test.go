//go:build linux

package main

import (
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// lease makes opening a file hang, as a dead share does. It returns what reports
// whether someone is waiting for it.
func (d *desk) lease(name string) (awaited func() bool) {
	signal.Ignore(syscall.SIGIO)
	file, err := os.OpenFile(filepath.Join(d.folder, name), os.O_RDWR, 0)
	testkit.Must(d.t, err)
	d.t.Cleanup(func() { _ = file.Close() })
	if _, err := unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_WRLCK); err != nil {
		d.t.Skip("this file system has no leases:", err)
	}
	return func() bool {
		kind, _ := unix.FcntlInt(file.Fd(), unix.F_GETLEASE, 0)
		return kind != unix.F_WRLCK
	}
}

func TestAFileThatStallsIsGivenUp(t *testing.T) {
	d := newWall(t)
	d.run("cp ?*.png show")
	d.lease("show/2.png")
	p := d.fxdemo("-kiosk show -hold 1h -over 100")
	p.showsColour(testkit.Red)
	p.signal(syscall.SIGUSR1).showsColour(testkit.Blue)
	p.signal(syscall.SIGTERM).ends(0)

	p = d.fxdemo("-kiosk show -hold 200 -over 100")
	p.says("show/2.png: no answer for 10s; skipped")
	p.showsColour(testkit.Blue)
	p.showsColour(testkit.Red)
}

func TestSignalsGetThroughAStalledRead(t *testing.T) {
	t.Parallel()
	for args, status := range map[string]int{
		"-fade 1.png 2.png 1.png": 0, "-fade 1.png 1.png 2.png -o a.gif": 1, "-kiosk . -size 32x18 -o a.gif": 1,
	} {
		t.Run(args, func(t *testing.T) {
			d := newWall(t)
			awaited := d.lease("2.png")
			p := d.fxdemo(args)
			p.await("the read", awaited)
			if p.signal(syscall.SIGTERM).ends(status); status == 1 {
				p.says("interrupted")
			}
		})
	}
}

func TestNobodyReadingStopsNothing(t *testing.T) {
	d := newWall(t)
	address := filepath.Join(t.TempDir(), "notify")
	deaf, err := net.ListenPacket("unixgram", address)
	testkit.Must(t, err)
	defer deaf.Close()
	d.env = append(d.env, "NOTIFY_SOCKET="+address, "WATCHDOG_USEC=1000")
	d.run("cp ?*.png show; mkfifo log")
	reader, err := unix.Open(filepath.Join(d.folder, "log"), unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	for err == nil {
		_, err = unix.Write(reader, []byte{0})
	}
	p := d.fxdemo("-kiosk show -hold 100 -over 300 2>log")
	lap := func() {
		p.showsColour(testkit.Red)
		p.signal(syscall.SIGHUP).showsColour(testkit.Green)
		p.showsColour(testkit.Blue)
	}
	lap()
	testkit.Must(t, unix.Close(reader))
	lap()
	p.signal(syscall.SIGTERM).ends(0)
}
