package clip

import (
	"context"
	"time"
)

const (
	framesAhead = 3                      // that wait to be shown
	farAhead    = 2 * time.Second        // a jump that is quicker sought than decoded
	tooLate     = 300 * time.Millisecond // for a frame to be shown
	maxStride   = 8
	// presenting is how long decoding holds off while a frame goes to the screen,
	// which on few cores it would make late.
	presenting = 7 * time.Millisecond
)

// A decoder is the state of the goroutine that feeds a Clip.
type decoder struct {
	*Clip
	pass, nextLap *pass
	stride        int // it decodes one frame of so many

	begun     time.Time     // the pass, until its first frame
	seeking   time.Duration // how long that last took
	lateSince time.Time     // when it was found to be late
	lateAt    time.Duration // where it was then
}

func (c *Clip) decode(ctx context.Context) {
	d := decoder{Clip: c, stride: 1}
	var err error
	for err == nil {
		err = d.step(ctx)
	}
	c.end(err)
	d.pass.end()
	d.nextLap.end()
}

// step decodes one frame.
func (d *decoder) step(ctx context.Context) (err error) {
	f, ok := d.await()
	if !ok {
		return context.Canceled
	}
	if d.pass == nil || d.pass.next != f.number || d.pass.next > d.pass.last {
		d.pass.end()
		d.pass, d.nextLap, d.begun = d.nextLap, nil, time.Now()
		if d.pass == nil || d.pass.next != f.number {
			d.pass.end()
			d.pass, err = d.begin(ctx, f.number, d.stride)
			if err != nil {
				return err
			}
		}
	}
	// Starting takes longer than the frames in hand last.
	lap := d.pass.last + 1
	if d.nextLap == nil && lap <= d.last && d.begun.IsZero() && d.info.start(lap)-d.info.start(f.number) < time.Second {
		d.nextLap, err = d.begin(ctx, lap, d.stride)
		if err != nil {
			return err
		}
	}
	if err := d.pass.read(d.layout.allocate(f)); err != nil {
		return err
	}
	if !d.begun.IsZero() {
		d.begun, d.seeking = time.Time{}, time.Since(d.begun)
	}
	d.layout.finish(f)
	d.deliver(f)
	return nil
}

// await returns a frame to fill, with its number, once one is needed.
func (d *decoder) await() (*frame, bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for !d.ended && !d.jumped && (len(d.ready) >= framesAhead || d.coming > d.last) {
		d.changed.Wait()
	}
	if d.jumped {
		d.coming, d.jumped, d.lateSince = d.wanted, false, time.Time{}
	} else if !d.wait {
		d.keepTime()
	}
	f := new(frame)
	if n := len(d.spare) - 1; n >= 0 {
		f, d.spare = d.spare[n], d.spare[:n]
	}
	f.number = d.coming
	return f, !d.ended
}

// keepTime skips ahead, and lengthens the stride, if frames are late and have not
// gained on the show for a while. A machine that was busy for a moment catches up.
func (d *decoder) keepTime() {
	const watch, catchingUp = time.Second / 2, 1.3
	coming := d.info.start(d.coming)
	switch watched := time.Since(d.lateSince); {
	case d.info.start(d.wanted)-coming < tooLate:
		d.lateSince = time.Time{}
	case d.lateSince.IsZero():
		d.lateSince, d.lateAt = time.Now(), coming
	case watched > watch:
		d.lateSince = time.Time{}
		for speed := float64(coming-d.lateAt) / float64(watched); speed < catchingUp; speed *= 2 {
			d.coming = d.frameAt(d.info.start(d.wanted) + d.seeking + tooLate)
			if d.stride == maxStride {
				break
			}
			d.stride *= 2
		}
	}
}

func (d *decoder) deliver(f *frame) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.jumped {
		d.spare = append(d.spare, f)
		return
	}
	if f.number <= d.wanted { // those before it would never show
		d.spare, d.ready = append(d.spare, d.ready...), d.ready[:0]
	}
	d.coming, d.ready = d.pass.next, append(d.ready, f)
	d.changed.Broadcast()
}
