package kiosk

import (
	"errors"
	"io/fs"
	"log"
	"maps"
	"syscall"
	"time"

	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

const (
	retryAfter   = 30 * time.Second
	linesAMinute = 30
)

// A fault is why a file was skipped. If the file is to blame, it is tried again
// when its stamp changes; if the system is, after a while.
type fault struct {
	message string
	stamp   picture.Stamp
	retry   time.Time // zero if the file is to blame
	gone    bool      // the file was deleted, which is no news
	lifted  bool      // it may be tried, and the same failure is not logged again
}

// faults are what cannot be played for now, by name.
type faults struct {
	known   map[string]fault
	edition int
	minute  time.Time
	logged  int // in that minute
}

func (f *faults) bar(name string) bool {
	fault, known := f.known[name]
	return known && !fault.lifted
}

func (f *faults) forget() {
	clear(f.known)
	f.edition++
}

// record takes a slide's problems, and reports whether a file has gone.
func (f *faults) record(slide *deck.Slide, now time.Time) (gone bool) {
	if _, was := f.known[slide.Name()]; was && slide.Notice == nil && slide.Scene != nil {
		delete(f.known, slide.Name())
		f.edition++
	}
	for _, p := range slide.Problems {
		gone = f.add(p, slide.Stamps, now) || gone
	}
	return gone
}

func (f *faults) add(p deck.Problem, stamps map[string]picture.Stamp, now time.Time) (gone bool) {
	stamp, isFile := stamps[p.Name]
	found := fault{message: p.Err.Error(), stamp: stamp}
	// The next scan says what has gone, in one line however many files it was.
	gone = isFile && errors.Is(p.Err, fs.ErrNotExist) && p.Consequence == deck.Skipped
	if _, system := errors.AsType[syscall.Errno](p.Err); !gone && (system || !isFile || errors.Is(p.Err, picture.ErrPassing)) {
		found.retry = now.Add(retryAfter)
	}
	if !gone && found.message != f.known[p.Name].message {
		f.log(p, now)
		f.edition++
	}
	found.gone = gone
	f.known[p.Name] = found
	return gone
}

func (f *faults) log(p deck.Problem, now time.Time) {
	if now.Sub(f.minute).Abs() >= time.Minute {
		f.minute, f.logged = now, 0
	}
	switch f.logged++; {
	case f.logged <= linesAMinute:
		log.Printf("%v; %s", p.Err, p.Consequence)
	case f.logged == linesAMinute+1:
		log.Print("more files are being skipped: fxdemo -check lists them all")
	}
}

// leave notes that files which were in the show are not there any more.
func (f *faults) leave(before, after []string) {
	if len(f.known) == 0 {
		return
	}
	for _, list := range []struct {
		files []string
		gone  bool
	}{{before, true}, {after, false}} {
		for _, path := range list.files {
			if fault, known := f.known[path]; known {
				fault.gone = list.gone
				f.known[path] = fault
			}
		}
	}
}

// stamps returns the versions of the files that are to blame.
func (f *faults) stamps() map[string]picture.Stamp {
	stamps := map[string]picture.Stamp{}
	for name, fault := range f.known {
		if fault.retry.IsZero() {
			stamps[name] = fault.stamp
		}
	}
	return stamps
}

// review lifts the faults that may be over, and reports whether there were any.
func (f *faults) review(changed map[string]picture.Stamp, rescanned bool, now time.Time) (lifted bool) {
	for name, fault := range f.known {
		stamp, differs := changed[name]
		over := differs && stamp == fault.stamp || rescanned && fault.stamp == picture.Stamp{}
		if !fault.retry.IsZero() {
			over = rescanned || now.Sub(fault.retry.Add(-retryAfter)).Abs() >= retryAfter
		}
		if over && !fault.lifted {
			fault.lifted, fault.retry, lifted = true, now, true
			f.known[name] = fault
		}
	}
	maps.DeleteFunc(f.known, func(_ string, fault fault) bool { return fault.lifted && now.Sub(fault.retry).Abs() > time.Hour })
	return lifted
}
