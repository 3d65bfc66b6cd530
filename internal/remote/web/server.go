// Package web serves a screen's page and its API.
package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/kiosk/replacement"
	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/remote/inbox"
	"github.com/fxdemo/fxdemo/internal/remote/index"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

//go:embed page
var page embed.FS

// The limits, which docs/remote.md states.
const (
	headerTime    = 10 * time.Second
	silence       = 30 * time.Second // of a client that should be sending or reading
	largestHeader = 32 << 10
	largestJSON   = 32 << 10

	mostConnections, mostStreams, mostUploads = 256, 64, 32
	requestsASecond                           = 500
)

var headers = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; " +
		"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
		"require-trusted-types-for 'script'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Referrer-Policy":              "same-origin",
	"Cache-Control":                "no-store",
}

// A Server answers on a listener until it is closed.
type Server struct {
	screen              *remote.Screen
	inbox, replacements *inbox.Inbox // nil if uploads are not allowed
	keys                *keyring
	unproven            atomic.Bool // the one browser that has paired may not have kept its cookie
	address             *net.TCPAddr
	http                http.Server
	stop                context.CancelFunc

	camera           camera
	history          history
	index            *index.Index
	streams, uploads places
	definitions      *load.Cache // the shaders and presets that the settings offer

	// The page names each upload with "once", and sends it again under that name if it hears no answer.
	underway sync.Map                    // of *steadyBody
	arrived  disk.Cache[remote.ID, bool] // have had their turn on the screen

	listing   sync.Mutex
	listed    *library
	searching sync.Mutex // one walk through a long list at a time
	jumping   sync.Mutex
	jumped    time.Time // when the last file that was shown was asked for
}

// Serve starts a server. Its key is the given one, or else one that it keeps.
func Serve(ctx context.Context, listener net.Listener, screen *remote.Screen, store *state.Store, key string) *Server {
	ctx, stop := context.WithCancel(ctx)
	s := &Server{
		screen: screen, keys: openKeyring(ctx, store, key), address: listener.Addr().(*net.TCPAddr), stop: stop,
		camera: camera{turn: make(chan struct{}, 1)}, index: index.New(ctx),
		streams: make(places, mostStreams), uploads: make(places, mostUploads),
		definitions: load.NewCache(64 << 20), arrived: disk.Cache[remote.ID, bool]{Budget: 1000},
	}
	if folder := screen.Flags().Remote.Inbox; folder != "" {
		s.inbox, s.replacements = inbox.Open(ctx, folder), inbox.Open(ctx, string(replacement.Saved()))
	}
	s.http = http.Server{
		Handler: s.handler(), MaxHeaderBytes: largestHeader,
		ReadHeaderTimeout: headerTime, ReadTimeout: silence, IdleTimeout: silence, WriteTimeout: silence,
		ConnState: (&crowd{most: mostConnections, idle: map[net.Conn]time.Time{}}).track,
	}
	go s.follow(ctx)
	go func() {
		if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Printf("the remote has stopped: %v", err)
		}
	}()
	return s
}

// Close ends every connection.
func (s *Server) Close() {
	_ = s.http.Close() // nothing can be done about it
	s.uploads.await(time.Second)
	s.stop()
}

// A route is a call of the API, and the least role that may make it.
type route struct {
	pattern string
	role    role
	answer  func(http.ResponseWriter, *http.Request) error
}

func (s *Server) routes() []route {
	routes := []route{
		{"GET /api/status", owner, s.status},
		{"GET /api/events", owner, s.events},
		{"GET /api/screen.jpg", owner, s.screenshot},
		{"POST /api/message", owner, s.message},
		{"POST /api/reload", owner, s.reload},
		{"POST /api/pictures", guest, s.upload},
		{"GET /api/uploads/{once}", guest, s.progress},

		{"GET /api/files", owner, s.files},
		{"GET /api/files/{id}/thumbnail.jpg", owner, s.thumbnail},
		{"POST /api/files/{id}/{action}", owner, s.actOnFile},
		{"POST /api/files/{id}/replace", owner, s.replace},
		{"DELETE /api/files/{id}/replace", owner, s.restore},
		{"DELETE /api/hidden", owner, s.unhideAll},
		{"GET /api/skipped", owner, s.skipped},
		{"GET /api/settings", owner, s.settings},
		{"POST /api/settings", owner, s.set},
		{"DELETE /api/settings", owner, s.reset},

		{"GET /api/access", guest, s.access},
		{"POST /api/access", guest, s.pair},
		{"POST /api/key", owner, s.offerKey},
		{"PUT /api/key", owner, s.renewKey},
		{"GET /api/guests", owner, s.guests},
		{"GET /api/guests.png", owner, s.guestsCode},
		{"POST /api/guests", owner, s.invite},
		{"DELETE /api/guests", owner, s.revoke},
	}
	for _, word := range remote.Words {
		if word != show.Reload {
			routes = append(routes, route{"POST /api/" + string(word), owner, s.word(word)})
		}
	}
	return routes
}

func (s *Server) handler() http.Handler {
	static, _ := fs.Sub(page, "page") // it is built in
	files, api, pace := http.FileServerFS(static), s.api(), rate.NewLimiter(requestsASecond, requestsASecond/5)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range headers {
			w.Header().Set(name, value)
		}
		switch {
		case pace.Wait(r.Context()) != nil: // the client has gone
		case strings.HasPrefix(r.URL.Path, "/api/"):
			fail(w, r, api(w, r))
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			fail(w, r, refuse(http.StatusMethodNotAllowed, "the calls are under /api/"))
		default:
			files.ServeHTTP(w, r)
		}
	})
}

// api returns the one door to the calls.
func (s *Server) api() func(http.ResponseWriter, *http.Request) error {
	mux, methods := http.NewServeMux(), map[string][]string{}
	for _, route := range s.routes() {
		method, path, _ := strings.Cut(route.pattern, " ")
		methods[path] = append(methods[path], method)
		mux.HandleFunc(route.pattern, func(w http.ResponseWriter, r *http.Request) {
			if passOf(r).role < route.role {
				fail(w, r, refuse(http.StatusForbidden, "a guests' link can only send pictures"))
				return
			}
			fail(w, r, explain(r, route.answer(w, r)))
		})
	}
	paths := http.NewServeMux()
	for path := range methods {
		paths.Handle(path, mux)
	}
	var origins http.CrossOriginProtection
	return func(w http.ResponseWriter, r *http.Request) error {
		pass := s.keys.admit(r, s.address.Port)
		if pass == nil {
			w.Header().Set("WWW-Authenticate", "Bearer")
			return refuse(http.StatusUnauthorized, "the key is missing or wrong")
		}
		// Other sites may not read either, so every request is judged as a POST is.
		if origins.Check(&http.Request{Method: http.MethodPost, Host: r.Host, URL: r.URL, Header: r.Header}) != nil {
			return refuse(http.StatusForbidden, "requests from other sites are refused")
		}
		_, path := paths.Handler(r)
		_, pattern := mux.Handler(r)
		switch {
		case path == "":
			return refuse(http.StatusNotFound, "there is no such call")
		case pattern == "":
			w.Header().Set("Allow", strings.Join(methods[path], ", "))
			return refuse(http.StatusMethodNotAllowed, "this call takes %s", strings.Join(methods[path], " or "))
		}
		if err := refuseLateTap(w, r); err != nil {
			return err
		}
		ctx, cancel := context.WithCancel(context.WithValue(r.Context(), passKey{}, pass))
		defer cancel()
		defer context.AfterFunc(pass.valid, cancel)()
		mux.ServeHTTP(w, r.WithContext(ctx))
		return nil
	}
}

// A refusal is an error with its own status. Any other is the show's, and a conflict.
type refusal struct {
	error
	status int
}

func (r refusal) Unwrap() error { return r.error }

// explain words the error of a request that was ended from outside.
func explain(r *http.Request, err error) error {
	switch {
	case err != nil && passOf(r).valid.Err() != nil:
		return refuse(http.StatusUnauthorized, "the key or the link has been withdrawn")
	case errors.Is(err, context.Canceled):
		return errors.New("the connection was lost")
	}
	return err
}

func refuse(status int, format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), status}
}

func statusOf(err error) int {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused.status
	}
	if errors.Is(err, state.ErrUnsaved) {
		return http.StatusInsufficientStorage
	}
	return http.StatusConflict
}

// fail answers with an error, if there is one.
func fail(w http.ResponseWriter, r *http.Request, err error) {
	if err == nil {
		return
	}
	if r.ContentLength != 0 {
		w.Header().Set("Connection", "close") // or the answer would wait for a body that may never come
	}
	_ = reply(w, statusOf(err), map[string]string{"error": err.Error()})
}

// reply returns nil, for a handler to return: a client that has gone needs no error.
func reply(w http.ResponseWriter, status int, value any) error {
	w.Header().Set("Content-Type", "application/json")
	allowTime(w)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value)
	return nil
}

func replyImage(w http.ResponseWriter, kind string, content []byte) error {
	w.Header().Set("Content-Type", kind)
	allowTime(w)
	_, _ = w.Write(content)
	return nil
}

// allowTime keeps the time that an answer took to make from counting against its reader.
func allowTime(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(silence))
}

func readJSON(w http.ResponseWriter, r *http.Request, value any) error {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestJSON))
	if _, long := errors.AsType[*http.MaxBytesError](err); long {
		return refuse(http.StatusRequestEntityTooLarge, "the body is over %d KB", largestJSON>>10)
	}
	if err != nil || json.Unmarshal(body, value) != nil {
		return refuse(http.StatusBadRequest, "the body must be a JSON object whose values are strings")
	}
	return nil
}
