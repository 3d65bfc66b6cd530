package web

import (
	"fmt"
	"mime/multipart"
	"net/http"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/kiosk/replacement"
	"github.com/fxdemo/fxdemo/internal/remote/inbox"
	"github.com/fxdemo/fxdemo/internal/show"
)

// replace has the first file of a request play in the place of one of the show's.
func (s *Server) replace(w http.ResponseWriter, r *http.Request) error {
	f, err := s.named(r)
	if err != nil {
		return err
	}
	stem, err := replacement.Stem(r.Context(), f.Path)
	if err != nil {
		return err
	}
	var path string
	err = s.eachFile(w, r, func(part *multipart.Part) (more bool, err error) {
		path, err = s.replacements.Put(r.Context(), inbox.Offer{Name: part.FileName(), Content: part, PDFs: true}, stem)
		return false, judge(r, err)
	})
	if err != nil {
		return err
	}
	return s.playInPlace(w, r, f.Path, path)
}

func (s *Server) restore(w http.ResponseWriter, r *http.Request) error {
	f, err := s.named(r)
	if err != nil {
		return err
	}
	return s.playInPlace(w, r, f.Path, "")
}

// playInPlace leaves a file with one replacement or none, and gives the show a moment to take that in.
func (s *Server) playInPlace(w http.ResponseWriter, r *http.Request, original, path string) error {
	if err := replacement.Saved().Remove(r.Context(), original, path); err != nil {
		return refusal{fmt.Errorf("the old replacement cannot be removed: %w", err), http.StatusInsufficientStorage}
	}
	if err := s.screen.Obey(r.Context(), show.Command{Verb: show.Rescan}); err != nil {
		return err
	}
	deadline := time.Now().Add(5 * time.Second)
	for time.Now().Before(deadline) {
		if l := s.library(); l.Replaced[original] == path && !slices.Contains(l.Outdated, original) {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return s.status(w, r)
}
