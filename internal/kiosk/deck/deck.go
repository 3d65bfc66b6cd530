// Package deck makes a kiosk's coming slide ready in the background, and can
// give it up.
package deck

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/draw/beat"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// A Request is all that a slide is made from. Equal requests give equal slides,
// unless a file has changed.
type Request struct {
	Item   timeline.Item
	Lap    int64
	Place  int            // of the item in natural order, if it drifts
	Length time.Duration  // from the start of its fade in to the end of its fade out
	Pulse  beat.Pulse     // if it has one
	Exact  bool           // a clip is to wait for each frame
	Cut    bool           // it is known to have no fade in
	Number int64          // the slot's, which picks the schema
	Entry  *catalog.Entry // with the live settings laid over it
	Today  calendar.Date  // if its caption says how long ago
	View   pixels.View
	Notice *Notice // if not nil, it shows in place of the item
}

// cacheBytes has room at 1080p for a logo, a background and the slides that are in memory anyway.
const cacheBytes = 32 << 20

// A Deck works on one request at a time. Only one goroutine may use it.
type Deck struct {
	ctx     context.Context
	thrifty bool
	cache   *load.Cache
	hidden  *hidden.List

	request Request
	cancel  context.CancelFunc // nil if there is no request
	made    chan *Slide
	ready   *Slide
}

// New returns a deck that works until ctx is done. A thrifty one hands memory
// back to the system after each slide.
func New(ctx context.Context, hiding *hidden.List, thrifty bool) *Deck {
	return &Deck{ctx: ctx, thrifty: thrifty, hidden: hiding, cache: load.NewCache(cacheBytes)}
}

// Prepare starts on a request, giving up any other, and returns its slide if it
// is ready. The slide stays the deck's until Take.
func (d *Deck) Prepare(r Request) *Slide {
	if d.cancel == nil || r != d.request {
		d.Drop()
		ctx, cancel := context.WithCancel(d.ctx)
		made := make(chan *Slide, 1)
		d.request, d.made, d.cancel = r, made, cancel
		go func() {
			slide := prepare(load.Loader{Context: ctx, Cache: d.cache, Hidden: d.hidden}, r)
			slide.close = cancel
			made <- slide
			if d.thrifty {
				debug.FreeOSMemory() // a photo's own pixels are not needed again
			}
		}()
	}
	select {
	case d.ready = <-d.made:
	default:
	}
	return d.ready
}

// Await is Prepare, but waits. It returns nil only if the deck's context is done.
func (d *Deck) Await(r Request) *Slide {
	if d.Prepare(r) == nil {
		select {
		case d.ready = <-d.made:
		case <-d.ctx.Done():
		}
	}
	return d.ready
}

// Ready returns the slide that is waiting to be taken, or nil.
func (d *Deck) Ready() *Slide { return d.ready }

// Take makes the slide that is ready the caller's, to close.
func (d *Deck) Take() { d.cancel, d.ready = nil, nil }

// Drop gives up the request.
func (d *Deck) Drop() {
	if d.cancel != nil {
		d.cancel()
	}
	d.Take()
	d.made = nil
}
