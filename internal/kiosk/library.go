package kiosk

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"
	"maps"
	"math/rand/v2"
	"syscall"
	"time"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/picture"
)

const longestHistory = 200

// A library decides what comes next and prepares it. It does all of a kiosk's
// I/O. It polls, since network shares announce no changes, and it is handed the
// time.
type library struct {
	flags    *options.Options
	list     *Playlist
	listSeen picture.Stamp
	size     image.Point
	now      time.Time

	order   order
	scanned time.Time
	showing identity
	played  int
	history []item // ends with the one that is showing
	replay  []item // a stack that is played before the order goes on

	faults       map[string]fault // by path
	scanProblems map[string]bool
	schemas      schemaShelf
}

// An identity tells whether a slide would show anything new.
type identity struct {
	kind slideKind
	item
	stamp picture.Stamp
}

// A fault is why a file was skipped, and the version of it that was.
type fault struct {
	message string
	stamp   picture.Stamp
	passing bool // the system failed, not the file: it may work unchanged
}

func newLibrary(flags *options.Options, list *Playlist, size image.Point, now time.Time) *library {
	l := &library{flags: flags, size: size, now: now, faults: map[string]fault{}, schemas: schemaShelf{}}
	l.order.seed = rand.Int()
	l.use(list)
	return l
}

func (l *library) use(list *Playlist) {
	l.list, l.scanned, l.order.shuffle = list, time.Time{}, list.Top.Shuffle
	if list.Top.Given("seed") {
		l.order.seed = list.Top.Seed
	}
}

// reload reads the playlist again if it has changed, and reports whether the
// show must start afresh. A broken playlist leaves the old one playing.
func (l *library) reload(force bool) bool {
	stamp := picture.StampOf(l.list.path)
	if l.list.path == "" || stamp == l.listSeen && !force {
		return false
	}
	l.listSeen = stamp
	list, err := Load(l.flags)
	if err != nil {
		log.Printf("%v; the last good playlist goes on", err)
		return false
	}
	if list.content == l.list.content {
		return false
	}
	log.Printf("%s: reloaded", list.path)
	for _, warning := range list.Warnings {
		log.Print(warning)
	}
	l.use(list)
	l.history, l.replay, l.showing.item = nil, nil, item{entry: -1}
	l.order.startLap()
	return true
}

// scanDue rests a millisecond for each file, which holds scanning to about a
// quarter of a percent of a core.
func (l *library) scanDue() bool {
	return l.now.Sub(l.scanned).Abs() >= max(pulseEvery, time.Duration(len(l.order.items))*time.Millisecond)
}

func (l *library) scan() {
	problems := map[string]bool{}
	var items []item
	for i, e := range l.list.entries {
		if e.options.Effect != nil {
			items = append(items, item{entry: i})
			continue
		}
		for source, path := range e.pictures {
			found := find(path, func(err error) {
				if !l.scanProblems[err.Error()] && !problems[err.Error()] {
					log.Print(err)
				}
				problems[err.Error()] = true
			})
			for _, f := range found {
				items = append(items, item{i, source, f})
			}
		}
	}
	if len(items) != len(l.order.items) {
		log.Printf("scenes to play: %d", len(items))
	}
	l.order.update(items)
	l.scanned, l.scanProblems = l.now, problems
}

// next prepares the next slide. It returns nil if what is showing is all there is.
func (l *library) next() *slide {
	if l.list.Top.Off.Contain(l.now) {
		return l.interlude(night)
	}
	for len(l.replay) > 0 {
		if s, _ := l.try(pop(&l.replay)); s != nil {
			return s
		}
	}
	if l.scanDue() {
		l.scan()
	}
	// The rest of this lap, then a whole one: after that, everything has been tried.
	alone := false
	for lap := range 2 {
		if lap > 0 {
			maps.DeleteFunc(l.faults, func(path string, f fault) bool {
				return f.stamp != picture.Stamp{} && picture.StampOf(path) == picture.Stamp{}
			})
			l.order.startLap()
			l.scan()
		}
		for it, ok := l.order.next(l.showing.item); ok; it, ok = l.order.next(l.showing.item) {
			s, isShowing := l.try(it)
			if s != nil {
				return s
			}
			alone = alone || isShowing
		}
	}
	if alone {
		return nil
	}
	return l.interlude(notice)
}

func pop(stack *[]item) item {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}

// try prepares an item, unless it is faulty or is what is showing.
func (l *library) try(it item) (s *slide, isShowing bool) {
	id := identity{scene, it, picture.StampOf(it.path)}
	if id == l.showing {
		return nil, true
	}
	if it.path == "" {
		return l.prepare(id, l.effect), false
	}
	return l.prepare(id, l.picture), false
}

// attempt runs load unless its file is known to be bad, and reports success.
// A fault is logged once, and the file is tried again when it changes.
func (l *library) attempt(path, consequence string, load func() error) bool {
	stamp := picture.StampOf(path)
	old, known := l.faults[path]
	if known && old.stamp == stamp && !old.passing {
		return false
	}
	err := guard(path, load)
	if err == nil {
		delete(l.faults, path)
		return true
	}
	if err.Error() != old.message {
		log.Printf("%v; %s", err, consequence)
	}
	_, passing := errors.AsType[syscall.Errno](err)
	l.faults[path] = fault{err.Error(), stamp, passing || stamp == picture.Stamp{}}
	return false
}

// guard makes a panic cost only the file that caused it.
func guard(path string, load func() error) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%s: %v", path, failure)
		}
	}()
	return load()
}

// shown notes that a slide has gone to the screen.
func (l *library) shown(id identity) {
	if id.kind == scene {
		l.history = append(l.history[max(0, len(l.history)-longestHistory):], id.item)
		l.played++
	}
	l.showing = id
}

// putBack undoes next, for a slide that will not be shown as it is.
func (l *library) putBack(s *slide) {
	if s.kind == scene {
		l.replay = append(l.replay, s.item)
	}
	s.stage.Close()
}

// rewind makes the previous scene the next, and reports whether there is one.
func (l *library) rewind() bool {
	if l.showing.kind != scene || len(l.history) == 0 || len(l.order.items) == 0 {
		return false
	}
	current := l.history[len(l.history)-1]
	previous, history := current, l.history[:len(l.history)-1]
	for range len(history) + len(l.order.items) {
		if len(history) > 0 {
			previous = pop(&history)
		} else {
			previous = l.order.before(previous)
		}
		_, faulty := l.faults[previous.path]
		if gone := previous.path != "" && picture.StampOf(previous.path) == (picture.Stamp{}); previous != current && !faulty && !gone {
			l.history, l.replay = history, append(l.replay, current, previous)
			return true
		}
	}
	return false
}

// lapLength returns how long one lap takes, with the fade back to its start.
// Only decoding a picture tells whether it will be played.
func (l *library) lapLength(ctx context.Context) (length time.Duration) {
	l.scan()
	for _, it := range l.order.items {
		if s, _ := l.try(it); s != nil {
			length += s.hold + s.over
			s.stage.Close()
		}
		if ctx.Err() != nil {
			break
		}
	}
	return length
}
