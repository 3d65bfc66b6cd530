//go:build linux

package browser

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"
)

func (f *frame) wantHidden(names ...string) {
	f.t.Helper()
	answer := f.call("GET", "files?hidden")
	missing := strings.Count(answer, `"hidden":true`) != len(names)
	for _, name := range names {
		missing = missing || !strings.Contains(answer, name)
	}
	if missing {
		f.t.Fatalf("want %q hidden, and have %s", names, answer)
	}
}

// settle lets a preview stand for longer than anyone takes to react to it.
func settle() { time.Sleep(time.Second) }

func upright(t *testing.T, n int) []byte {
	wide, err := png.Decode(bytes.NewReader(landscape(n)))
	must(t, err)
	var encoded bytes.Buffer
	must(t, png.Encode(&encoded, wide.(*image.RGBA).SubImage(image.Rect(300, 0, 660, 540))))
	return encoded.Bytes()
}

func TestTapsDoWhatTheySeemTo(t *testing.T) {
	f := newFrame(t)
	f.paint("Alps Bay Canyon Dusk")
	f.write("show/Left.png", upright(t, 4))
	f.write("show/Right.png", upright(t, 5))
	f.flags += " -pairs"
	f.start()
	n := newNetwork(t, f)
	p := newPhone(t, n.URL+"/#key="+f.key())
	p.await("$('#hide').disabled", "false")

	// The show moves on, and the preview is late.
	n.set(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if strings.HasSuffix(r.URL.Path, "screen.jpg") {
			drop()
		}
		pass.ServeHTTP(w, r)
	})
	settle()
	f.call("POST", "next")
	f.says("status", "Bay.png")
	p.value("[$('#hide').click(), $('#hide').click()]")
	p.sees("Hid Alps.png")
	f.wantHidden("Alps.png")
	n.mend()
	p.sees("4 scenes")
	p.tap("Undo")
	p.sees("Brought back Alps.png")
	f.wantHidden()

	// The first of two taps is the slower to arrive.
	second := make(chan struct{})
	p.tap("Pictures")
	p.await(tiles+".length", "6")
	first := p.value("$('[title=\"Canyon.png\"]').parentNode.dataset.id")
	n.set(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		switch {
		case strings.HasSuffix(r.URL.Path, first+"/show"):
			select {
			case <-second:
			case <-r.Context().Done():
			}
		case strings.HasSuffix(r.URL.Path, "/show"):
			defer close(second)
		}
		pass.ServeHTTP(w, r)
	})
	p.tap("Show Canyon.png")
	p.tap("Show Right.png")
	const ringed = "$$('.picture[aria-current=true]').map(e => e.title)"
	p.await(ringed, "Left.png,Right.png")
	n.mend()
	settle()
	p.await(ringed+" + $('#toast').innerText.includes('Canyon')", "Left.png,Right.pngfalse")

	p.tap("Screen")
	p.await(scene, "Left.png")
	settle()
	p.tap("Hide this picture")
	p.sees("Hide which one?")
	p.inspect("which")
	p.tap("Hide Right.png")
	p.sees("Hid Right.png")
	f.wantHidden("Right.png")

	// The request waits in the frame's own socket.
	must(t, f.running.Process.Signal(syscall.SIGSTOP))
	p.tap("Pause")
	time.Sleep(3500 * time.Millisecond)
	must(t, f.running.Process.Signal(syscall.SIGCONT))
	p.sees("so it was not done")
	if status := f.call("GET", "status"); !strings.Contains(status, `"paused":false`) {
		t.Errorf("the status is %s", status)
	}
}

func TestTilesStayUnderTheFinger(t *testing.T) {
	const soon = 200 * time.Millisecond
	f := newFrame(t)
	f.paint("Alps Bay Canyon Dusk")
	f.start()
	p := newPhone(t, f.link())
	p.tap("Pictures")
	p.tap("Hide Bay.png")
	p.sees("Hidden (1)")
	p.tapAgain(soon)
	p.tap("Hide Canyon.png")
	p.sees("Hid Canyon.png")
	f.wantHidden("Bay.png", "Canyon.png")

	p.tap("Hidden (2)")
	p.await(tiles, "Bay.png,Canyon.png")
	p.tap("Bring back Bay.png")
	p.sees("Brought back Bay.png")
	p.sees("Hidden (1)")
	p.await(tiles, "Bay.png,Canyon.png")
	p.tapAgain(time.Second)
	p.sees("Hid Bay.png")
	f.wantHidden("Bay.png", "Canyon.png")
	p.tap("Hidden (2)")

	p.tap("Show Dusk.png")
	f.says("status", "Dusk.png")
	p.tap("Shown lately")
	p.await(tiles, "Dusk.png,Alps.png")
	p.tap("Show Alps.png")
	p.await("$('#update').className + "+tiles, "Dusk.png,Alps.png")
	p.inspect("held")
	p.tap("Update")
	p.await(tiles, "Alps.png,Dusk.png")

	p.tap("In order")
	p.await(tiles+".length", "4")
	must(t, os.Remove(f.path("show/Bay.png")))
	p.sees("Gone")
	p.await(tiles, "Alps.png,Bay.png,Canyon.png,Dusk.png")
}
