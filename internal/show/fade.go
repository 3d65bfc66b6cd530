package show

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/blend"
	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/pace"
)

// A Fade is a scene that goes from one scene to another, and then stays on it.
type Fade struct {
	From, To Scene
	Wipe     *Wipe
	Start    time.Duration // To's own time counts from here
	Over     time.Duration
	FromAge  time.Duration // From's own time at Start
	Spare    *Canvas       // what To draws on meanwhile; nil will do for a still

	rate  int // classic passes a second, or 0 to spread them over the fade
	alpha *image.Alpha
}

// progress returns how far the law has come at t, as elapsed of total.
func (f *Fade) progress(t time.Duration) (elapsed, total time.Duration) {
	if t -= f.Start; f.rate > 0 && t < f.Over {
		return time.Duration(pace.Hertz(f.rate).Step(t)), blend.Passes
	}
	return t, f.Over
}

func (f *Fade) from(scratch *Canvas, t time.Duration) *Canvas {
	return f.From.Frame(scratch, f.FromAge+t-f.Start)
}

// Frame returns the picture at t.
func (f *Fade) Frame(scratch *Canvas, t time.Duration) *Canvas {
	elapsed, total := f.progress(t)
	if elapsed >= total {
		return f.To.Frame(scratch, t-f.Start)
	}
	from, to := f.from(scratch, t), f.To.Frame(f.Spare, t-f.Start)
	if err := f.Wipe.fade.Blit(scratch.Surface, from.Surface, to.Surface, elapsed, total); err != nil {
		panic(err) // canvases have one format, so only a bug in sizes can get here
	}
	return scratch
}

// Until returns when the picture at t changes.
func (f *Fade) Until(t time.Duration) time.Duration {
	if elapsed, total := f.progress(t); elapsed >= total && f.To.Until(0) == Forever {
		return Forever
	}
	return t
}

// Probe returns the schema's 16-bit level and From's alpha at a pixel.
func (f *Fade) Probe(at image.Point, t time.Duration) (level uint16, alpha uint8) {
	return f.Wipe.schema.Gray16At(at.X, at.Y).Y, f.alphas(t).AlphaAt(at.X, at.Y).A
}

func (f *Fade) alphas(t time.Duration) *image.Alpha {
	if f.alpha == nil {
		f.alpha = image.NewAlpha(f.Wipe.schema.Rect)
	}
	elapsed, total := f.progress(t)
	f.Wipe.fade.Alpha(f.alpha, elapsed, total)
	return f.alpha
}

// view returns one of the pictures that the result is made from.
func (f *Fade) view(view options.View, scratch *Canvas, t time.Duration) *Canvas {
	switch view {
	case options.From:
		return f.from(scratch, t)
	case options.To:
		return f.To.Frame(scratch, t-f.Start)
	case options.Alpha:
		paintGrey(scratch, f.alphas(t).Pix, 1)
	default:
		paintGrey(scratch, f.Wipe.schema.Pix, 2)
	}
	return scratch
}

// paintGrey fills a canvas from the first of every so many bytes.
func paintGrey(c *Canvas, levels []uint8, every int) {
	for y := range c.Rect.Dy() {
		for row := c.Pix[y*c.Stride:][:4*c.Rect.Dx()]; len(row) >= 4; row, levels = row[4:], levels[every:] {
			row[0], row[1], row[2], row[3] = levels[0], levels[0], levels[0], 255
		}
	}
}

// A sequence is fades in the order of their starts, each out of the one before.
type sequence []*Fade

func (s sequence) index(t time.Duration) int {
	i := len(s) - 1
	for i > 0 && s[i].Start > t {
		i--
	}
	return i
}

func (s sequence) fadeAt(t time.Duration) *Fade { return s[s.index(t)] }

func (s sequence) Frame(scratch *Canvas, t time.Duration) *Canvas {
	return s.fadeAt(t).Frame(scratch, t)
}

func (s sequence) Until(t time.Duration) time.Duration {
	i := s.index(t)
	if i+1 < len(s) {
		return min(s[i].Until(t), s[i+1].Start)
	}
	return s[i].Until(t)
}
