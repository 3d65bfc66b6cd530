package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/show"
)

// adjustable are the only options that a client may set. None can name a file or a program.
var adjustable = []string{"hold", "schema", "shuffle", "zoom", "caption", "clock", "volume"}

// settings are those of the scene that is showing. Where scenes have keys of their own, it says which differ.
func (s *Server) settings(w http.ResponseWriter, _ *http.Request) error {
	status, changed := s.screen.Status(), s.screen.Changed()
	look, differ := status.Look, map[string]bool{}
	for _, other := range s.screen.Contents().Looks {
		differ["hold"] = differ["hold"] || other.Hold != look.Hold
		differ["zoom"] = differ["zoom"] || other.Zoom != look.Zoom
		differ["caption"] = differ["caption"] || other.Caption != look.Caption
		differ["clock"] = differ["clock"] || other.Clock != look.Clock
	}
	return reply(w, http.StatusOK, map[string]any{
		"hold": look.Hold.Seconds(), "zoom": look.Zoom, "caption": look.Caption, "clock": look.Clock, "differ": differ,
		"shuffle": status.Settings.Shuffle, "changed": len(changed) > 0,
		"schema": changed["schema"], "schemas": append(transition.Sets(), transition.Names()...),
	})
}

// set checks every change before it makes any. An empty value is the user's own again.
func (s *Server) set(w http.ResponseWriter, r *http.Request) error {
	var changes options.Layer
	if err := readJSON(w, r, &changes); err != nil {
		return err
	}
	for name, value := range changes {
		if name == "schema" && value != "" && transition.IsFile(value) {
			return refuse(http.StatusBadRequest, "schema must be a built-in transition or a set, not %.40q", value)
		}
		tried, err := s.screen.Status().Settings.WithLayer(options.Layer{}.With(name, value))
		switch {
		case !slices.Contains(adjustable, name):
			return refuse(http.StatusBadRequest, "%.40q is not one of %s", name, strings.Join(adjustable, ", "))
		case err != nil:
			return refusal{err, http.StatusBadRequest}
		case tried.HoldMusic:
			return refuse(http.StatusBadRequest, "hold must be a time such as 10s")
		}
	}
	for name, value := range changes {
		set := show.Command{Verb: show.Set, Name: name, Text: value, Keep: true}
		if err := s.screen.Obey(r.Context(), set); err != nil {
			return err
		}
	}
	return s.settings(w, r)
}

func (s *Server) reset(w http.ResponseWriter, r *http.Request) error {
	if err := s.screen.Obey(r.Context(), show.Command{Verb: show.Reset}); err != nil {
		return err
	}
	return s.settings(w, r)
}
