package web

import (
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/kiosk/replacement"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/remote"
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
	asFace, asScene := s.library().uses(f.Path)
	vet := func(part, extension string) error {
		switch {
		case asFace && !asScene && !picture.LikelyName(extension):
			return errors.New("an object's face takes only a picture")
		case s.screen.Hides(r.Context(), part):
			return errors.New("that picture is hidden")
		}
		return nil
	}
	err = s.eachFile(w, r, func(part *multipart.Part) (more bool, err error) {
		offer := inbox.Offer{Name: part.FileName(), Content: part, PDFs: true, Vet: vet}
		path, err = s.replacements.Put(r.Context(), offer, stem)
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
// The answer's "but" says why the change is not to be seen, or not everywhere.
func (s *Server) playInPlace(w http.ResponseWriter, r *http.Request, original, path string) error {
	if err := replacement.Saved().Remove(r.Context(), original, path); err != nil {
		return refusal{fmt.Errorf("the old replacement cannot be removed: %w", err), http.StatusInsufficientStorage}
	}
	if err := s.screen.Obey(r.Context(), show.Command{Verb: show.Rescan}); err != nil {
		return err
	}
	taken := func() bool {
		l := s.library()
		return l.Replaced[original] == path && !slices.Contains(l.Outdated, original)
	}
	for deadline := time.Now().Add(5 * time.Second); !taken() && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
	answer := struct {
		remote.Status
		But string `json:"but,omitempty"`
	}{Status: s.screen.Now()}
	switch asFace, _ := s.library().uses(original); {
	case s.library().Hidden.Has(original):
		answer.But = "it is hidden"
	case !taken():
		answer.But = "the screen is still reading its folders"
	case asFace && !picture.LikelyName(path):
		answer.But = "an object's face takes only a picture, and keeps the original"
	}
	return reply(w, http.StatusOK, answer)
}
