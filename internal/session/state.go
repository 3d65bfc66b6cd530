package session

import (
	"context"

	"github.com/fxdemo/fxdemo/internal/show"
)

// A State is what a session publishes.
type State struct {
	show.State
	Paused  bool
	Audible bool // it has music, or scenes that may have sound
	Volume  int
	Unsaved string // why a change that has taken effect would not outlast a restart
}

// A feed hands the state to those who watch it, and waits for none of them.
type feed struct {
	latest   State
	watchers map[chan State]bool
}

func (f *feed) publish(state State) {
	if state == f.latest {
		return
	}
	f.latest = state
	for watcher := range f.watchers {
		select {
		case <-watcher: // one that is slow misses all but the latest
		default:
		}
		watcher <- state
	}
}

// Watch returns a channel that has the state at once and after every change. It
// is closed when ctx is done.
func (s *Session) Watch(ctx context.Context) <-chan State {
	s.lock.Lock()
	defer s.lock.Unlock()
	watcher := make(chan State, 1)
	watcher <- s.feed.latest
	s.feed.watchers[watcher] = true
	context.AfterFunc(ctx, func() {
		s.lock.Lock()
		defer s.lock.Unlock()
		delete(s.feed.watchers, watcher)
		close(watcher)
	})
	return watcher
}
