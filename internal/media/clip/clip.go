// Package clip plays videos and animated GIFs as scenes, through ffmpeg.
package clip

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/compute/yuv"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// Options are how a clip is played.
type Options struct {
	Fit        picture.Fit
	Toward     *image.Point // of the clip, round which Cover keeps it; nil for the middle
	Background *image.RGBA  // of the whole stage, in R, G, B, A; nil is black
	Alpha      bool         // its frames keep their premultiplied alpha, and are not laid over the background
	Loop       bool         // or else it rests on its last frame
	Wait       bool         // Draw waits for the very frame, or else shows the nearest that it has
}

// A Clip is a silent scene.Scene. Close and Err may be called from any goroutine.
type Clip struct {
	path   string
	info   Info
	layout layout
	wait   bool
	last   int // frame
	cancel context.CancelFunc

	// What Draw did last.
	shown   *frame
	drawn   drawing
	painted [1]image.Rectangle

	mutex   sync.Mutex
	changed *sync.Cond  // tells of any change to what follows
	refill  *time.Timer // does so a little later
	wanted  int         // the frame that Draw last asked for
	jumped  bool        // the frames that are coming will not lead to it
	coming  int         // the frame that the decoder gives next
	ready   []*frame    // in order, and all after the one shown
	spare   []*frame
	ended   bool
	err     error
}

type drawing struct {
	dst           *uint8
	wanted, shown int
}

// Open starts a clip that Probe has accepted, and waits for its first frame. The end of ctx closes it.
// Its errors are as Probe's.
func Open(ctx context.Context, path string, info Info, view pixels.View, o Options) (*Clip, error) {
	if info.frameTimes == nil {
		return nil, disk.Error(path, errors.New("it was not probed as a clip"))
	}
	c := &Clip{path: path, info: info, layout: newLayout(info, view, o), wait: o.Wait, last: info.count - 1}
	if o.Loop && info.count > 1 {
		c.last = math.MaxInt
	}
	c.changed = sync.NewCond(&c.mutex)
	c.refill = time.AfterFunc(0, c.changed.Broadcast)
	var life context.Context
	life, c.cancel = context.WithCancel(context.WithoutCancel(ctx))
	go c.decode(life)
	detach := context.AfterFunc(ctx, c.Close)
	context.AfterFunc(life, func() { detach() })
	c.advance(0, true)
	switch {
	case ctx.Err() != nil:
		return nil, disk.Error(path, transient.Mark(ctx.Err()))
	case c.shown == nil:
		return nil, c.Err()
	}
	return c, nil
}

// Close ends ffmpeg, without waiting. The clip rests on the frame that it shows.
func (c *Clip) Close() { c.end(nil) }

func (c *Clip) end(err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.ended && err != nil {
		c.err = disk.Error(c.path, err)
	}
	c.ended, c.spare = true, nil
	c.cancel()
	c.changed.Broadcast()
}

// Err returns why the clip gives no more frames, if that was a failure.
func (c *Clip) Err() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.err
}

func (c *Clip) frameAt(t time.Duration) int { return min(c.last, c.info.frameAt(t)) }

// advance shows the latest frame that is due by the one wanted.
func (c *Clip) advance(wanted int, wait bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.shown != nil && wanted != c.wanted {
		back := wanted < c.wanted
		far := c.info.start(wanted)-c.info.start(max(c.wanted, c.coming)) > farAhead
		if back || far {
			c.jumped, c.spare, c.ready = true, append(c.spare, c.ready...), nil
		}
	}
	for c.wanted = wanted; ; c.changed.Wait() {
		for len(c.ready) > 0 && c.ready[0].number <= wanted {
			if c.shown != nil {
				c.spare = append(c.spare, c.shown)
			}
			c.shown = c.ready[0]
			c.ready = slices.Delete(c.ready, 0, 1)
		}
		if wait || len(c.ready) == 0 {
			c.changed.Broadcast()
		} else {
			c.refill.Reset(presenting)
		}
		if !wait || c.ended || c.shown != nil && c.shown.number == wanted {
			return
		}
	}
}

// Draw paints the frame of t, or without Wait the best that there is yet.
func (c *Clip) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	wanted := c.frameAt(t)
	c.advance(wanted, c.wait)
	before := c.drawn
	c.drawn = drawing{&dst.Pix[0], wanted, c.shown.number}
	if was != timing.Never && before == (drawing{c.drawn.dst, c.frameAt(was), c.drawn.shown}) {
		return nil
	}
	c.painted[0] = c.layout.paint(dst, c.shown, was == timing.Never)
	if c.painted[0].Empty() {
		return nil
	}
	return c.painted[:]
}

// Decoded is as scene.Footage says.
func (c *Clip) Decoded(t time.Duration) *yuv.Picture {
	if !c.layout.untouched() {
		return nil
	}
	c.advance(c.frameAt(t), c.wait)
	return c.shown.planes
}

// Until returns when the next frame is due, or t if that of t is still owed.
func (c *Clip) Until(t time.Duration) time.Duration {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	wanted := c.frameAt(t)
	skipped := wanted == c.wanted && len(c.ready) > 0 && c.shown.number < wanted && wanted < c.ready[0].number
	switch {
	case c.ended && len(c.ready) == 0:
		return timing.Forever
	case !c.wait && c.shown.number != wanted && !skipped:
		return t
	case wanted == c.last:
		return timing.Forever
	}
	return max(t, c.info.start(wanted+1))
}
