package web

import (
	"cmp"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/remote/thumbnail"
	"github.com/fxdemo/fxdemo/internal/show"
)

const pageLength, mostSkipped = 60, 200

// A library is the show's contents as of one edition, so that a page of
// thumbnails does not have the session list them sixty times.
type library struct {
	lock      sync.Mutex
	edition   int
	contents  show.Contents
	ids       []remote.ID // of contents.Files
	searching sync.Mutex  // one walk through a long list at a time
}

func (s *Server) contents() (show.Contents, []remote.ID) {
	l := &s.library
	l.lock.Lock()
	defer l.lock.Unlock()
	if edition := s.screen.Now().Edition; edition != l.edition || l.ids == nil {
		before := l.contents.Files
		l.edition, l.contents = edition, s.screen.Contents()
		slices.SortFunc(l.contents.Skipped, func(a, b show.Skip) int { return cmp.Compare(a.Name, b.Name) })
		if l.ids == nil || !slices.Equal(before, l.contents.Files) {
			l.ids = make([]remote.ID, len(l.contents.Files))
			for i, path := range l.contents.Files {
				l.ids[i] = remote.IDOf(path)
			}
		}
	}
	return l.contents, l.ids
}

// named returns the file that a request names, which can only be one of the show's.
func (s *Server) named(r *http.Request) (path string, _ error) {
	var id remote.ID
	contents, ids := s.contents()
	err := id.UnmarshalText([]byte(r.PathValue("id")))
	if i := slices.Index(ids, id); err == nil && i >= 0 {
		return contents.Files[i], nil
	}
	return "", refuse(http.StatusNotFound, "that file is not in the show")
}

type file struct {
	ID     remote.ID `json:"id"`
	Name   string    `json:"name"`
	Hidden bool      `json:"hidden"`
}

// files lists one page of the files that match.
func (s *Server) files(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	from, err := strconv.Atoi(cmp.Or(query.Get("from"), "0"))
	if err != nil || from < 0 {
		return refuse(http.StatusBadRequest, "from must be a whole number, 0 or more")
	}
	wanted, onlyHidden := strings.ToLower(query.Get("find")), query.Has("hidden")
	contents, ids := s.contents()
	listed, total, hidden := []file{}, 0, 0
	s.library.searching.Lock()
	for i, path := range contents.Files {
		isHidden := contents.Hidden.Has(path)
		if isHidden {
			hidden++
		}
		if onlyHidden && !isHidden || wanted != "" && !strings.Contains(strings.ToLower(withFolder(path)), wanted) {
			continue
		}
		if total++; total > from && len(listed) < pageLength {
			listed = append(listed, file{ids[i], filepath.Base(path), isHidden})
		}
	}
	s.library.searching.Unlock()
	return reply(w, http.StatusOK, map[string]any{"files": listed, "total": total, "hidden": hidden, "page": pageLength})
}

// withFolder returns the last two parts of a path.
func withFolder(path string) string {
	name := max(0, strings.LastIndexByte(path, filepath.Separator))
	return path[strings.LastIndexByte(path[:name], filepath.Separator)+1:]
}

func (s *Server) thumbnail(w http.ResponseWriter, r *http.Request) error {
	path, err := s.named(r)
	if err != nil {
		return err
	}
	version := thumbnail.Version{Path: path, Stamp: catalog.Stamp(r.Context(), path)}
	tag := fmt.Sprintf(`"%x"`, uint64(remote.IDOf(fmt.Sprint(version))))
	if r.Header.Get("If-None-Match") == tag {
		w.Header().Del("Cache-Control") // the browser keeps the one that it has
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	content, err := s.thumbnails.Get(r.Context(), version)
	if err != nil {
		return refusal{err, http.StatusUnprocessableEntity}
	}
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("ETag", tag)
	return replyImage(w, "image/jpeg", content)
}

func (s *Server) actOnFile(w http.ResponseWriter, r *http.Request) error {
	verb, known := map[string]show.Verb{"show": show.Jump, "hide": show.Hide, "unhide": show.Unhide}[r.PathValue("action")]
	if !known {
		return refuse(http.StatusNotFound, "a file takes show, hide or unhide")
	}
	path, err := s.named(r)
	if err != nil {
		return err
	}
	return s.obey(w, r, show.Command{Verb: verb, Text: path, Files: []string{path}})
}

func (s *Server) unhideAll(w http.ResponseWriter, r *http.Request) error {
	contents, _ := s.contents()
	return s.obey(w, r, show.Command{Verb: show.Unhide, Files: contents.Hidden.Paths()})
}

func (s *Server) skipped(w http.ResponseWriter, _ *http.Request) error {
	contents, _ := s.contents()
	listed := []map[string]string{}
	for _, skip := range contents.Skipped[:min(len(contents.Skipped), mostSkipped)] {
		listed = append(listed, map[string]string{"name": withFolder(skip.Name), "reason": skip.Reason})
	}
	return reply(w, http.StatusOK, map[string]any{"files": listed, "total": len(contents.Skipped)})
}
