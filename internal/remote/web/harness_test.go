package web

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"io"
	"log"
	"mime/multipart"
	"net"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/kiosk"
	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

var stage = image.Pt(320, 180)

// A client calls the handlers of a real kiosk, which has no window.
type client struct {
	*Server
	t    *testing.T
	key  string
	quit func()
}

// inFolder goes to a new folder with a state of its own, and pictures of these names in p.
func inFolder(t *testing.T, names string) {
	t.Chdir(t.TempDir())
	t.Setenv("STATE_DIRECTORY", "state")
	log.SetOutput(io.Discard)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	testkit.Must(t, os.Mkdir("p", 0o777))
	testkit.Must(t, os.Mkdir("inbox", 0o777))
	for i, name := range strings.Fields(names) {
		testkit.Write(t, "p", name, testkit.PNG(t, testkit.Noise(6, 8, byte(i))))
	}
}

func start(t *testing.T, args string) client {
	flags, err := options.Parse(strings.Fields("-hold 1h -over 1ms -remote :0 -kiosk " + args))
	testkit.Must(t, err)
	list, err := playlist.Load(flags)
	testkit.Must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	store, view := state.Open(state.Folder()), flags.Stage.View(stage, false)
	hiding := hidden.Open(store)
	s, err := session.New(kiosk.New(ctx, list, view, store, hiding), flags)
	testkit.Must(t, err)
	s.Keep(store, hiding)
	s.Start(time.Now())
	var playing sync.WaitGroup
	playing.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(2 * time.Millisecond) {
			s.Advance(time.Now(), false)
		}
	})
	c := client{Server: Serve(ctx, listener, remote.NewScreen(s, "Kitchen"), store, "secret"), t: t, key: "secret"}
	c.quit = sync.OnceFunc(func() {
		c.Close()
		cancel()
		playing.Wait()
		s.Close()
		store.Close()
	})
	t.Cleanup(c.quit)
	c.await("a first slide", func() bool { return !s.Status().Blank })
	return c
}

func (c client) await(what string, holds func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("a minute has not brought %s", what)
		}
	}
}

// send makes a call such as "POST next". Headers are names and values in turn.
func (c client) send(call string, body io.Reader, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(call, " ")
	r, w := httptest.NewRequestWithContext(c.t.Context(), method, "/api/"+path, body), httptest.NewRecorder()
	if c.key != "" {
		r.Header.Set("Authorization", "Bearer "+c.key)
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	c.http.Handler.ServeHTTP(w, r)
	return w
}

func (c client) gets(status int, call, body string, headers ...string) string {
	c.t.Helper()
	w := c.send(call, strings.NewReader(body), headers...)
	if w.Code != status {
		c.t.Errorf("%s gets %d, want %d: %s", call, w.Code, status, w.Body)
	}
	return w.Body.String()
}

// says waits for a call's answer to hold some text.
func (c client) says(call, text string) {
	c.t.Helper()
	c.await(call+" with "+text, func() bool { return strings.Contains(c.gets(200, call, ""), text) })
}

func form(name string, content []byte) (body, kind string) {
	var encoded bytes.Buffer
	writer := multipart.NewWriter(&encoded)
	part, _ := writer.CreateFormFile("file", name) // a buffer takes anything
	_, _ = part.Write(content)
	_ = writer.Close()
	return encoded.String(), writer.FormDataContentType()
}

func (c client) uploads(status int, path, name string, content []byte) string {
	c.t.Helper()
	body, kind := form(name, content)
	return c.gets(status, "POST "+path, body, "Content-Type", kind)
}

// lists returns the names that a query finds, and the rest of the answer.
func (c client) lists(query string) (names string, list listing) {
	c.t.Helper()
	testkit.Must(c.t, json.Unmarshal([]byte(c.gets(200, "GET files?"+query, "")), &list))
	for _, f := range list.Files {
		names += " " + f.Name
	}
	return strings.TrimSpace(names), list
}

func (c client) guest() client {
	c.gets(200, "POST guests", "")
	passes, _ := c.keys.current()
	c.key = passes[guest].key
	return c
}

func fileOf(path string) string {
	id, _ := remote.IDOf(path).MarshalText() // it cannot fail
	return "files/" + string(id)
}

func wantText(t *testing.T, got, text string) {
	t.Helper()
	if !strings.Contains(got, text) {
		t.Errorf("got %s, want %s in it", got, text)
	}
}
