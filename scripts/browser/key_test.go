//go:build linux

package browser

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestNoLostAnswerLocksTheOwnerOut(t *testing.T) {
	f := newFrame(t)
	f.paint("a b")
	f.start()
	n, old := newNetwork(t, f), f.key()
	p := newPhone(t, n.URL+"/#key="+old)
	p.sees("Playing")
	p.tap("Settings")
	for _, lost := range []string{http.MethodPost, http.MethodPut} {
		n.set(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
			if r.Method == lost && r.URL.Path == "/api/key" {
				pass.ServeHTTP(httptest.NewRecorder(), r)
				drop()
			}
			pass.ServeHTTP(w, r)
		})
		p.tap("New key")
		p.tap("Make a new key")
		if lost == http.MethodPost {
			if p.sees("The screen cannot be reached"); f.key() != old {
				t.Error("the key has changed, and the page does not know")
			}
		}
	}
	p.sees("The old keys no longer work")
	p.await("$('#new-key').value", f.key())
	p.do(chromedp.Reload())
	p.sees("Playing")
}

func TestAPhoneThatIsShutOutKeepsNoPicture(t *testing.T) {
	f := newFrame(t)
	f.paint("a b")
	f.start()
	p, owner := newPhone(t, f.link()), newPhone(t, f.link())
	p.tap("Pictures")
	p.tap("More about a.png")
	p.await("$('#file-picture').naturalWidth > 0", "true")
	owner.tap("Settings")
	owner.tap("New key")
	owner.tap("Make a new key")
	p.sees("Pair with this screen")
	p.await("$$('dialog[open], img[src^=blob]').length", "0")
}
