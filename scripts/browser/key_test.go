//go:build linux

package browser

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestNoLostAnswerLocksTheOwnerOutAndNoDeadKeyIsShown(t *testing.T) {
	f := newFrame(t)
	f.paint("a b")
	f.start()
	n, old := newNetwork(t, f), f.key()
	p := newPhone(t, n.URL+"/#key="+old)
	p.sees("Playing")
	p.openSettings()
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
	p.await("$('#new-key').textContent", f.key())
	p.inspect("key")

	// Another tab of this browser makes a newer one, so the cookie still lets this tab in.
	n.mend()
	p.value(`(await fetch("api/key", {method: "PUT", body: await (await fetch("api/key", {method: "POST"})).text()})).ok`)
	p.await("[$('#new-key').checkVisibility(), $('#state').innerText]", "false,Playing")
	p.do(chromedp.Reload())
	p.sees("Playing")
}
