package kiosk

import (
	"log"
	"runtime"
	"strings"

	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/show"
)

// Do obeys a command. What is drawn changes only at the next Tick.
func (k *Kiosk) Do(c show.Command) error {
	switch c.Verb {
	case show.Next, show.Previous:
		if k.dark && !k.library.top.Options.Show.Synced { // nobody sees what they would skip
			return nil
		}
		return k.cursor.steer(c, &k.stage, k.now)
	case show.Jump:
		return k.cursor.steer(c, &k.stage, k.now)
	case show.Arrive:
		k.watcher.ask(catalog.Scan)
		return k.cursor.steer(c, &k.stage, k.now)
	case show.Rescan:
		k.watcher.ask(catalog.Scan)
	case show.Message:
		k.stage.message.giveWay(message{text: strings.TrimSpace(c.Text), since: k.now, length: c.For, bottom: c.Bottom})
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

func (k *Kiosk) reload() {
	log.Printf("reloading after %d scenes", k.played)
	if k.library.top.Options.Window.Stats {
		log.Printf("running %d goroutines", runtime.NumGoroutine())
	}
	k.library.skipped.forgetAll()
	k.watcher.ask(catalog.Reread)
	k.replan()
}
