//go:build linux

package browser

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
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
	p.inspect("undo")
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
	p.await(ringed, "Left.png,Right.png")

	p.tap("Screen")
	p.await(scene, "Left.png")
	settle()
	p.tap("Hide this picture")
	p.sees("Hide which one?")
	p.inspect("which")
	settle()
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
