// Package remote has what the page and MQTT share: the commands that may come
// from afar, and the status that goes back. Both are adapters on a session.
package remote

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// longestMessage is in letters.
const longestMessage = 1000

// Words are the commands that need nothing more than their name.
var Words = []show.Verb{show.Next, show.Previous, show.Pause, show.Play, show.Sleep, show.Wake, show.Reload}

// A Screen is a session with a name, which takes commands no faster than it can
// follow them.
type Screen struct {
	*session.Session
	Name         string
	light, heavy *rate.Limiter
}

// NewScreen returns the screen of a session.
func NewScreen(s *session.Session, name string) *Screen {
	return &Screen{s, name, rate.NewLimiter(100, 20), rate.NewLimiter(10, 10)}
}

// Obey waits for its turn, and hands on a command.
func (s *Screen) Obey(ctx context.Context, c show.Command) error {
	turns := s.light
	switch c.Verb {
	case show.Message, show.Set, show.Hide, show.Unhide: // these set type or remake a slide
		turns = s.heavy
	}
	if err := turns.Wait(ctx); err != nil {
		return err
	}
	return s.Do(c)
}

// Message returns the command that shows some text, for good if length is 0. Empty text clears it.
func Message(text string, length time.Duration) (show.Command, error) {
	if letters := utf8.RuneCountInString(text); letters > longestMessage {
		return show.Command{}, fmt.Errorf("the message has %d letters, and the limit is %d", letters, longestMessage)
	}
	words := strings.TrimSpace(strings.ToValidUTF8(text, "\uFFFD"))
	if text != "" && !strings.ContainsFunc(words, isInk) {
		return show.Command{}, errors.New("the message has only spaces: to clear the old one, send no text at all")
	}
	return show.Command{Verb: show.Message, Text: words, For: length}, nil
}

func isInk(r rune) bool {
	return unicode.IsGraphic(r) && !unicode.IsSpace(r)
}

// A Status is a session's state as clients read it.
type Status struct {
	Scene    string `json:"scene"`
	Paused   bool   `json:"paused"`
	Asleep   bool   `json:"asleep"`
	Count    int    `json:"count"`
	Message  string `json:"message"`
	Name     string `json:"name"`
	Standing string `json:"standing,omitempty"`
	Outside  string `json:"outside,omitempty"`
	Dark     bool   `json:"dark,omitempty"`
	File     ID     `json:"file,omitzero"`
	Partner  ID     `json:"partner,omitzero"`
	Edition  int    `json:"edition"`
	Night    Night  `json:"night,omitzero"`
	Unsaved  string `json:"unsaved,omitempty"`
	Audible  bool   `json:"audible"`
	Volume   int    `json:"volume"`
}

// A Night is a show.Night.
type Night struct {
	ByHours bool   `json:"byHours"`
	Until   string `json:"until"`
}

// Report returns the status for a state.
func (s *Screen) Report(state session.State) Status {
	status := Status{
		Scene: state.Scene, Paused: state.Paused, Asleep: state.Asleep, Count: state.Count, Message: state.Message,
		Name: s.Name, Edition: state.Edition, Unsaved: state.Unsaved, Night: Night(state.Night),
		Audible: state.Audible, Volume: state.Volume, Standing: state.Standing, Dark: state.Dark,
	}
	if state.Outside != nil {
		status.Outside = Hours(*state.Outside)
	}
	if state.Path != "" {
		status.File = IDOf(state.Path)
	}
	if state.Partner != "" {
		status.Partner = IDOf(state.Partner)
	}
	return status
}

var spoken = strings.NewReplacer(
	" 00:00-24:00", "", "00:00-24:00", "all day", "mon,tue,wed,thu,fri", "Mon–Fri", "-", "–", ",", ", ",
	"mon", "Mon", "tue", "Tue", "wed", "Wed", "thu", "Thu", "fri", "Fri", "sat", "Sat", "sun", "Sun",
)

// Hours words a schedule, as in "Mon–Fri 07:00–11:00 from 2 June 2030".
func Hours(s calendar.Schedule) string {
	var hours []string
	for _, h := range s.When {
		hours = append(hours, spoken.Replace(h.String()))
	}
	text := strings.Join(hours, " and ")
	if s.From != 0 {
		text += " from " + Day(s.From)
	}
	if s.Until != 0 {
		text += " until " + Day(s.Until)
	}
	return strings.TrimSpace(text)
}

// Day words a date.
func Day(d calendar.Date) string { return d.In(time.UTC).Format("2 January 2006") }

// Now returns the status after the commands so far.
func (s *Screen) Now() Status {
	return s.Report(s.Status().State)
}

// An ID stands for a file, whose path need not be text and is not a client's to choose.
type ID uint64

// IDOf returns the ID of a path.
func IDOf(path string) ID {
	hash := fnv.New64a()
	hash.Write([]byte(path))
	return ID(hash.Sum64())
}

// MarshalText keeps an ID from being a number, which JavaScript would round.
func (id ID) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%016x", uint64(id)), nil }

// UnmarshalText undoes MarshalText.
func (id *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	*id = ID(n)
	return err
}
