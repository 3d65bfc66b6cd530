//go:build linux

package browser

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestPhotosOutlastADropAndAGuestIsToldWhatArrived(t *testing.T) {
	f := newFrame(t)
	f.start()
	must(t, os.Remove(f.path("inbox")))
	n := newNetwork(t, f)
	guest := newPhone(t, n.URL+"/"+regexp.MustCompile(`#key=\w+`).FindString(f.call("POST", "guests")))
	var photos []string
	for i := range 6 {
		photos = append(photos, f.write(fmt.Sprintf("%d.png", i), landscape(i)))
	}

	// The second photo arrives, but its answer does not, and then nothing does for 2 s.
	var uploads, downUntil atomic.Int64
	n.set(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if time.Now().UnixNano() < downUntil.Load() {
			drop()
		}
		if strings.HasSuffix(r.URL.Path, "/pictures") && uploads.Add(1) == 2 {
			pass.ServeHTTP(httptest.NewRecorder(), r)
			downUntil.Store(time.Now().Add(2 * time.Second).UnixNano())
			drop()
		}
		pass.ServeHTTP(w, r)
	})
	guest.send(photos[:3]...)
	guest.await("$('#sent').textContent", "3 files sent")
	if arrived, err := os.ReadDir(f.path("inbox")); len(arrived) != 3 {
		t.Errorf("the inbox has %v: %v", arrived, err)
	}

	uploads.Store(0)
	n.set(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/pictures") && uploads.Add(1) == 2 {
			f.call("DELETE", "guests")
		}
		pass.ServeHTTP(w, r)
	})
	guest.send(photos[3:]...)
	guest.sees("1 of your 3 files had arrived")
	guest.await("$$('#arrivals li').map(e => e.className)", "good,bad,bad")
	guest.inspect("revoked")
}

func TestAnUploadIsReportedAsItWent(t *testing.T) {
	f := newFrame(t)
	f.paint("Alps Bay Canyon")
	f.start()
	n := newNetwork(t, f)
	p := newPhone(t, n.URL+"/#key="+f.key())
	p.tap("Hide this picture")
	p.sees("Hid Alps.png")
	p.send(f.write("Copy.png", landscape(0)))
	p.await("$('#sent').textContent", "0 files sent, 1 hidden")
	p.sees("Not shown: this picture has been hidden")
	p.value("$('#batch').scrollIntoView({block: 'center'})")
	p.inspect("hidden")

	// It has had its turn by the time that it is sent again.
	shown := make(chan struct{})
	n.lose(1, "/pictures", func() {
		select {
		case <-shown:
		case <-t.Context().Done():
		}
	})
	p.send(f.write("Sunrise.png", landscape(3)))
	f.says("files", "Sunrise.png")
	for _, name := range []string{"Sunrise.png", "Canyon.png"} {
		f.call("POST", "next")
		f.says("status", name)
	}
	f.call("POST", "previous")
	f.says("status", "Bay.png")
	close(shown)
	p.await("$('#sent').textContent", "1 file sent")
	p.tap("Next")
	p.await(scene, "Canyon.png")
}

func TestASilentConnectionIsGivenUpAndASlowOneIsNot(t *testing.T) {
	f := newFrame(t)
	f.start()
	n := newNetwork(t, f)
	guest := newPhone(t, n.URL+"/"+regexp.MustCompile(`#key=\w+`).FindString(f.call("POST", "guests")))
	var tries atomic.Int64
	n.set(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/pictures") {
			body, _ := io.ReadAll(r.Body) // so for the phone it has all gone
			if tries.Add(1) == 1 {
				<-r.Context().Done()
				drop()
			}
			r.Body = io.NopCloser(&trickle{body, time.Now().Add(10 * time.Second)})
		}
		pass.ServeHTTP(w, r)
	})
	guest.send(f.write("Sunrise.png", landscape(1)))
	guest.sees("Trying again")
	guest.sees("1 file sent")
	if tries.Load() != 2 {
		t.Errorf("it was sent %d times", tries.Load())
	}
}

// A trickle gives its bytes slowly until some time.
type trickle struct {
	rest  []byte
	until time.Time
}

func (t *trickle) Read(buffer []byte) (int, error) {
	if len(t.rest) == 0 {
		return 0, io.EOF
	}
	if time.Now().Before(t.until) {
		time.Sleep(200 * time.Millisecond)
		buffer = buffer[:min(len(buffer), 16<<10)]
	}
	n := copy(buffer, t.rest)
	t.rest = t.rest[n:]
	return n, nil
}

// safari15 takes away what came after iOS 15.0.
const safari15 = `
	Object.defineProperty(navigator, "userAgent", { value: "Mozilla/5.0 (iPhone; CPU iPhone OS 15_0 like Mac OS X)" });
	delete AbortSignal.timeout; delete AbortSignal.any; delete AbortSignal.prototype.reason;
	for (const name of ["at", "findLast", "findLastIndex", "toSorted", "toReversed", "with"]) delete Array.prototype[name];
	delete Object.hasOwn; delete Object.groupBy; delete window.structuredClone; delete Promise.withResolvers;
	delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close;`

func TestAnOldIPhoneWhoseScannerKeepsNoCookie(t *testing.T) {
	f := newFrame(t)
	f.start()
	n := newNetwork(t, f)
	n.set(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		r.Header.Del("Cookie")
		pass.ServeHTTP(w, r)
	})
	p := newPhone(t, n.URL+"/#key="+f.key(), safari15)
	p.sees("Playing")
	p.await("$('#chosen').accept", "image/*,video/*") // as Android's photo picker needs it
	p.send(f.write("Sunrise.png", landscape(1)))
	p.await(scene, "Sunrise.png")
	p.tap("Keep it in Safari")
	p.await("location.hash", "#key="+f.key())
	p.inspect("scanned")
	p.tap("Pictures")
	p.tap("More about Sunrise.png")
	p.tap("Hide")
	p.sees("Hid Sunrise.png")
}
