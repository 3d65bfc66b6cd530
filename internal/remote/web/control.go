package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/show"
)

// heartbeat lets both ends of a quiet stream notice that the other has gone.
const heartbeat = 5 * time.Second

func (s *Server) status(w http.ResponseWriter, _ *http.Request) error {
	return reply(w, http.StatusOK, s.screen.Now())
}

func (s *Server) events(w http.ResponseWriter, r *http.Request) error {
	if err := s.streams.take("event streams"); err != nil {
		return err
	}
	defer s.streams.leave()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	states, beat := s.screen.Watch(r.Context()), time.Tick(heartbeat)
	for r.Method != http.MethodHead {
		event := ": still here\n\n"
		select {
		case <-beat:
		case state, open := <-states:
			if !open {
				return nil
			}
			status, _ := json.Marshal(s.screen.Report(state)) // it is plain data
			event = fmt.Sprintf("data: %s\n\n", status)
		}
		allowTime(w)
		if _, err := fmt.Fprint(w, event); err != nil || http.NewResponseController(w).Flush() != nil {
			break
		}
	}
	return nil
}

// obey sends a command, and answers with the status.
func (s *Server) obey(w http.ResponseWriter, r *http.Request, c show.Command) error {
	if err := s.screen.Obey(r.Context(), c); err != nil {
		return err
	}
	return s.status(w, r)
}

func (s *Server) word(verb show.Verb) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error { return s.obey(w, r, show.Command{Verb: verb}) }
}

func (s *Server) message(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Text    *string
		For, At string
	}
	if err := readJSON(w, r, &body); err != nil {
		return err
	}
	length, err := time.ParseDuration(cmp.Or(body.For, "0"))
	switch {
	case body.Text == nil:
		return refuse(http.StatusBadRequest, `the body needs a "text", which may be empty`)
	case err != nil || length < 0:
		return refuse(http.StatusBadRequest, `"for" must be a time such as 30s or 2h, not %.40q`, body.For)
	case body.At != "" && body.At != "middle" && body.At != "bottom":
		return refuse(http.StatusBadRequest, `"at" must be middle or bottom, not %.40q`, body.At)
	}
	command, err := remote.Message(*body.Text, length)
	if err != nil {
		return refusal{err, http.StatusBadRequest}
	}
	command.Bottom = body.At == "bottom"
	return s.obey(w, r, command)
}
