package player

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"iter"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/output/dialog"
	"github.com/fxdemo/fxdemo/internal/output/export"
	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/gallery"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// A fakeWindow keeps only what it is told has changed, as a real one does.
type fakeWindow struct {
	state     WindowState
	events    []Event
	pixels    *image.RGBA
	hints     Hints
	clipboard string
	frames    int
}

func (w *fakeWindow) Events() iter.Seq[Event] {
	events := w.events
	w.events = nil
	return slices.Values(events)
}

func (w *fakeWindow) Send(frame *image.RGBA, changed []image.Rectangle, all bool) error {
	if all {
		w.pixels, changed = image.NewRGBA(frame.Rect), []image.Rectangle{frame.Rect}
	}
	for _, area := range changed {
		pixels.Copy(w.pixels, frame, area)
	}
	w.frames++
	return nil
}

func (w *fakeWindow) State() WindowState                        { return w.state }
func (*fakeWindow) Memory(image.Point, bool) (image.RGBA, bool) { return image.RGBA{}, false }
func (*fakeWindow) Flip()                                       {}
func (w *fakeWindow) SetHints(h Hints)                          { w.hints = h }
func (*fakeWindow) ToggleFullscreen() error                     { return nil }
func (w *fakeWindow) Copy(text string)                          { w.clipboard = text }
func (w *fakeWindow) Paste() string                             { return w.clipboard }

// A rig is a player with real shows, no screen, no dialogs and a clock of its own.
type rig struct {
	*player
	t       *testing.T
	fake    *fakeWindow
	clock   time.Time
	exports chan string // each command, which then lasts until it is cancelled if its name says so
}

func openShow(
	ctx context.Context, o *options.Options, fit func(*options.Options) image.Point,
) (_ *session.Session, err error) {
	if o.Stage.Natural == (image.Point{}) {
		o.Stage.Natural, err = load.Size(ctx, o.Paths[0])
	}
	var opened show.Show
	switch {
	case err != nil:
	case o.Mode == options.GalleryMode:
		opened, err = gallery.Open(ctx, o, viewOf(fit(o)))
	default:
		opened, err = show.Open(ctx, o, viewOf(fit(o)), show.Parts{Cache: load.NewCache(1 << 28)})
	}
	if err != nil {
		return nil, err
	}
	return session.New(opened, o)
}

// newRig plays a command in a folder that has red, green and blue pictures, and a gradient.
func newRig(t *testing.T, args string) *rig {
	t.Chdir(t.TempDir())
	log.SetOutput(io.Discard)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	ramp := image.NewGray(image.Rect(0, 0, 256, 144))
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i)
	}
	for name, c := range map[string]color.RGBA{"red.png": testkit.Red, "green.png": {10, 255, 90, 255},
		"blue.png": {9, 9, 255, 255}} {
		flat := testkit.Flat(64, 36, c)
		draw.Draw(flat, image.Rect(0, 0, 9, 9), testkit.Noise(9, 9, 1), image.Point{}, draw.Src)
		testkit.Write(t, ".", name, testkit.PNG(t, flat))
	}
	testkit.Write(t, ".", "ramp.png", testkit.PNG(t, ramp))
	o, err := options.Parse(strings.Fields(args))
	testkit.Must(t, err)
	s, err := openShow(t.Context(), o,
		func(o *options.Options) image.Point { return picture.Shrunk(o.Stage.Own(), image.Pt(160, 120)) })
	testkit.Must(t, err)
	r := &rig{t: t, clock: time.Unix(1e9, 0), exports: make(chan string, 100)}
	r.fake = &fakeWindow{state: WindowState{Size: image.Pt(800, 600), Scale: 1, Refresh: time.Second / 60}}
	r.player = newPlayer(t.Context(), r.fake, s, Hooks{
		Open: openShow, Library: "library", Hear: func(session.Status, time.Time) {},
		Screenshot: func(*image.RGBA) (string, error) { return "", errors.ErrUnsupported },
		Ask:        func(context.Context, dialog.Request) ([]string, error) { return nil, dialog.ErrNone },
		Export: func(ctx context.Context, o *options.Options, progress func(done, total int64)) (string, error) {
			progress(1, 4)
			r.exports <- fmt.Sprint(o.Mode, " ", o.Paths, o.Slide.Transitions, " ", o.Get("size"), " ",
				filepath.Base(o.Export.Path))
			if strings.Contains(o.Export.Path, "slow") {
				<-ctx.Done()
				return "", export.ErrInterrupted
			}
			return "", nil
		},
	})
	t.Cleanup(r.close)
	s.Start(r.clock)
	r.wait(0)
	return r
}

// wait lets some time go by, in one turn.
func (r *rig) wait(d time.Duration) {
	r.clock, r.limiter = r.clock.Add(d), limiter{}
	_, err := r.turn(r.clock)
	testkit.Must(r.t, err)
}

// until turns, with the clock standing still, until something holds and nothing is loading.
func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	testkit.Await(r.t, what, func() bool {
		r.wait(0)
		return !r.loading() && !r.status.Busy && holds()
	})
}

func (r *rig) send(events ...Event) {
	r.fake.events = events
	r.wait(0)
}

func (r *rig) key(name string) {
	plain, ctrl := strings.CutPrefix(name, "Ctrl+")
	r.send(KeyPress{Name: plain, Ctrl: ctrl})
}

// sees waits for some words on the screen, and returns where they are. Whole labels come first.
func (r *rig) sees(words string) (area image.Rectangle) {
	r.t.Helper()
	r.until(words, func() bool {
		for _, matches := range []func(a, b string) bool{strings.EqualFold, strings.Contains} {
			for label, place := range r.ui.Labels() {
				if area = place; !r.plain && matches(label, words) {
					return true
				}
			}
		}
		return false
	})
	return area
}

func middle(area image.Rectangle) image.Point { return area.Min.Add(area.Max).Div(2) }

func (r *rig) clickAt(at image.Point) {
	r.send(Motion(at), Button{At: at, Down: true, Primary: true}, Button{At: at, Primary: true})
}

func (r *rig) clickOn(words string) {
	r.t.Helper()
	r.clickAt(middle(r.sees(words)))
}

// widget returns a point on the one that has a label, so many ems along it.
func (r *rig) widget(label string, ems float64) image.Point {
	r.t.Helper()
	area := r.sees(label)
	return image.Pt(area.Min.X+r.ui.Units(7.6+ems), middle(area).Y)
}

func (r *rig) answer(path string) {
	r.t.Helper()
	r.until("a field", r.ui.Typing)
	r.send(KeyPress{Name: "a", Ctrl: true}, Typed(path), KeyPress{Name: "Return"})
}

// becomes waits until the command has some words.
func (r *rig) becomes(words string) {
	r.t.Helper()
	r.until(words, func() bool { return strings.Contains(strings.Join(r.session.Flags().Args(), " ")+";", words) })
}
