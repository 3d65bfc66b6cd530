package kiosk

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
)

// longestQueue is how many arrivals may wait to be shown out of turn.
const longestQueue = 1000

var errInStep = errors.New("this screen keeps in step with the clock, so it cannot change scene")

// Do obeys a command.
func (k *Kiosk) Do(c show.Command) error {
	if k.top.Options.Synced() && (c.Verb == show.Next || c.Verb == show.Previous || c.Verb == show.Jump) {
		return errInStep
	}
	switch c.Verb {
	case show.Next:
		k.skip(1)
	case show.Previous:
		k.skip(-1)
	case show.Jump:
		return k.jump(c.Text)
	case show.Arrive:
		k.arrivals = append(k.arrivals[max(0, len(k.arrivals)-longestQueue):], c.Text)
		k.watch.effort = max(k.watch.effort, catalog.Scan)
	case show.Hide, show.Unhide:
		k.hide(c.Files, c.Verb == show.Hide)
	case show.Message:
		k.say(strings.TrimSpace(c.Text), c.For)
	case show.Sleep:
		k.sleep()
	case show.Wake:
		k.wake(c.For)
	case show.Reload:
		log.Printf("reloading after %d scenes", k.played)
		if k.top.Options.Stats {
			log.Printf("running %d goroutines", runtime.NumGoroutine())
		}
		k.faults.forget()
		k.watch.effort, k.next, k.replan = catalog.Reread, nil, true
	default:
		return show.ErrNotObeyed
	}
	return nil
}

// jump shows a file at once, and the show goes on from there.
func (k *Kiosk) jump(path string) error {
	i := slices.IndexFunc(k.snapshot.Items, func(it timeline.Item) bool { return it.Path == path || it.Partner == path })
	if i < 0 || path == "" || k.barred(path) {
		return fmt.Errorf("%s is not among the files that play", filepath.Base(path))
	}
	k.queue = slices.Insert(k.queue, 0, extra{k.snapshot.Items[i], true})
	k.heading, k.hurry, k.next = 1, jumpFade, nil
	return nil
}

func (k *Kiosk) hide(paths []string, hidden bool) {
	k.hidden, k.next, k.replan = k.hidden.With(paths, hidden), nil, true
	if k.edition++; k.current != nil && (k.hidden.Has(k.current.Item.Path) || k.hidden.Has(k.current.Item.Partner)) {
		k.hurry, k.stale = jumpFade, true
	}
}

// welcome queues the arrivals that a snapshot has.
func (k *Kiosk) welcome() {
	if len(k.arrivals) == 0 || k.top.Options.Synced() {
		k.arrivals = nil
		return
	}
	found, played := map[string]timeline.Item{}, func(path string) string { return cmp.Or(k.snapshot.Aliases[path], path) }
	for _, path := range k.arrivals {
		found[played(path)] = timeline.Item{}
	}
	for _, it := range k.snapshot.Items {
		for _, path := range []string{it.Path, it.Partner} {
			if _, wanted := found[path]; wanted {
				found[path] = it
			}
		}
	}
	k.arrivals = slices.DeleteFunc(k.arrivals, func(path string) bool {
		arrival := extra{item: found[played(path)]}
		if arrival.item.Path != "" && len(k.queue) < longestQueue && !slices.Contains(k.queue, arrival) {
			k.queue, k.next = append(k.queue, arrival), nil
		}
		return arrival.item.Path != ""
	})
}

// Contents lists the files.
func (k *Kiosk) Contents() show.Contents {
	contents := show.Contents{Files: k.snapshot.Files, Hidden: k.hidden}
	for name, fault := range k.faults.known {
		if !fault.gone {
			contents.Skipped = append(contents.Skipped, show.Skip{Name: name, Reason: strings.TrimPrefix(fault.message, name+": ")})
		}
	}
	return contents
}
