package effect

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/beat"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/setting"
	"github.com/fxdemo/fxdemo/tunnel"
	"github.com/fxdemo/fxdemo/vga"
)

// The tunnel's numbers, in the order of constants.
const (
	precision = iota
	moveX
	moveY
	density
	amplitudeX
	amplitudeY
	depth
	angleMax
	count
)

// The ranges are tunnel.New's, which Check asks.
var constants = [...]struct {
	name, help string
	step       int
}{
	{"precision", "angle steps between a ring's dots, 1 to 3600", 1},
	{"move-x", "pace of the sway across, -255 to 255", 1},
	{"move-y", "pace of the sway up and down, -255 to 255", 1},
	{"density", "how slowly the rings spread out, 1 to 1000", 1},
	{"amplitude-x", "reach of the sway across, -10000 to 10000", 5},
	{"amplitude-y", "reach of the sway up and down, -10000 to 10000", 5},
	{"depth", "the last ring's radius less 20, 1 to 5000", 10},
	{"angle-max", "angle steps in a circle, 1 to 3600", 10},
	{"count", "tunnels at once, 1 to 9", 1},
}

func fieldsOf(p *tunnel.Params) [len(constants)]*int {
	return [...]*int{
		&p.Precision, &p.MoveX, &p.MoveY, &p.Density, &p.AmplitudeX, &p.AmplitudeY, &p.Depth, &p.AngleMax, &p.Count,
	}
}

type dotTunnel struct {
	params tunnel.Params // but for its numbers
	tracks [len(constants)]track
	sprite string
	ease   transition.Ease
	pulse  *beat.Pulse
}

func newTunnel() Effect {
	t := &dotTunnel{params: tunnel.Defaults()}
	for i, field := range fieldsOf(&t.params) {
		t.tracks[i] = only(float64(*field))
	}
	return t
}

func (t dotTunnel) Clone() Effect { return &t }

func (t *dotTunnel) Moves() bool { return slices.ContainsFunc(t.tracks[:], track.moves) }

func (t *dotTunnel) all() []track { return t.tracks[:] }

func (t *dotTunnel) varies() bool { return slices.ContainsFunc(t.all(), track.varies) }

func (t dotTunnel) following(pulse *beat.Pulse) Effect {
	t.pulse = pulse
	return &t
}

func (*dotTunnel) Solid() bool { return false }

func (t *dotTunnel) Settings() (settings []setting.Setting) {
	for i, c := range constants {
		value := stops(&t.tracks[i], func(n *float64) setting.Value {
			v := setting.Of(n, "a whole number", func(text string) (float64, bool) {
				whole, err := strconv.ParseInt(text, 10, 32)
				return float64(whole), err == nil
			}, setting.FormatFloat)
			v.Next = func(steps int) string { return setting.FormatFloat(*n + float64(steps*c.step)) }
			return v
		})
		settings = append(settings, setting.Setting{Name: c.name, Arg: "N", Help: c.help, Value: value})
	}
	p, palettes := &t.params, strings.Join(tunnel.Palettes(), ", ")
	return append(settings, []setting.Setting{
		{Name: "palette", Arg: "NAME", Value: palette(&p.Palette),
			Help: palettes + ", or colours from far to near, as in black:red:gold"},
		{Name: "native", Arg: "BOOL", Value: setting.Bool(&p.Native),
			Help: "true fills the stage at its own resolution, with round dots that glide"},
		{Name: "fly", Arg: "BOOL", Help: "true brings the rings toward the viewer", Value: setting.Bool(&p.Fly)},
		{Name: "sprite", Arg: "PICTURE", Help: "a little bitmap in place of each dot", Value: setting.Path(&t.sprite)},
		easeSetting(&t.ease),
	}...)
}

func palette(name *string) setting.Value {
	allowed := "one of " + strings.Join(tunnel.Palettes(), ", ") + ", or 2 to 16 colours, as in black:#f80:white"
	v := setting.Of(name, allowed, func(text string) (string, bool) {
		p := tunnel.Defaults()
		p.Palette = strings.ToLower(text)
		_, err := tunnel.New(p)
		return p.Palette, err == nil && text != ""
	}, func(text string) string { return text })
	return v.Among(tunnel.Palettes()...)
}

// with returns the parameters, with one value picked from each track.
func (t *dotTunnel) with(pick func(constant int, k track) float64) tunnel.Params {
	p := t.params
	for i, field := range fieldsOf(&p) {
		*field = int(math.Round(pick(i, t.tracks[i])))
	}
	return p
}

// extreme returns the parameters that ask the most work, or the least. Every moment lies between the two.
func (t *dotTunnel) extreme(most bool) tunnel.Params {
	return t.with(func(constant int, k track) float64 {
		if most != (constant == precision) {
			return k.most()
		}
		return k.least()
	})
}

func (t *dotTunnel) Check() error {
	if t.varies() {
		if _, err := tunnel.New(t.extreme(false)); err != nil {
			return err
		}
	}
	_, err := tunnel.New(t.extreme(true))
	return err
}

func (t *dotTunnel) Open(c Context) (scene.Scene, error) {
	params := t.extreme(true)
	params.SquarePixels, params.BGRA = c.SquarePixels, c.View.BGRA
	sprite, err := t.loadSprite(c)
	if err != nil {
		return nil, err
	}
	if sprite != nil {
		params.Sprite = sprite
	}
	s := &tunnelScene{dotTunnel: *t, stage: image.Rectangle{Max: c.View.Stage}, rest: timing.Forever}
	s.dots, err = tunnel.New(params)
	if err != nil {
		return nil, err
	}
	if t.varies() {
		s.motion = newMotion(retracesIn(c.Span), retracesIn(time.Second), t.ease, t.pulse)
	}
	if !params.Fly {
		s.rest = stillFrom(c.Span, t.all(), t.tracks[moveX], t.tracks[moveY])
	}
	s.dots.Update(image.NewRGBA(image.Rect(0, 0, 1, 1)), s.stage, timing.Never, 0) // makes the native dots now
	return s, nil
}

func (t *dotTunnel) loadSprite(c Context) (*image.RGBA, error) {
	type sprite int
	if t.sprite == "" {
		return nil, nil
	}
	side := 64
	if t.params.Native {
		side = 256
	}
	room := image.Pt(side, side)
	return prepared(c.Files, t.sprite, room, sprite(side), func(p *picture.Picture) *image.RGBA {
		return p.Fit(picture.Shrunk(p.Size, room), picture.Stretch)
	})
}

func retracesIn(d time.Duration) float64 {
	whole, part := timing.MulDiv(max(0, int64(d)), timing.Retrace.Steps, int64(timing.Retrace.Per))
	return float64(whole) + float64(part)/float64(timing.Retrace.Per)
}

type tunnelScene struct {
	dotTunnel
	dots    *tunnel.Tunnel
	shown   [len(constants)]int // the numbers that dots has, if any moves
	motion  *motion             // in retraces; nil if no number moves
	rest    time.Duration
	stage   image.Rectangle
	changed [1]image.Rectangle
}

// moment returns the moment that shows at t.
func (s *tunnelScene) moment(t time.Duration) time.Duration {
	if s.params.Native {
		return min(t, s.rest)
	}
	return timing.Retrace.Start(timing.Retrace.Step(min(t, s.rest)))
}

func (s *tunnelScene) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	switch {
	case was != timing.Never && s.moment(was) == s.moment(t):
		return nil
	case s.motion == nil:
		s.changed[0] = s.dots.Update(dst, s.stage, was, t)
	default:
		pose := s.pose(s.moment(t))
		s.changed[0] = s.dots.DrawPose(dst, s.stage, pose)
	}
	if s.changed[0].Empty() {
		return nil
	}
	return s.changed[:]
}

// pose also gives dots the numbers of the moment that count things, which change in whole steps.
func (s *tunnelScene) pose(t time.Duration) tunnel.Pose {
	retraces, m := retracesIn(t), s.motion
	if !s.params.Native {
		retraces = math.Round(retraces) // t is a retrace's start, to a nanosecond
	}
	value := func(constant int) float64 { return m.value(s.tracks[constant], retraces) }
	var now [len(constants)]int
	for _, constant := range [...]int{precision, density, depth, angleMax, count} {
		now[constant] = int(math.Round(value(constant)))
	}
	if now != s.shown {
		// Check has passed the extremes. Should it fail all the same, the last rings stay.
		if dots, err := s.dots.With(s.with(func(i int, _ track) float64 { return float64(now[i]) })); err == nil {
			s.dots, s.shown = dots, now
		}
	}
	// The depth also shifts the sway, which must not move in steps.
	slip := value(depth) - float64(now[depth])
	sway := func(k track) float64 {
		if !k.varies() {
			return float64(float64(int8(int(k[0].rest)))*retraces) + slip // 255 is one step back
		}
		return m.total(k, retraces) + slip
	}
	return tunnel.Pose{
		SwayX: sway(s.tracks[moveX]), SwayY: sway(s.tracks[moveY]),
		AmplitudeX: value(amplitudeX), AmplitudeY: value(amplitudeY), Flown: retraces,
	}
}

func (s *tunnelScene) Until(t time.Duration) time.Duration {
	switch {
	case t >= s.rest:
		return timing.Forever
	case s.params.Native:
		return t
	}
	return timing.Retrace.Start(timing.Retrace.Step(t) + 1)
}

// Hues returns two colours of a tunnel, for words over it: that of the middle distance, and a near one. Grey has
// none, and nor has any other effect.
func Hues(e Effect) (hues []color.RGBA) {
	const middle, near = 23, 29 // entries of the DAC
	t, isTunnel := e.(*dotTunnel)
	if !isTunnel {
		return nil
	}
	params, screen := tunnel.Defaults(), vga.NewScreen()
	params.Palette = t.params.Palette
	dots, _ := tunnel.New(params) // the palette has been checked
	dots.Frame(screen, 0)
	for _, c := range []vga.Color{screen.DAC[middle], screen.DAC[near]} {
		if c.R != c.G || c.G != c.B {
			hues = append(hues, color.RGBA{c.R << 2, c.G << 2, c.B << 2, 255})
		}
	}
	return hues
}
