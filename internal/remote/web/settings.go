package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/show"
)

// adjustable are the only options that a client may set. None can name a file or a program: a schema is chosen
// from a menu.
var adjustable = append(slices.Clip(onCard), "volume")

// onCard are those that the page's settings show, and that Reset lifts.
var onCard = []string{"hold", "schema", "shuffle", "zoom", "caption", "clock"}

// settings are those of the scene that is showing. Where scenes have keys of their own, it says which differ.
func (s *Server) settings(w http.ResponseWriter, r *http.Request) error {
	status, changed := s.screen.Status(), s.screen.Changed()
	style, differ := status.Style, map[string]bool{}
	for _, scene := range s.library().Scenes {
		other := scene.Style
		differ["hold"] = differ["hold"] || other.Music != style.Music || !style.Music && other.Hold != style.Hold
		differ["zoom"] = differ["zoom"] || other.Zoom != style.Zoom
		differ["caption"] = differ["caption"] || other.Caption != style.Caption
		differ["clock"] = differ["clock"] || other.Clock != style.Clock
	}
	return reply(w, http.StatusOK, map[string]any{
		"hold": style.Hold.Seconds(), "zoom": style.Zoom, "caption": style.Caption, "clock": style.Clock, "differ": differ,
		"shuffle": status.Settings.Show.Shuffle,
		"changed": slices.ContainsFunc(onCard, func(name string) bool { return changed[name] != "" }),
		"music":   style.Music, "ownMusic": status.Options.Slide.HoldMusic, "transition": s.menu(r.Context()).lists(),
	})
}

// set checks every change before it makes any. An empty value is the user's own again.
func (s *Server) set(w http.ResponseWriter, r *http.Request) error {
	var changes options.Layer
	if err := readJSON(w, r, &changes); err != nil {
		return err
	}
	if id := changes["schema"]; id != "" {
		text, offered := s.menu(r.Context()).choose(id, changes["look"], changes["direction"])
		if !offered {
			return refuse(http.StatusBadRequest, "that transition is not one that this screen can play")
		}
		changes["schema"] = text
	}
	delete(changes, "look")
	delete(changes, "direction")
	for name, value := range changes {
		tried, err := s.screen.Status().Settings.WithLayer(options.Layer{}.With(options.Layer{name: value}))
		switch {
		case !slices.Contains(adjustable, name):
			return refuse(http.StatusBadRequest, "%.40q is not one of %s", name, strings.Join(adjustable, ", "))
		case err != nil:
			return refusal{err, http.StatusBadRequest}
		case tried.Slide.HoldMusic:
			return refuse(http.StatusBadRequest, "hold must be a time such as 10s")
		}
	}
	return s.change(w, r, changes)
}

func (s *Server) reset(w http.ResponseWriter, r *http.Request) error {
	lifted := options.Layer{}
	for _, name := range onCard {
		lifted[name] = ""
	}
	return s.change(w, r, lifted)
}

func (s *Server) change(w http.ResponseWriter, r *http.Request, changes options.Layer) error {
	if err := s.screen.Obey(r.Context(), show.Command{Verb: show.Set, Settings: changes, Keep: true}); err != nil {
		return err
	}
	return s.settings(w, r)
}
