// Package kiosk plays folders and playlists for months on end.
//
// A library chooses and prepares slides, a loader runs it in the background, and
// a Kiosk draws what the loader hands over, without ever waiting for it.
package kiosk

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	skipFade  = 400 * time.Millisecond // the longest fade that someone waits for
	firstWait = 4 * time.Second        // for a first picture, before a notice says why
)

// A Kiosk is a show.Scene, a show.Live and the show.Source of its own show.
type Kiosk struct {
	loader *loader
	await  func() *slide // for an export, which waits for each slide; else nil
	stage  show.Stage

	previous, current *slide
	fade              show.Fade
	frozen            *show.Canvas // a fade that was interrupted

	labelled show.Labelled // the fade, with the clock
	minute   time.Time     // on the clock
	pulsed   time.Time
}

func newKiosk(flags *options.Options, list *Playlist, size image.Point, now time.Time) (k *Kiosk, err error) {
	k = &Kiosk{loader: newLoader(newLibrary(flags, list, size, now)), stage: show.Stage{Size: size}}
	k.labelled.Scene = &k.fade
	k.frozen, err = k.stage.Canvas()
	return k, err
}

// Open starts a kiosk for a window. Its loader stops when ctx is done.
func Open(ctx context.Context, flags *options.Options, list *Playlist, size image.Point, now time.Time) (*Kiosk, *show.Show, error) {
	k, err := newKiosk(flags, list, size, now)
	if err != nil {
		return nil, nil, err
	}
	go k.loader.run(ctx)
	var first *slide
	select {
	case first = <-k.loader.due:
	case <-time.After(firstWait):
		drawNotice(k.frozen.RGBA, "Looking for pictures", "The show starts in a moment.")
		first = &slide{identity: identity{kind: notice}, stage: new(show.Stage), scene: k.frozen, wipe: crossfade(size, list.Top)}
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	k.begin(first, 0, 0)
	return k, k.show(list.Top), nil
}

// OpenForExport starts a kiosk that waits for each slide and has no -off hours.
// Unless the flags say how much to draw, its show is one lap long.
func OpenForExport(ctx context.Context, flags *options.Options, list *Playlist, size image.Point) (*show.Show, error) {
	list.Top.Off = options.New(options.Kiosk).Off
	k, err := newKiosk(flags, list, size, time.Unix(0, 0))
	if err != nil {
		return nil, err
	}
	l, s := k.loader.library, k.show(list.Top)
	if flags.For == 0 && !flags.Given("at") && !flags.Given("frame") {
		s.Length = l.lapLength(ctx)
	}
	k.await = func() (next *slide) {
		if ctx.Err() == nil {
			if next = l.next(); next != nil {
				l.shown(next.identity)
			}
		}
		return next
	}
	first := k.await()
	if first == nil || first.kind != scene {
		return nil, errors.New("there is nothing to play: no picture was found that can be used")
	}
	k.begin(first, 0, 0)
	return s, nil
}

func (k *Kiosk) show(o *options.Options) *show.Show {
	s := show.New(o, k.stage.Size)
	s.Scene, s.Live, s.Loop = k, k, false
	s.FadeAt = func(time.Duration) *show.Fade { return &k.fade }
	return s
}

// begin fades to a slide from time t on, or cuts to it if over is 0.
func (k *Kiosk) begin(next *slide, t, over time.Duration) {
	f := &k.fade
	switch {
	case k.current == nil:
		f.From = next.scene
	case t < f.Start+f.Over: // going on from the very picture on screen makes no jump
		k.frozen.Copy(f.Frame(k.frozen, t).RGBA)
		f.From = k.frozen
	default:
		f.From, f.FromAge = f.To, t-f.Start
	}
	if k.previous != nil {
		k.previous.stage.Close()
	}
	f.Start, f.Over, k.previous = t, over, k.current
	k.take(next)
}

func (k *Kiosk) take(next *slide) {
	k.current, k.fade.To, k.fade.Spare, k.fade.Wipe = next, next.scene, next.spare, next.wipe
	next.wipe = nil // its 8 MB are not needed once the slide is the previous one
}

func (k *Kiosk) end() time.Duration { return k.fade.Start + k.fade.Over + k.current.hold }

// Tick moves on to the next slide if it is time and the slide is ready. Its fade
// starts now, however late that is, so nothing is ever caught up on.
func (k *Kiosk) Tick(t time.Duration, now time.Time) bool {
	for k.await != nil && t >= k.end() {
		if next := k.await(); next != nil {
			k.begin(next, k.end(), next.over)
		} else {
			k.current.hold = show.Forever / 2
		}
	}
	if now.Sub(k.pulsed).Abs() >= pulseEvery {
		select {
		case k.loader.pulses <- now:
			k.pulsed = now
		default:
		}
	}
	var next *slide
	var due chan *slide
	if t >= k.end() {
		due = k.loader.due
	}
	select {
	case next = <-due:
	case next = <-k.loader.urgent:
	default:
		return k.setClock(now)
	}
	if next.replaces {
		if k.fade.From == k.current.scene {
			k.fade.From = next.scene
		}
		k.current.stage.Close()
		k.take(next)
	} else {
		k.begin(next, t, next.over)
	}
	k.setClock(now)
	return true
}

func (k *Kiosk) setClock(now time.Time) bool {
	minute := now.Round(0).Truncate(time.Minute)
	if !k.current.clock || minute.Equal(k.minute) {
		return false
	}
	pen := wallPen(k.stage.Size)
	label := pen.Label(now.Format("15:04"), k.stage.Size.X)
	label.Rect = label.Rect.Add(image.Pt(k.stage.Size.X-pen.Size-label.Rect.Dx(), pen.Size))
	k.minute, k.labelled.Label = minute, label
	return true
}

// Frame returns the picture at t.
func (k *Kiosk) Frame(scratch *show.Canvas, t time.Duration) *show.Canvas {
	if k.current.clock {
		return k.labelled.Frame(scratch, t)
	}
	return k.fade.Frame(scratch, t)
}

// Until returns when the picture at t is next due to change.
func (k *Kiosk) Until(t time.Duration) time.Duration {
	if t < k.end() {
		return min(k.fade.Until(t), k.end())
	}
	return k.fade.Until(t)
}

// Span returns the times of the current fade and hold.
func (k *Kiosk) Span() (start, end time.Duration) { return k.fade.Start, max(k.fade.Start, k.end()-1) }

// Asleep reports whether these are the -off hours.
func (k *Kiosk) Asleep() bool { return k.current.kind == night }

// ask drops a command if dozens are waiting, rather than stop the drawing.
func (k *Kiosk) ask(command func(*loader)) {
	select {
	case k.loader.commands <- command:
	default:
	}
}

// Skip goes to the next or the previous scene.
func (k *Kiosk) Skip(forward, cut bool) {
	longest := skipFade
	if cut {
		longest = 0
	}
	k.ask(func(l *loader) { l.skip(forward, longest) })
}

// Reload reads the playlist and the folders again, and retries faulty files.
func (k *Kiosk) Reload() { k.ask(func(l *loader) { l.look(true) }) }

// Build applies changed options to the running kiosk.
func (k *Kiosk) Build(o *options.Options, _ image.Point) (*show.Show, error) {
	k.ask(func(l *loader) { l.reconfigure(o) })
	return k.show(o), nil
}

// Stale returns false: the loader watches the files itself.
func (*Kiosk) Stale() bool { return false }
