package kiosk

import (
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/show"
)

var errInStep = errors.New("this screen keeps in step with the clock, so it cannot change scene")

// Do obeys a command. What is drawn changes only at the next Tick.
func (k *Kiosk) Do(c show.Command) error {
	switch c.Verb {
	case show.Next, show.Previous, show.Jump:
		return k.steer(c)
	case show.Arrive:
		k.watcher.ask(catalog.Scan)
		if f, isFree := k.cursor.(*free); isFree {
			f.expect(c.Text)
		}
	case show.Rescan:
		k.watcher.ask(catalog.Scan)
	case show.Message:
		k.stage.message = message{text: strings.TrimSpace(c.Text), since: k.now, length: c.For, bottom: c.Bottom}
	case show.Sleep:
		k.night.sleep()
		k.applyHours()
	case show.Wake:
		k.night.wake(k.now, c.For)
		k.applyHours()
	case show.Refresh:
		k.applyHidden()
	case show.Reload:
		k.reload()
	default:
		return show.ErrNotObeyed
	}
	return nil
}

func (k *Kiosk) steer(c show.Command) error {
	f, isFree := k.cursor.(*free)
	switch {
	case !isFree:
		return errInStep
	case c.Verb == show.Jump:
		it, found := k.library.find(c.Text)
		if !found || k.library.excludes(c.Text) {
			return fmt.Errorf("%s is not among the files that play", filepath.Base(c.Text))
		}
		f.jump(it)
	case k.dark: // nobody sees what they would skip
	case c.Verb == show.Next:
		f.skip(forward, &k.stage, k.now)
	default:
		f.skip(back, &k.stage, k.now)
	}
	return nil
}

func (k *Kiosk) reload() {
	log.Printf("reloading after %d scenes", k.played)
	if k.library.top.Options.Stats {
		log.Printf("running %d goroutines", runtime.NumGoroutine())
	}
	k.library.skipped.forgetAll()
	k.watcher.ask(catalog.Reread)
	k.replan()
}
