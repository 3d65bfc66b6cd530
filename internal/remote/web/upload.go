package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/remote/inbox"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	mostParts = 1000 // of one request
	// An upload must bring this much in each spell of silence, or a trickle could hold its place for ever.
	leastProgress = 16 << 10
	longestName   = 255             // letters of it are said back
	longestLull   = 2 * time.Second // in an upload that is still coming
)

var errNoInbox = refuse(http.StatusForbidden, "this screen takes no uploads: start it with -inbox FOLDER")

// An outcome is what became of one file.
type outcome struct {
	Name   string `json:"name"`
	Saved  string `json:"saved,omitempty"`
	Hidden bool   `json:"hidden,omitempty"` // it is saved, and will not show
	Error  string `json:"error,omitempty"`
}

// upload keeps the good files of a request, and fails if there was any other.
func (s *Server) upload(w http.ResponseWriter, r *http.Request) error {
	var outcomes []outcome
	err := s.eachFile(w, r, func(part *multipart.Part) (more bool, err error) {
		result := outcome{Name: fmt.Sprintf("%.*s", longestName, part.FileName())}
		result.Saved, result.Hidden, err = s.receive(r, part)
		if err != nil {
			result.Error, err = err.Error(), fmt.Errorf("%s: %w", result.Name, err)
		}
		outcomes = append(outcomes, result)
		return !errors.Is(err, inbox.ErrTooLarge) && r.Context().Err() == nil, err
	})
	switch {
	case outcomes == nil:
		return err
	case err != nil:
		return reply(w, statusOf(err), map[string]any{"files": outcomes, "error": err.Error()})
	}
	return reply(w, http.StatusOK, map[string]any{"files": outcomes})
}

// eachFile hands on the files of a request while more are wanted, and returns the first error.
func (s *Server) eachFile(w http.ResponseWriter, r *http.Request, take func(*multipart.Part) (bool, error)) error {
	if s.inbox == nil {
		return errNoInbox
	}
	if err := s.uploads.take("uploads"); err != nil {
		return err
	}
	defer s.uploads.leave()
	body := &steadyBody{ReadCloser: r.Body, control: http.NewResponseController(w)}
	r.Body = body
	if once := r.URL.Query().Get("once"); once != "" {
		s.underway.Store(once, body)
		defer s.underway.CompareAndDelete(once, body)
	}
	parts, err := r.MultipartReader()
	if err != nil {
		return refuse(http.StatusBadRequest, "the body must be multipart/form-data, with a field named file")
	}
	var first error
	none := refuse(http.StatusBadRequest, "the body has no field named file")
	for n, more := 0, true; more; n++ {
		body.renew() // checking the last file was not the sender's time
		part, err := parts.NextPart()
		switch {
		case err == io.EOF: //nolint:errorlint // a wrapped one is a body that was cut short
			return cmp.Or(first, none)
		case err != nil || n == mostParts:
			const damaged = "the body is cut short or damaged, or has over %d parts"
			return cmp.Or(first, refuse(http.StatusBadRequest, damaged, mostParts))
		case part.FormName() == "file":
			more, err = take(part)
			first, none = cmp.Or(first, err), nil
		}
	}
	return first
}

func (s *Server) receive(r *http.Request, part *multipart.Part) (saved string, hidden bool, _ error) {
	path, err := s.inbox.Receive(r.Context(), inbox.Offer{
		Name: part.FileName(), Content: part, Exclude: s.screen.Status().Settings.Slide.Exclude,
		PDFs: passOf(r).role == owner, Once: r.URL.Query().Has("once"),
	})
	if err != nil {
		return "", false, judge(r, err)
	}
	hidden = s.screen.Hides(r.Context(), path)
	arrive := func() (bool, error) { return true, s.screen.Do(show.Command{Verb: show.Arrive, Text: path}) }
	if once := r.URL.Query().Get("once"); once != "" {
		_, err = s.arrived.Get(remote.IDOf(once+path), arrive)
	} else {
		_, err = arrive()
	}
	return filepath.Base(path), hidden, err
}

// progress tells the page whether an upload that seems to stand still is alive. A browser cannot tell a dead
// connection from bytes that are still on their way, or from a file that is being checked.
func (s *Server) progress(w http.ResponseWriter, r *http.Request) error {
	body, alive := s.underway.Load(r.PathValue("once"))
	if alive {
		since := body.(*steadyBody).waiting.Load()
		alive = since == nil || time.Since(*since) < longestLull
	}
	return reply(w, http.StatusOK, map[string]bool{"alive": alive})
}

// judge gives an inbox's error its status.
func judge(r *http.Request, err error) error {
	switch {
	case errors.Is(err, inbox.ErrTooLarge):
		return refusal{err, http.StatusRequestEntityTooLarge}
	case errors.Is(err, inbox.ErrContent):
		return refusal{err, http.StatusUnsupportedMediaType}
	}
	return explain(r, err)
}

// A steadyBody may take as long as it likes, while it keeps coming.
type steadyBody struct {
	io.ReadCloser
	control *http.ResponseController
	since   int // bytes, since the deadline was set
	ended   bool
	waiting atomic.Pointer[time.Time] // since when; nil unless it is waiting for the sender
}

func (b *steadyBody) renew() {
	b.since = 0
	if !b.ended { // after which a deadline would cancel the request
		_ = b.control.SetReadDeadline(time.Now().Add(silence))
	}
}

func (b *steadyBody) Read(buffer []byte) (int, error) {
	b.waiting.Store(new(time.Now()))
	n, err := b.ReadCloser.Read(buffer)
	b.waiting.Store(nil)
	b.since, b.ended = b.since+n, b.ended || err != nil
	if b.since >= leastProgress {
		b.renew()
	}
	return n, err
}
