package load

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/service"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/review"
)

// A Problem is a file or a scene that could not be used, and what was done without it.
type Problem struct {
	Name        string
	Err         error
	Consequence string
	Spare       bool // nobody asked for it by name, so an export can do without it if it is itself bad
}

// The consequence of most problems, and of a transition's.
const (
	Skipped     = "skipped"
	Crossfading = "using a crossfade"
)

// String has the consequence before any excerpt of the file.
func (p Problem) String() string {
	reason, _, _ := strings.Cut(p.Err.Error(), service.Continuation)
	return reason + "; " + p.Consequence + p.Err.Error()[len(reason):]
}

// Hidden reports whether the file was left out on purpose.
func (p Problem) Hidden() bool { return errors.Is(p.Err, hidden.ErrHidden) }

// A Record is the files that a loader has opened, and its problems. Any goroutine may use it.
type Record struct {
	lock     sync.Mutex
	stamps   map[string]disk.Stamp
	problems []Problem
	taken    int // of the problems
	playing  map[*clip.Clip]Problem
}

// note records a file as it is before it is first read.
func (r *Record) note(ctx context.Context, path string) disk.Stamp {
	disk.Note(ctx, path)
	stamp := timeout.Stamp(ctx, path)
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.stamps == nil {
		r.stamps = map[string]disk.Stamp{}
	}
	if _, known := r.stamps[path]; !known {
		r.stamps[path] = stamp
	}
	return stamp
}

// Stamps returns the files that have been opened, as they were then.
func (r *Record) Stamps() map[string]disk.Stamp {
	r.lock.Lock()
	defer r.lock.Unlock()
	return maps.Clone(r.stamps)
}

// Stale reports whether one of those files has changed.
func (r *Record) Stale(ctx context.Context) bool {
	for path, stamp := range r.Stamps() {
		if timeout.Stamp(ctx, path) != stamp {
			return true
		}
	}
	return false
}

// Report records a problem, unless it is known.
func (r *Record) Report(p Problem) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.report(p)
}

func (r *Record) report(p Problem) {
	if !slices.ContainsFunc(r.problems, func(known Problem) bool { return known.Name == p.Name }) {
		r.problems = append(r.problems, p)
	}
}

// Attempt reports whether work succeeds, and records the problem if it does not. A panic costs only that.
func (r *Record) Attempt(p Problem, work func() error) (ok bool) {
	defer func() {
		if failure := recover(); failure != nil {
			p.Err = fmt.Errorf("%s: %v", p.Name, failure)
		}
		if ok = p.Err == nil; !ok {
			r.Report(p)
		}
	}()
	p.Err = work()
	return p.Err == nil
}

// watch has a clip's failure while it plays become a problem.
func (r *Record) watch(c *clip.Clip, p Problem) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.playing == nil {
		r.playing = map[*clip.Clip]Problem{}
	}
	r.playing[c] = p
}

// Failed reports whether there has been a problem that passes a test.
func (r *Record) Failed(test func(Problem) bool) bool {
	r.lock.Lock()
	defer r.lock.Unlock()
	return slices.ContainsFunc(r.problems, test)
}

// TakeProblems returns those that are new since the last call.
func (r *Record) TakeProblems() []Problem {
	r.lock.Lock()
	defer r.lock.Unlock()
	for c, p := range r.playing {
		if p.Err = c.Err(); p.Err != nil {
			delete(r.playing, c)
			r.report(p)
		}
	}
	news := r.problems[r.taken:]
	r.taken = len(r.problems)
	return news
}

// Omissions are the files that an export has left out, and whether each is hidden.
type Omissions map[string]bool

// Allow takes a problem that an export can do with, and returns the error of any other.
func (o Omissions) Allow(p Problem) error {
	switch {
	case p.Hidden():
	case errors.Is(p.Err, fs.ErrNotExist) && p.Spare:
		return fmt.Errorf("%w: it went away during the export", p.Err)
	case !p.Spare || transient.Is(p.Err):
		return p.Err
	default:
		if _, known := o[p.Name]; !known {
			log.Print(p)
		}
	}
	o[p.Name] = p.Hidden()
	return nil
}

// String counts them, or is empty if there are none.
func (o Omissions) String() string {
	var bad, hidden int
	for _, isHidden := range o {
		if isHidden {
			hidden++
		} else {
			bad++
		}
	}
	var counts []string
	if bad > 0 {
		counts = append(counts, review.Counted(bad, "bad file"))
	}
	if hidden > 0 {
		counts = append(counts, review.Counted(hidden, "hidden picture"))
	}
	return strings.Join(counts, " and ")
}
