package kiosk

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// stall makes opening a file hang, as a dead share does.
func stall(t *testing.T, path string) (release func()) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	testkit.Must(t, err)
	release = func() { _ = file.Close() }
	t.Cleanup(release)
	testkit.Await(t, "a lease", func() bool {
		_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_WRLCK)
		return !errors.Is(err, unix.EAGAIN)
	})
	if err != nil {
		t.Skip("this file system has no leases:", err)
	}
	return release
}

func TestWakingDoesNotWaitForADeadDisk(t *testing.T) {
	r := newRig(t, "")
	paint(t, "p/blue")
	paint(t, "p/green")
	release := stall(t, "p/green") // before it can be loaded ahead
	w := r.inSession("p -hold 1h")
	w.send(show.Command{Verb: show.Sleep})
	w.pass(0)
	w.pass(time.Second)
	stall(t, "p/blue")

	w.send(show.Command{Verb: show.Wake})
	if w.session.Status().Asleep {
		t.Error("it still says that it sleeps")
	}
	for _, d := range []time.Duration{0, laterWait, skipFade} {
		w.pass(d)
	}
	if w.status.Scene != "blue" || w.screen.RGBAAt(4, 3) != testkit.Blue {
		t.Fatalf("it wakes on %q", w.status.Scene)
	}
	passed := func() int { return strings.Count(r.log.String(), "p/green: no answer yet; passed over") }
	w.send(show.Command{Verb: show.Next})
	testkit.Await(t, "the log line", func() bool { w.pass(tick); return passed() > 0 })
	for range 50 {
		w.send(show.Command{Verb: show.Next})
		w.pass(tick)
	}
	if passed() != 1 || w.screen.RGBAAt(4, 3) != testkit.Blue {
		t.Errorf("it shows %v; log:\n%s", w.screen.RGBAAt(4, 3), r.log.String())
	}
	release()
	testkit.Await(t, "the file", func() bool { w.pass(time.Minute); return w.status.Scene == "green" })
}
