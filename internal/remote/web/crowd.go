package web

import (
	"net"
	"net/http"
	"sync"
	"time"
)

// A crowd bounds the connections. A newcomer takes the place of the one that has
// been idle longest, so those that send nothing cannot shut a phone out.
type crowd struct {
	lock sync.Mutex
	most int
	idle map[net.Conn]time.Time // since when, or zero while it is being answered
}

func (c *crowd) track(conn net.Conn, state http.ConnState) {
	c.lock.Lock()
	defer c.lock.Unlock()
	switch _, known := c.idle[conn]; {
	case state == http.StateNew:
		c.idle[conn] = time.Now()
		if len(c.idle) > c.most {
			c.evict(conn)
		}
	case !known:
	case state == http.StateIdle:
		c.idle[conn] = time.Now()
	case state == http.StateActive:
		c.idle[conn] = time.Time{}
	default:
		delete(c.idle, conn)
	}
}

func (c *crowd) evict(oldest net.Conn) {
	for conn, since := range c.idle {
		if !since.IsZero() && since.Before(c.idle[oldest]) {
			oldest = conn
		}
	}
	delete(c.idle, oldest)
	_ = oldest.Close() // it is not wanted
}

// places bound the requests of a kind that lasts long.
type places chan struct{}

func (p places) take(kind string) error {
	select {
	case p <- struct{}{}:
		return nil
	default:
		return refuse(http.StatusTooManyRequests, "there are %d %s already: try again in a moment", cap(p), kind)
	}
}

func (p places) leave() { <-p }

// await gives those who have a place some time to tidy up, and lets in no more.
func (p places) await(limit time.Duration) {
	timeout := time.After(limit)
	for range cap(p) {
		select {
		case p <- struct{}{}:
		case <-timeout:
			return
		}
	}
}
