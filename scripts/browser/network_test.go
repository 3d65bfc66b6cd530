//go:build linux

package browser

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

// A network stands between a phone and a frame, and does to each request what a test says.
type network struct {
	*httptest.Server
	fault atomic.Pointer[fault]
}

// A fault handles a request in place of pass, which takes it to the frame.
type fault func(w http.ResponseWriter, r *http.Request, pass http.Handler)

func newNetwork(t *testing.T, f *frame) *network {
	pass := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: f.address})
	pass.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { drop() }
	n := new(network)
	n.mend()
	n.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		(*n.fault.Load())(w, r, pass)
	}))
	t.Cleanup(func() {
		n.CloseClientConnections()
		n.Close()
	})
	return n
}

func (n *network) set(f fault) { n.fault.Store(&f) }

func (n *network) mend() {
	n.set(func(w http.ResponseWriter, r *http.Request, pass http.Handler) { pass.ServeHTTP(w, r) })
}

// lose lets so many requests to a path be done, and loses their answers. Meanwhile runs before each is lost.
func (n *network) lose(count int64, suffix string, meanwhile func()) {
	var lost atomic.Int64
	n.set(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if strings.HasSuffix(r.URL.Path, suffix) && lost.Add(1) <= count {
			pass.ServeHTTP(httptest.NewRecorder(), r)
			meanwhile()
			w.WriteHeader(http.StatusBadGateway) // after a drop, Chromium may try again by itself
			return
		}
		pass.ServeHTTP(w, r)
	})
}

// drop ends a request's connection with no answer.
func drop() { panic(http.ErrAbortHandler) }
