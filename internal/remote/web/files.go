package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/remote/index"
	"github.com/fxdemo/fxdemo/internal/show"
)

const pageLength = 60

type file struct {
	ID       remote.ID `json:"id"`
	Name     string    `json:"name"`
	Hidden   bool      `json:"hidden"`
	Folder   string    `json:"folder,omitempty"`
	Taken    string    `json:"taken,omitempty"`
	Hours    string    `json:"hours,omitempty"` // if it does not always play
	Problem  string    `json:"problem,omitempty"`
	Replaced bool      `json:"replaced,omitempty"`
	Outdated bool      `json:"outdated,omitempty"` // it has a replacement that does not play
	Shown    *int      `json:"shown,omitempty"`    // seconds ago
}

// A listing is one page of the files that a request asks for.
type listing struct {
	Files   []file `json:"files"`
	Kept    []file `json:"kept"`    // of those that the page has on show, the ones that are still in the library
	Page    int    `json:"page"`    // how many a page holds
	Total   int    `json:"total"`   // on all pages
	Hidden  int    `json:"hidden"`  // of those that the search finds
	Before  int    `json:"before"`  // of the hidden ones, on earlier pages
	Undated int    `json:"undated"` // of the whole show: they have not been read yet
}

// search returns the files that a request's words find, in the order that it asks for.
func (s *Server) search(r *http.Request, l *library) (found []*index.File) {
	s.searching.Lock()
	defer s.searching.Unlock()
	order, shown := r.FormValue("order"), s.history.times()
	matches := index.Matcher(r.FormValue("find"), l.layout().folderOf)
	type ranked struct {
		*index.File
		rank int64
	}
	var list []ranked
	for _, f := range l.files {
		switch {
		case order == "shown" && shown[f.Path].IsZero() || !matches(f):
		case order == "shown":
			list = append(list, ranked{f, shown[f.Path].UnixNano()})
		case order == "newest":
			list = append(list, ranked{f, f.Facts().Taken})
		default:
			found = append(found, f)
		}
	}
	slices.SortFunc(list, func(a, b ranked) int {
		if a.rank == b.rank {
			return cmp.Compare(a.Path, b.Path)
		}
		return cmp.Compare(b.rank, a.rank)
	})
	for _, f := range list {
		found = append(found, f.File)
	}
	return found
}

func (s *Server) files(w http.ResponseWriter, r *http.Request) error {
	from, err := strconv.Atoi(cmp.Or(r.FormValue("from"), "0"))
	if err != nil || from < 0 {
		return refuse(http.StatusBadRequest, "from must be a whole number, 0 or more")
	}
	l, onlyHidden, shown := s.library(), r.URL.Query().Has("hidden"), s.history.times()
	list, kept := listing{Files: []file{}, Kept: []file{}, Page: pageLength}, map[remote.ID]bool{}
	for text := range strings.SplitSeq(r.FormValue("keep"), ",") {
		var id remote.ID
		_ = id.UnmarshalText([]byte(text)) // a wrong one finds nothing
		kept[id] = true
	}
	s.index.Check(0)
	for _, f := range l.files {
		if f.Facts().Depth == index.Unchecked {
			list.Undated++
		}
		if kept[f.ID] {
			list.Kept = append(list.Kept, l.describe(f, shown[f.Path]))
		}
	}
	for _, f := range s.search(r, l) {
		hidden := l.hides(f)
		if hidden {
			list.Hidden++
		} else if onlyHidden {
			continue
		}
		list.Total++
		if list.Total <= from {
			list.Before = list.Hidden
		} else if len(list.Files) < pageLength {
			list.Files = append(list.Files, l.describe(f, shown[f.Path]))
		}
	}
	return reply(w, http.StatusOK, list)
}

func (l *library) describe(f *index.File, shown time.Time) file {
	described := file{
		ID: f.ID, Name: filepath.Base(f.Path), Folder: l.layout().folderOf(f.Path), Hidden: l.hides(f),
		Hours:   strings.Join(l.layout().hours[f.Path], " and "),
		Problem: l.problem(f), Replaced: f.Source != f.Path, Outdated: slices.Contains(l.Outdated, f.Path),
	}
	if day := f.Facts().Day; day != 0 {
		described.Taken = remote.Day(day)
	}
	if !shown.IsZero() {
		described.Shown = new(int(time.Since(shown).Seconds()))
	}
	return described
}

func (s *Server) thumbnail(w http.ResponseWriter, r *http.Request) error {
	f, err := s.named(r)
	if err != nil {
		return err
	}
	tag := fmt.Sprintf(`"%x"`, uint64(remote.IDOf(fmt.Sprint(f.Source, timeout.Stamp(r.Context(), f.Source)))))
	if r.Header.Get("If-None-Match") == tag {
		w.Header().Del("Cache-Control") // the browser keeps the one that it has
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	content, err := s.index.Thumbnail(r.Context(), f)
	if err != nil {
		return refusal{err, http.StatusUnprocessableEntity}
	}
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("ETag", tag)
	return replyImage(w, "image/jpeg", content)
}

func (s *Server) actOnFile(w http.ResponseWriter, r *http.Request) error {
	verb := show.Verb(r.PathValue("action"))
	if verb != "show" && verb != show.Hide && verb != show.Unhide {
		return refuse(http.StatusNotFound, "a file takes show, hide, unhide or replace")
	}
	f, err := s.named(r)
	switch {
	case err != nil:
		return err
	case verb == "show":
		return s.jump(w, r, f)
	case verb == show.Unhide:
		return s.obey(w, r, show.Command{Verb: verb, Files: []string{f.Path, f.Source}})
	}
	return s.obey(w, r, show.Command{Verb: verb, Files: []string{f.Path}})
}

// jump shows a file, once it is known to play, unless a later tap has overtaken this one.
func (s *Server) jump(w http.ResponseWriter, r *http.Request, f *index.File) error {
	tapped := tapTime(r)
	if problem := cmp.Or(s.library().skipped[f.Path], s.index.Verify(r.Context(), f)); problem != "" {
		return errors.New(filepath.Base(f.Path) + " cannot be played: " + problem)
	}
	s.jumping.Lock()
	defer s.jumping.Unlock()
	if lead := s.jumped.Sub(tapped); lead > 0 && lead < time.Minute { // by more, the clock was set back
		return errors.New("another picture was tapped since, and is shown in its place")
	}
	s.jumped = tapped
	return s.obey(w, r, show.Command{Verb: show.Jump, Text: f.Path})
}

// unhideAll brings back the hidden files that a search finds.
func (s *Server) unhideAll(w http.ResponseWriter, r *http.Request) error {
	l := s.library()
	var paths []string
	count := 0
	for _, f := range s.search(r, l) {
		if l.hides(f) {
			paths, count = append(paths, f.Path, f.Source), count+1
		}
	}
	if err := s.screen.Obey(r.Context(), show.Command{Verb: show.Unhide, Files: paths}); err != nil {
		return err
	}
	return reply(w, http.StatusOK, map[string]int{"count": count})
}
