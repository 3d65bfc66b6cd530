package kiosk

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// No mix of two of these, or of one with black, is a third.
var colours = map[string]color.RGBA{
	"p/red": testkit.Red, "p/green": testkit.Green, "p/blue": testkit.Blue,
	"p/yellow": {255, 255, 0, 255}, "p/cyan": {0, 255, 255, 255},
}

// A trial runs a kiosk within its session, as a window does.
type trial struct {
	*rig
	session  *session.Session
	status   session.Status
	screen   *image.RGBA
	hiddenAt map[string]time.Time
	done     []string
}

func (r *rig) inSession(flags string) *trial {
	r.start(flags)
	o, _ := r.load(flags)
	s, err := session.New(r.Kiosk, o)
	testkit.Must(r.t, err)
	s.Keep(r.store, r.hiding)
	s.Start(r.now)
	w := &trial{rig: r, session: s, hiddenAt: map[string]time.Time{}}
	testkit.Await(r.t, "a first picture", func() bool { return !s.Advance(r.now, false).Blank })
	w.pass(0)
	return w
}

func paint(t *testing.T, path string) {
	testkit.Write(t, ".", path, testkit.PNG(t, testkit.Flat(8, 6, colours[path])))
}

// pass lets time go by, and draws only what the session says has changed.
func (w *trial) pass(d time.Duration) {
	w.now = w.now.Add(d)
	w.status = w.session.Advance(w.now, false)
	w.t0 = w.status.T
	afresh := w.screen == nil || w.screen.Rect != w.status.View.Tile
	if afresh {
		w.screen = w.status.View.Canvas()
	}
	if afresh || w.status.Outdated {
		w.session.Draw(w.screen, afresh)
	}
}

func (w *trial) send(c show.Command) { _ = w.session.Do(c) } // some are rightly refused

func (w *trial) awaitScene(name string) {
	w.t.Helper()
	testkit.Await(w.t, name, func() bool { w.pass(0); return w.status.Scene == name })
}

func (w *trial) fail(format string, args ...any) {
	w.t.Helper()
	w.t.Fatalf("%s, after %s", fmt.Sprintf(format, args...), strings.Join(w.done[max(0, len(w.done)-30):], ", "))
}

func (w *trial) check() {
	w.t.Helper()
	s, on := w.status, &w.stage
	size := w.screen.Rect.Size()
	lit, _ := testkit.Difference(w.screen, testkit.Flat(size.X, size.Y, testkit.Black))
	switch {
	case s.Asleep && (lit > 0 || s.Held || !s.Dark):
		w.fail("it is asleep, but lit by %d or with a pause sign", lit)
	case s.Dark && !s.Asleep && !s.Fading && !on.fading(s.T):
		w.fail("it is night, and the screen stays lit")
	case s.Dark && s.Paused && !s.Asleep:
		w.fail("a pause holds up the night")
	case s.Held && !s.Fading && on.fading(s.T+1):
		w.fail("a pause has frozen a fade")
	case s.Path != "" && s.Message == "" && !on.fading(s.T) && w.screen.RGBAAt(size.X/2, size.Y/2) != colours[s.Path]:
		w.fail("it names %s, and shows %v", s.Path, w.screen.RGBAAt(size.X/2, size.Y/2))
	}
	for path, since := range w.hiddenAt {
		c := colours[path]
		if w.now.Sub(since) > laterWait+jumpFade+3*tick && hasPixel(w.screen, c) {
			w.fail("%s is hidden, and shows", path)
		}
	}
	if !bytes.Equal(w.screen.Pix, w.session.Picture().Pix) {
		w.fail("the screen is not as it would be drawn afresh")
	}
	w.session.Draw(w.screen, true)
}

func hasPixel(img *image.RGBA, c color.RGBA) bool {
	for pixel := range slices.Chunk(img.Pix, 4) {
		if pixel[0] == c.R && pixel[1] == c.G && pixel[2] == c.B {
			return true
		}
	}
	return false
}

const tick = 250 * time.Millisecond

var playlists = []string{
	"[[scene]]\npictures = 'p'",
	"hold = 0\n[[scene]]\npictures = 'p/*e*'\n[[scene]]\npictures = 'p'\nwhen = '12:00-12:04'",
	"over = '5s'\noff = ['12:02-12:03', '12:06-12:07']\n[[scene]]\npictures = 'p'\n[[scene]]\nquad3d = {}\npictures = 'p'",
	"[[scene]]\nquad3d = {}\npictures = 'p'",
	"[[scene]]\npictures = [",
}

// act does one thing at random, and says what.
func (w *trial) act(random *rand.Rand) string {
	path := slices.Sorted(maps.Keys(colours))[random.IntN(len(colours))]
	verbs := []show.Verb{
		show.Next, show.Previous, show.Pause, show.Play, show.Play, show.Step, show.Sleep, show.Wake, show.Wake,
		show.Reload, show.Jump, show.Arrive,
	}
	switch choice := random.IntN(len(verbs) + 12); choice - len(verbs) {
	case 0:
		if slices.Contains(w.session.Contents().Files, path) && isWhole(w.t, path) && w.hiddenAt[path].IsZero() {
			w.hiddenAt[path] = w.now
			w.send(show.Command{Verb: show.Hide, Files: []string{path}})
		}
		return "hide " + path
	case 1, 2:
		delete(w.hiddenAt, path)
		w.send(show.Command{Verb: show.Unhide, Files: []string{path}})
		return "unhide " + path
	case 3:
		_ = os.Remove(path) // it may have gone already
		return "remove " + path
	case 4:
		if w.hiddenAt[path].IsZero() { // or else it would be a different picture
			testkit.Write(w.t, ".", path, []byte("damaged"))
		}
		return "damage " + path
	case 5, 6, 7:
		if !isWhole(w.t, path) {
			paint(w.t, path)
		}
		return "repair " + path
	case 8:
		i := random.IntN(len(playlists))
		testkit.Write(w.t, ".", "a.toml", []byte(playlists[i]))
		return fmt.Sprint("edit ", i)
	case 9:
		setting := [][2]string{{"hold", "3s"}, {"zoom", "1.2"}, {"shuffle", "true"}, {"zoom", ""}}[random.IntN(4)]
		w.send(show.Command{Verb: show.Set, Settings: options.Layer{setting[0]: setting[1]}})
		return fmt.Sprint("set ", setting)
	case 10:
		w.session.Resize(pixels.Whole(image.Pt(8, 6).Mul(1 + random.IntN(3))))
		return "resize"
	case 11:
		w.send(show.Command{Verb: show.Message, Text: "Hello", For: time.Second})
		return "message"
	default:
		w.send(show.Command{Verb: verbs[choice], Text: path, Amount: 1, For: time.Duration(random.IntN(2)) * 5 * time.Second})
		return fmt.Sprint(verbs[choice], " ", path)
	}
}

func isWhole(t *testing.T, path string) bool {
	content, _ := os.ReadFile(path)
	return bytes.Equal(content, testkit.PNG(t, testkit.Flat(8, 6, colours[path])))
}

// The seed fixes what is done. Whether a file has been read by then is left to chance, as in life.
func TestRandomEventsLeaveNoWrongState(t *testing.T) {
	events := 1000
	if testkit.Racing() { // which is slow to draw
		events = 300
	}
	for seed, flags := range []string{"", "", "-sync", "-resume -shuffle"} {
		t.Run(fmt.Sprint(seed, flags), func(t *testing.T) {
			r, random := newRig(t, ""), rand.New(rand.NewPCG(uint64(seed), 1))
			for path := range colours {
				paint(t, path)
			}
			testkit.Write(t, ".", "a.toml", []byte(playlists[0]))
			w := r.inSession("a.toml -over 1s -hold 2s -fit cover -schema builtin:iris " + flags)
			for range events {
				w.done = append(w.done, w.act(random))
				for range 1 + random.IntN(5) {
					w.pass(tick)
					w.check()
					time.Sleep(time.Duration(random.IntN(2)) * 200 * time.Microsecond)
				}
			}

			// Whatever has happened, all of the show comes back.
			testkit.Write(t, ".", "a.toml", []byte(playlists[0]))
			unseen := map[string]bool{}
			for path := range colours {
				paint(t, path)
				unseen[path] = true
			}
			w.send(show.Command{Verb: show.Play})
			testkit.Await(t, "every picture", func() bool {
				w.send(show.Command{Verb: show.Wake})
				if hidden := w.session.Contents().Hidden.Paths(); len(hidden) > 0 {
					w.send(show.Command{Verb: show.Unhide, Files: hidden})
				}
				w.pass(tick)
				delete(unseen, w.status.Path)
				return len(unseen) == 0 && len(w.session.Contents().Skipped) == 0
			})
		})
	}
}
