package web

import (
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/remote/index"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	mostSkipped = 200
	checkFor    = 5 * time.Second // after each request, which the page repeats while it shows the answer
)

type reason struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

type reasons struct {
	Files []reason `json:"files"`
	Total int      `json:"total"`
}

func (list *reasons) add(path, why string) {
	name := filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
	list.Files = append(list.Files, reason{name, why})
}

// skipped says which files cannot be played, how far that is known, and which are left out.
func (s *Server) skipped(w http.ResponseWriter, _ *http.Request) error {
	l := s.library()
	s.index.Check(checkFor)
	problems, atDepth := maps.Clone(l.skipped), map[index.Depth]int{}
	for _, f := range l.files {
		atDepth[f.Facts().Depth]++
		if problem := l.problem(f); problem != "" {
			problems[f.Path] = problem
		}
	}
	bad, leftOut := reasons{[]reason{}, len(problems)}, reasons{[]reason{}, l.LeftOutTotal}
	for _, path := range slices.Sorted(maps.Keys(problems))[:min(len(problems), mostSkipped)] {
		bad.add(path, problems[path])
	}
	for _, skip := range l.LeftOut {
		leftOut.add(skip.Name, skip.Reason)
	}
	return reply(w, http.StatusOK, map[string]any{
		"files": bad.Files, "total": bad.Total, "leftOut": leftOut,
		"unchecked": atDepth[index.Unchecked], "glanced": atDepth[index.Glanced], "decoded": atDepth[index.Decoded],
	})
}

// reload has the files checked again too.
func (s *Server) reload(w http.ResponseWriter, r *http.Request) error {
	for _, f := range s.library().files {
		f.Doubt("")
	}
	return s.obey(w, r, show.Command{Verb: show.Reload})
}
