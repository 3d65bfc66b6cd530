package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"time"

	"github.com/fxdemo/fxdemo/internal/remote/inbox"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	mostParts = 1000 // of one request
	// An upload must bring this much in each spell of silence, or a trickle could hold its place for ever.
	leastProgress = 16 << 10
	longestName   = 255 // letters of it are said back
)

var errNoInbox = refuse(http.StatusForbidden, "this screen takes no uploads: start it with -inbox FOLDER")

// An outcome is what became of one file.
type outcome struct {
	Name  string `json:"name"`
	Saved string `json:"saved,omitempty"`
	Error string `json:"error,omitempty"`
}

// upload keeps the good files of a request, and fails if there was any other.
func (s *Server) upload(w http.ResponseWriter, r *http.Request) error {
	if s.inbox == nil {
		return errNoInbox
	}
	if err := s.uploads.take("uploads"); err != nil {
		return err
	}
	defer s.uploads.leave()
	body := &steadyBody{ReadCloser: r.Body, control: http.NewResponseController(w)}
	r.Body = body
	parts, err := r.MultipartReader()
	if err != nil {
		return refuse(http.StatusBadRequest, "the body must be multipart/form-data, with a field named file")
	}
	var first error
	outcomes := []outcome{}
	for n := 0; ; n++ {
		body.renew() // checking the last file was not the sender's time
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a body that was cut short
			break
		}
		if err != nil || n == mostParts {
			first = cmp.Or(first, refuse(http.StatusBadRequest, "the body is cut short or damaged, or has over %d parts", mostParts))
			break
		}
		if part.FormName() != "file" {
			continue
		}
		result := outcome{Name: fmt.Sprintf("%.*s", longestName, part.FileName())}
		if result.Saved, err = s.receive(r, part.FileName(), part); err != nil {
			result.Error = err.Error()
			first = cmp.Or(first, fmt.Errorf("%s: %w", result.Name, err))
		}
		if outcomes = append(outcomes, result); errors.Is(err, inbox.ErrTooLarge) || r.Context().Err() != nil {
			break
		}
	}
	if len(outcomes) == 0 {
		return cmp.Or(first, refuse(http.StatusBadRequest, "the body has no field named file"))
	} else if first != nil {
		return reply(w, statusOf(first), map[string]any{"files": outcomes, "error": first.Error()})
	}
	return reply(w, http.StatusOK, map[string]any{"files": outcomes})
}

func (s *Server) receive(r *http.Request, name string, content io.Reader) (saved string, _ error) {
	path, err := s.inbox.Receive(r.Context(), inbox.Offer{
		Name: name, Content: content, Exclude: s.screen.Status().Settings.Exclude,
		PDFs: passOf(r).role == owner, Once: r.URL.Query().Has("once"),
	})
	switch {
	case errors.Is(err, inbox.ErrTooLarge):
		return "", refusal{err, http.StatusRequestEntityTooLarge}
	case errors.Is(err, inbox.ErrContent):
		return "", refusal{err, http.StatusUnsupportedMediaType}
	case err != nil:
		return "", err
	}
	return filepath.Base(path), s.screen.Do(show.Command{Verb: show.Arrive, Text: path})
}

// A steadyBody may take as long as it likes, while it keeps coming.
type steadyBody struct {
	io.ReadCloser
	control *http.ResponseController
	since   int // bytes, since the deadline was set
	ended   bool
}

func (b *steadyBody) renew() {
	if b.since = 0; !b.ended { // after which a deadline would cancel the request
		_ = b.control.SetReadDeadline(time.Now().Add(silence))
	}
}

func (b *steadyBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	if b.since, b.ended = b.since+n, b.ended || err != nil; b.since >= leastProgress {
		b.renew()
	}
	return n, err
}
