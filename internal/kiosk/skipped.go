package kiosk

import (
	"errors"
	"io/fs"
	"log"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

const (
	retryAfter   = 30 * time.Second
	forgetAfter  = time.Hour
	linesAMinute = 30
)

var errNoAnswer = errors.New("no answer yet")

// A remedy is what a skipped file waits for before it is tried again.
type remedy int

const (
	newVersion remedy = iota // the file is to blame
	someTime                 // the system is
	anAnswer                 // from a read that nobody would wait for
	aTurn                    // it may be tried, and is listed until that succeeds
	none                     // it has changed or gone, and is kept only so as not to be logged twice
)

// A fault is why a file or a scene was skipped.
type fault struct {
	message string // empty for a file that was deleted, which is no news
	awaits  remedy
	stamp   disk.Stamp
	since   time.Time
}

// skipped is what cannot be played for now, by name.
type skipped struct {
	faults  map[string]fault
	edition int
	minute  time.Time
	logged  int // in that minute
}

func (s *skipped) has(name string) bool {
	f, known := s.faults[name]
	return known && f.awaits < aTurn
}

func (s *skipped) list() (listed []show.Skip) {
	for name, f := range s.faults {
		if f.awaits != none && f.message != "" {
			listed = append(listed, show.Skip{Name: name, Reason: strings.TrimPrefix(f.message, name+": ")})
		}
	}
	return listed
}

func (s *skipped) forget(name string) {
	if _, known := s.faults[name]; known {
		delete(s.faults, name)
		s.edition++
	}
}

// clear forgets the faults of whatever a slide has used with no problem.
func (s *skipped) clear(slide *deck.Slide) {
	for _, name := range append(slices.Collect(maps.Keys(slide.Stamps())), slide.Name()) {
		if !slide.Failed(func(p load.Problem) bool { return p.Name == name }) {
			s.forget(name)
		}
	}
}

func (s *skipped) forgetAll() { s.faults, s.edition = nil, s.edition+1 }

func vanished(p load.Problem) bool {
	return errors.Is(p.Err, fs.ErrNotExist) && p.Consequence == load.Skipped
}

// add logs a problem, unless it is the one already known.
func (s *skipped) add(p load.Problem, stamps map[string]disk.Stamp, now time.Time) {
	stamp, isFile := stamps[p.Name]
	f := fault{message: p.Err.Error(), stamp: stamp, since: now}
	switch {
	case errors.Is(p.Err, errNoAnswer):
		f.awaits = anAnswer
	case !isFile || transient.Is(p.Err):
		f.awaits = someTime
	case vanished(p):
		f.message = "" // the next scan says what has gone, in one line however many files it was
	}
	if f.message != "" && f.message != s.faults[p.Name].message {
		s.log(p, now)
	}
	s.set(p.Name, f)
}

func (s *skipped) set(name string, f fault) {
	if s.faults == nil {
		s.faults = map[string]fault{}
	}
	s.faults[name] = f
	s.edition++
}

func (s *skipped) log(p load.Problem, now time.Time) {
	if now.Sub(s.minute).Abs() >= time.Minute {
		s.minute, s.logged = now, 0
	}
	s.logged++
	if s.logged <= linesAMinute {
		log.Print(p)
	} else if s.logged == linesAMinute+1 {
		log.Print("more files are being skipped: fxdemo -check lists them all")
	}
}

// stamps returns the versions of the files that are to blame.
func (s *skipped) stamps() map[string]disk.Stamp {
	stamps := map[string]disk.Stamp{}
	for name, f := range s.faults {
		if f.awaits == newVersion {
			stamps[name] = f.stamp
		}
	}
	return stamps
}

// review lifts the faults whose remedy has come, and reports whether there were
// any. The replaced stamps are no longer their files'.
func (s *skipped) review(replaced map[string]disk.Stamp, newFiles, newPlaylist bool, now time.Time) (lifted bool) {
	for name, f := range s.faults {
		was, age := f.awaits, now.Sub(f.since).Abs()
		stamp, changed := replaced[name]
		switch {
		case was >= aTurn && age > forgetAfter:
			s.forget(name)
		case was == anAnswer && timeout.Waited(name) > 0:
		case was == anAnswer, newPlaylist, newFiles && was != newVersion, changed && stamp == f.stamp:
			f.awaits = none
		case was == someTime && age >= retryAfter:
			f.awaits = aTurn
		}
		if f.awaits != was {
			f.since, lifted = now, true
			s.faults[name] = f
			s.edition++
		}
	}
	return lifted
}
