package kiosk

import (
	"context"
	"log"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/picture"
)

// pulseEvery is how often the drawing loop wakes the loader to look for changes.
const pulseEvery = time.Second

// A loader runs a library off the drawing thread, and keeps one slide ready.
type loader struct {
	*library
	due, urgent chan *slide // taken when the hold is over, and at once
	pulses      chan time.Time
	commands    chan func(*loader)

	ready *slide
	hurry bool
	idle  bool // nothing new was found at the last look
}

func newLoader(l *library) *loader {
	return &loader{
		library: l, due: make(chan *slide), urgent: make(chan *slide),
		pulses: make(chan time.Time, 1), commands: make(chan func(*loader), 64),
	}
}

func (l *loader) run(ctx context.Context) {
	// glibc gives each thread its own heap, which would each keep freed canvases.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for {
		l.fill()
		var out chan *slide
		commands := l.commands
		switch {
		case l.ready == nil:
		case l.hurry:
			out, commands = l.urgent, nil // so that each skip counts
		default:
			out = l.due
		}
		select {
		case out <- l.ready:
			l.shown(l.ready.identity)
			l.ready, l.hurry = nil, false
		case command := <-commands:
			command(l)
		case l.now = <-l.pulses:
			l.look(false)
		case <-ctx.Done():
			l.unready()
			return
		}
	}
}

// fill prepares a slide if none is ready and there may be one.
func (l *loader) fill() {
	if l.ready != nil || l.idle {
		return
	}
	l.ready = l.next()
	l.idle = l.ready == nil
	if l.hurry = l.hurry && !l.idle; !l.idle {
		debug.FreeOSMemory() // a photo's own pixels are not needed again
	}
}

// unready gives up the slide that was prepared, so that the choice is made anew.
func (l *loader) unready() {
	if l.ready != nil {
		l.putBack(l.ready)
	}
	l.ready, l.idle = nil, false
}

// look checks that what is ready, or the lack of it, is still right.
func (l *loader) look(force bool) {
	if force {
		log.Printf("reloading after %d scenes", l.played)
		l.scanned = time.Time{}
		clear(l.faults)
	}
	upcoming := l.showing
	if l.ready != nil {
		upcoming = l.ready.identity
	}
	switch {
	case l.reload(force):
		l.unready()
		l.replay, l.hurry = nil, true
	case l.list.Top.Off.Contain(l.now) != (upcoming.kind == night):
		l.unready()
		l.hurry = l.list.Top.Off.Contain(l.now)
	case upcoming.kind == night:
	case force, upcoming.stamp != picture.StampOf(upcoming.path), (l.idle || upcoming.kind == notice) && l.scanDue():
		l.unready()
	}
}

func (l *loader) skip(forward bool, longestFade time.Duration) {
	if !forward {
		if l.unready(); !l.rewind() {
			return
		}
	}
	l.idle = false
	if l.fill(); l.ready != nil {
		l.hurry, l.ready.over = true, min(l.ready.over, longestFade)
	}
}

// reconfigure shows the current slide again with other flags.
func (l *loader) reconfigure(flags *options.Options) {
	l.unready()
	l.flags = flags
	list := &Playlist{Top: flags.Clone(), path: l.list.path, content: l.list.content}
	if list.path == "" {
		list, _ = Load(flags) // which reads no file
	} else if list.parse(flags) != nil {
		return
	}
	l.use(list)
	if l.showing.kind == scene && len(l.history) > 0 {
		l.replay, l.showing = append(l.replay, pop(&l.history)), identity{}
		l.played--
		if l.fill(); l.ready != nil {
			l.hurry, l.ready.replaces = true, true
		}
	}
}
